"""A file's bytes, within a limit, and its text in whichever encoding it was saved."""

import codecs
import re
import sys
from itertools import islice
from pathlib import Path

from contest.files.faults import PlacedError, in_line, quoted
from contest.files.limits import MB
from contest.words.speaking import say

STANDARD_INPUT = Path("-")
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark it begins with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_LOOKALIKES = {"iso8859_2": "ISO 8859-2", "cp852": "DOS 852", "mac_latin2": "Mac Central European"}
_LETTERS = "áčďéěíňóřšťúůýžäöüô"
_UNUSUAL = re.compile(f"[^\0-\x7f{_LETTERS}{_LETTERS.upper()}\xa0„“”‚‘’–—…×÷°§±€·´]")
_LETTER_IN_UTF_8 = re.compile(b"|".join(mark.encode() for mark in _LETTERS + _LETTERS.upper()))
_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\0-\x7f\xa0„“”–—…](?:[A-Za-z]|[^\0-\x7f\xa0])*+")
"""A word with a character that is neither ASCII nor punctuation."""
_SAMPLED_WORDS = 10_000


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
    encoding = _declared(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _LETTER_IN_UTF_8.search(data):
            encoding = encoding or "utf-8"
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            cause = say("fault.text_damaged", encoding=encoding.upper())
            raise PlacedError(in_line(path, line), cause) from None
        text = _windows_1250(data, path)
    text = text.rstrip("\x1a")  # Old Windows tools end a file with Ctrl-Z.
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise PlacedError(in_line(path, line), say("fault.zero_byte"))
    # Files that were joined together have a byte-order mark in the middle.
    return re.sub("\r{1,2}\n|\r", "\n", text).replace("\ufeff", "")


def _declared(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark shows in the zero half of each plain letter.
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _windows_1250(data: bytes, path: Path) -> str:
    """Nearly any bytes decode as this, so look for signs that they mean something else."""
    text = data.decode("cp1250", "replace")
    if "\0" in text or not (odd := _UNUSUAL.search(text)):
        return text
    if word := _in_another_alphabet(text):
        line = text.count("\n", 0, word.start()) + 1
        cause = say("fault.other_alphabet", word=quoted(word[0]))
        raise PlacedError(in_line(path, line), cause)
    for encoding, name in _LOOKALIKES.items():
        if not _UNUSUAL.search(other := data.decode(encoding)):
            line = data.count(b"\n", 0, odd.start()) + 1
            cause = say("fault.other_code_page", one=odd[0], other=other[odd.start()], name=name)
            raise PlacedError(in_line(path, line), cause)
    if "\ufffd" in text:
        raise PlacedError(path, say("fault.unknown_encoding"))
    return text


def _in_another_alphabet(text: str) -> re.Match[str] | None:
    """The first such word. A Latin word has accents on some letters, and one in Cyrillic or Greek
    would seem to have them on all."""
    accented, foreign, first = 0, 0, None
    for word in islice(_WORD.finditer(text), _SAMPLED_WORDS):
        if re.search("[A-Za-z]", word[0]):
            accented += 1
        elif sum(map(str.isalpha, word[0])) > 1:
            foreign, first = foreign + 1, first or word
    return first if foreign > accented else None
