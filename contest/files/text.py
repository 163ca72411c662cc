"""A file's bytes, within a limit, and its text: Unicode, or else Windows-1250."""

import json
import re
import sys
from pathlib import Path

from contest.files.faults import PlacedError, in_line, quoted
from contest.files.limits import MB
from contest.words.speaking import say

STANDARD_INPUT = Path("-")
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_LOOKALIKES = {"iso8859_2": "ISO 8859-2", "cp852": "DOS 852", "mac_latin2": "Mac Central European"}
_LETTERS = "áčďéěíňóřšťúůýžäöüô"
_UNUSUAL = re.compile(f"[^\0-\x7f{_LETTERS}{_LETTERS.upper()}\xa0„“”‚‘’–—…×÷°§±€·´]")
_LETTER_IN_UTF_8 = re.compile("|".join(_LETTERS + _LETTERS.upper()).encode())
_ACCENTED = "[^\0-\x7f\xa0„“”–—…]"
_LATIN_WORD = re.compile(f"[A-Za-z]{_ACCENTED}|{_ACCENTED}[A-Za-z]")
_OTHER_WORD = re.compile(rf"(?<![^\W_])(?=[^\W\d_]{{2}}){_ACCENTED}++(?![A-Za-z])")
"""Read as Windows-1250, a word in Cyrillic or Greek has an accent on every letter."""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise PlacedError(path, say("fault.file_absent")) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise PlacedError(path, say("fault.file_unreadable", cause=cause.lower())) from None
    if len(data) > limit:
        raise PlacedError(path, say("fault.file_too_large", mb=limit // MB))
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def decode(data: bytes, path: Path) -> str:
    """The text, with `\\n` for every kind of line end."""
    if data.startswith((ZIP, OLD_EXCEL, b"%PDF", b"{\\rtf", b"\x1f\x8b")):
        raise PlacedError(path, say("fault.not_plain_text"))
    encoding = json.detect_encoding(data)  # UTF-8, unless a byte-order mark or zeros say more.
    if encoding == "utf-8":
        encoding = json.detect_encoding(data[2:])  # UTF-16 with no mark may begin with a "Č".
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or _LETTER_IN_UTF_8.search(data):
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            cause = say("fault.text_damaged", encoding=encoding.removesuffix("-sig").upper())
            raise PlacedError(in_line(path, line), cause) from None
        text = data.decode("cp1250", "replace")
        if "\0" not in text:
            _refuse_other_code_pages(data, text, path)
    text = text.rstrip("\x1a")  # Old Windows tools end a file with Ctrl-Z.
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise PlacedError(in_line(path, line), say("fault.zero_byte"))
    # Files that were joined together have a byte-order mark in the middle.
    return re.sub("\r{1,2}\n|\r", "\n", text).replace("\ufeff", "")


def _refuse_other_code_pages(data: bytes, text: str, path: Path) -> None:
    """Nearly any bytes decode as Windows-1250, and a garbled name would reach a diploma."""
    if not (odd := _UNUSUAL.search(text)):
        return
    place = in_line(path, text.count("\n", 0, odd.start()) + 1)
    if len(words := _OTHER_WORD.findall(text)) > len(_LATIN_WORD.findall(text)):
        raise PlacedError(place, say("fault.other_alphabet", word=quoted(words[0])))
    for encoding, name in _LOOKALIKES.items():
        if not _UNUSUAL.search(other := data.decode(encoding)):
            cause = say("fault.other_code_page", one=odd[0], other=other[odd.start()], name=name)
            raise PlacedError(place, cause)
    if "\ufffd" in text:
        raise PlacedError(path, say("fault.unknown_encoding"))
