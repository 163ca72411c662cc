"""Server-Sent Events, from bytes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Message(NamedTuple):
    id: str | None
    data: bytes


def messages(chunks: Iterable[bytes]) -> Iterator[Message | None]:
    """Each whole message, and None for a heartbeat. One that is cut short is never given.

    httpx's own lines will not do: they also break at U+2028, which a team's name may hold.
    """
    unfinished, message_id, data = b"", None, list[bytes]()
    for chunk in chunks:
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in (line.removesuffix(b"\r") for line in lines):
            field, _, value = line.partition(b":")
            if not line:
                yield Message(message_id, b"\n".join(data)) if data else None
                message_id, data = None, []
            elif field == b"data":
                data.append(value.removeprefix(b" "))
            elif field == b"id":
                message_id = value.strip().decode("ascii", "ignore")
