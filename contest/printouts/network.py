"""Does a phone need the hall's Wi-Fi to reach an address?"""

from ipaddress import ip_address
from urllib.parse import urlsplit

_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost")


def is_local(address: str) -> bool:
    """Whether the host of a URL is unknown on the internet. It is judged by its form alone."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)
