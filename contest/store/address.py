"""Reads a Redis URL. No message quotes one, since any part of a mistyped URL may be a password."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from contest.errors import BadInputError

Kind = Literal["single", "sentinel", "cluster"]

SCHEMES: dict[str, Kind] = {
    "redis": "single",
    "rediss": "single",
    "unix": "single",
    "redis+sentinel": "sentinel",
    "rediss+sentinel": "sentinel",
    "redis+cluster": "cluster",
    "rediss+cluster": "cluster",
}
TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs", "ssl_check_hostname")
OPTIONS = ("db", "username", "password", "replicas", "settings", "sentinel_password", *TLS_OPTIONS)

_NODE = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]*))(?::([0-9]{1,5}))?", re.ASCII)


@dataclass(frozen=True)
class Address:
    kind: Kind
    nodes: list[tuple[str, int]]  # Empty for a Unix socket.
    name: str  # The socket's path, or the primary's name at the sentinels.
    db: int
    replicas: int | None  # How many must hold a record. None: all that could be promoted.
    attested: bool  # The operator vouches for the settings that Redis will not show.
    tls: dict[str, Any] | None
    login: dict[str, Any] = field(repr=False)
    sentinel_password: str | None = field(repr=False)

    def __str__(self) -> str:
        """Where it is, fit for a message."""
        return ", ".join(f"{host}:{port}" for host, port in self.nodes) or self.name


def parse_address(url: str) -> Address:
    """Raises `BadInputError`."""
    parts = _split(url.strip())
    kind, options = SCHEMES[parts.scheme], dict(parse_qsl(parts.query, keep_blank_values=True))
    if not options.keys() <= set(OPTIONS):
        raise _unusable(f"its only options are {', '.join(OPTIONS)}")
    name, db = "", parts.path.strip("/")
    if parts.scheme == "unix":
        name, db = unquote(parts.path), ""
    elif kind == "sentinel":
        name, _, db = db.partition("/")
        if not name:
            raise _unusable("it must end in the primary's name, as in redis+sentinel://a,b,c/maso")
    if options.get("settings", "attested") != "attested":
        raise _unusable("settings can only be attested")
    replicas = options.get("replicas", "0" if kind == "single" else None)
    address = Address(
        kind=kind,
        nodes=[] if parts.scheme == "unix" else _nodes(parts, kind),
        name=name,
        db=_number(options.get("db") or db or "0", "the database"),
        replicas=None if replicas is None else _number(replicas, "replicas"),
        attested="settings" in options,
        tls=_tls(parts.scheme, options),
        login={
            "username": unquote(parts.username or "") or options.get("username"),
            "password": unquote(parts.password or "") or options.get("password"),
        },
        sentinel_password=options.get("sentinel_password"),
    )
    if kind == "cluster" and address.db:
        raise _unusable("a Cluster has only database 0")
    return address


def _split(url: str) -> SplitResult:
    advice = "write any of / ? # @ [ ] in a password as %2F %3F %23 %40 %5B %5D"
    try:
        parts = urlsplit(url)
    except ValueError:
        raise _unusable(advice) from None
    if parts.scheme not in SCHEMES or "://" not in url:
        raise _unusable(f"it must begin with one of {', '.join(f'{s}://' for s in SCHEMES)}")
    has_stray_at = "@" in parts.path + parts.query
    if parts.scheme == "unix":  # A socket's path may hold an @, but no password leads up to it.
        has_stray_at = has_stray_at and parts.netloc != ""
    if "#" in url or has_stray_at:
        raise _unusable(advice)
    return parts


def _nodes(parts: SplitResult, kind: Kind) -> list[tuple[str, int]]:
    nodes = []
    for text in parts.netloc.rpartition("@")[2].split(","):
        match = _NODE.fullmatch(text)
        if not match or int(match[3] or 0) > 65535:
            raise _unusable("each server in it must be a host, or a host, a colon and a port")
        port = int(match[3] or (26379 if kind == "sentinel" else 6379))
        nodes.append((match[1] or match[2] or "localhost", port))
    if kind == "single" and len(nodes) > 1:
        raise _unusable("several servers need redis+sentinel:// or redis+cluster://")
    return nodes


def _tls(scheme: str, options: dict[str, str]) -> dict[str, Any] | None:
    tls: dict[str, Any] = {name: options[name] for name in TLS_OPTIONS if name in options}
    if not scheme.startswith("rediss"):
        if tls:
            raise _unusable("the ssl_ options need rediss in place of redis")
        return None
    if tls.get("ssl_cert_reqs", "required") not in ("none", "optional", "required"):
        raise _unusable("ssl_cert_reqs must be none, optional or required")
    checks_name = tls.get("ssl_check_hostname", "true").lower() not in ("false", "no", "0")
    return tls | {"ssl_check_hostname": checks_name}


def _number(text: str, what: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text):
        raise _unusable(f"{what} must be a whole number")
    return int(text)


def _unusable(cause: str) -> BadInputError:
    return BadInputError(f"The Redis URL cannot be used: {cause}.")
