"""How the organiser wants the diplomas to look: the `[diplomas]` table of a contest file."""

from typing import Any, Self

import msgspec

MAX_SIGNATORIES = 3


class DiplomaDesign(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    background: bytes = b""
    logo: bytes = b""
    date: str = ""
    signatories: tuple[str, ...] = ()
    each_pupil: bool = False
    website: str = ""
    sites: dict[str, dict[str, Any]] = {}  # What a site has in place of `date` or `signatories`.

    def at(self, site: str) -> Self:
        return msgspec.structs.replace(self, **self.sites.get(site, {}))

    def encode(self) -> bytes:
        """For the store, which keeps it outside the log."""
        return msgspec.msgpack.encode(self)

    @classmethod
    def decode(cls, stored: bytes | None) -> Self:
        return msgspec.msgpack.decode(stored, type=cls) if stored else cls()
