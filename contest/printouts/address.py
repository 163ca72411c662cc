"""The address that desk cards send phones to."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from contest.errors import BadInputError

_ADDRESS = re.compile(
    r"https?://(\[[0-9a-f:.]+\]|[\w.-]+)(:[0-9]{1,5})?(/[\w.~/-]*)?", re.ASCII | re.IGNORECASE
)


def checked_address(text: str) -> str:
    """The address with its scheme, and with no closing slash."""
    address = text.strip().rstrip("/")
    address = address if "://" in address else f"http://{address}"
    try:
        if len(address) <= 200 and _ADDRESS.fullmatch(address) and urlsplit(address).port != 0:
            return address
    except ValueError:
        pass
    raise BadInputError(f"{text[:200]!r} is not an address such as http://192.168.1.10:8000.")


def address_warnings(address: str) -> tuple[str, ...]:
    host = urlsplit(address).hostname or ""
    try:
        is_local = ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        is_local = host.rstrip(".").rpartition(".")[2] == "localhost"
    warning = (
        f"The desk cards point to {address}, a loopback address that no phone can reach. "
        "Print them with this machine's address on the hall's network."
    )
    return (warning,) if is_local else ()
