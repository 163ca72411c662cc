"""Role keys. Each derives from the contest's secret, so none is stored."""

import hmac
import re
from base64 import urlsafe_b64encode
from typing import NamedTuple

from contest.projections.state import State

_KEY = re.compile(r"([a-z]{1,7}(?:-[0-9]{1,5})?)\.([0-9]{1,14})\.[\w-]{24}", re.ASCII)


class Sender(NamedTuple):
    """Whose key it is, and its generation, which rises with each replacement."""

    desk: str
    generation: int

    def is_current(self, state: State) -> bool:
        # A later generation is good too: a restored backup may lack the replacement.
        current = state.key_generations.get(self.desk)
        return current is not None and self.generation >= current


def key_for(secret: bytes, sender: Sender) -> str:
    claim = f"{sender.desk}.{sender.generation}"
    proof = hmac.digest(secret, claim.encode(), "sha256")[:18]
    return f"{claim}.{urlsafe_b64encode(proof).decode()}"


def current_keys(secret: bytes, state: State) -> dict[str, str]:
    """The current key of the chief and of each desk."""
    return {desk: key_for(secret, Sender(desk, n)) for desk, n in state.key_generations.items()}


def sender_of(secret: bytes, key: str) -> Sender | None:
    """Whose key this is, if it was made from this secret."""
    if not (match := _KEY.fullmatch(key)):
        return None
    sender = Sender(match[1], int(match[2]))
    return sender if hmac.compare_digest(key, key_for(secret, sender)) else None
