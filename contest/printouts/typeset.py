"""Makes a PDF from a template. Data reaches typst as JSON, so no text of a user's is markup."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import typst

from contest.printouts.document import Document
from contest.words import Words

TEMPLATES = Path(__file__).with_name("templates")
STAND_IN = "□"
_REMEMBERED = 10

# Control characters would print as boxes, and these marks could turn the rest of a line round.
_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_UNUSUAL = re.compile(r"[^\x00-\u017f]")
_UNDISPLAYED = re.compile(r'the text `"(?:\\u\{([0-9a-f]+)\}|(.))')
_PAGE_COUNT = re.compile(rb"/Type\s*/Pages\s*/Count (\d+)")


def typeset(name: str, template: str, words: Words, data: Mapping[str, object]) -> Document:
    """A character that no bundled font has is printed as `STAND_IN`, with a warning."""
    whole = {
        "language": words.language,
        "words": words.section("print"),
        **_tidy(msgspec.to_builtins(data)),
    }
    text = msgspec.json.encode(whole).decode()
    missing = _missing(frozenset(_UNUSUAL.findall(text)))
    content = _compile(template, text.translate(dict.fromkeys(map(ord, missing), STAND_IN)))
    return _finished(name, content, (_warning(missing),) if missing else ())


def bound(title: str, volumes: Sequence[Document]) -> Document:
    """Join PDFs. That takes far less memory than typesetting all their pages at once."""
    if len(volumes) == 1:
        return volumes[0]
    parts = [{"content": list(volume.content), "pages": volume.pages} for volume in volumes]
    content = _compile("bound", msgspec.json.encode({"title": title, "volumes": parts}).decode())
    warnings = dict.fromkeys(warning for volume in volumes for warning in volume.warnings)
    return _finished(volumes[0].name, content, tuple(warnings))


def _finished(name: str, content: bytes, warnings: tuple[str, ...]) -> Document:
    _forget()
    count = _PAGE_COUNT.search(content)
    assert count
    return Document(name, content, int(count[1]), warnings)


def _tidy(value: Any) -> Any:
    if isinstance(value, str):
        return _UNSEEN.sub(" ", unicodedata.normalize("NFC", value))
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in value.items()}
    return [_tidy(item) for item in value] if isinstance(value, list | tuple) else value


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[TEMPLATES.with_name("fonts")])


def _compile(template: str, data: str, standard: "typst.PDFStandards" = None) -> bytes:
    return typst.compile(
        TEMPLATES / f"{template}.typ",
        font_paths=_fonts(),
        sys_inputs={"data": data},
        pdf_standards=standard,
        pdf_tags=False,
    )


def _forget() -> None:
    """typst keeps each layout for ten compilations, which would be gigabytes in a large pack."""
    for _ in range(_REMEMBERED + 1):
        typst.compile(b"", font_paths=_fonts())


def _missing(characters: frozenset[str]) -> list[str]:
    """Only typst knows its built-in fonts, and it names what they lack when asked for PDF/A."""
    try:
        _compile("glyphs", msgspec.json.encode({"characters": sorted(characters)}).decode(), "a-2b")
    except typst.TypstError as error:
        found = _UNDISPLAYED.findall(error.diagnostic)
        return sorted(characters & {mark or chr(int(code, 16)) for code, mark in found})
    return []


def _warning(missing: list[str]) -> str:
    shown = ", ".join(f"{mark} (U+{ord(mark):04X})" for mark in missing[:10])
    more = f" and {len(missing) - 10} more" if len(missing) > 10 else ""
    return f"The bundled fonts lack {shown}{more}. Each is printed as {STAND_IN}."
