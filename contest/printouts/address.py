"""The address that desk cards send phones to."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from contest.errors import BadInputError
from contest.events.setup import CHIEF
from contest.printouts.document import Notice

_ADDRESS = re.compile(
    r"https?://(\[[0-9a-f:.]+\]|[\w.-]+)(:[0-9]{1,5})?(/[\w.~/-]*)?", re.ASCII | re.IGNORECASE
)


def link_of(address: str, contest_id: str, sender: str, key: str) -> str:
    """A lead's goes by the desk's page, which first sends what a desk has left in the browser."""
    return f"{address}/c/{contest_id}/{'chief' if sender == CHIEF else 'desk'}#{key}"


def checked_address(text: str) -> str:
    """The address with its scheme, and with no closing slash."""
    address = text.strip().rstrip("/")
    address = address if "://" in address else f"http://{address}"
    try:
        if len(address) <= 200 and _ADDRESS.fullmatch(address) and urlsplit(address).port != 0:
            return address
    except ValueError:
        pass
    message = f"{text[:200]!r} is not an address such as http://192.168.1.10:8000."
    raise BadInputError(message, reason="not_an_address")


def address_warnings(address: str) -> tuple[Notice, ...]:
    host = urlsplit(address).hostname or ""
    try:
        is_loopback = ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        is_loopback = host.rstrip(".").rpartition(".")[2] == "localhost"
    return (Notice("loopback_address", address),) if is_loopback else ()
