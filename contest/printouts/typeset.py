"""Makes a PDF from a template. Data reaches typst as JSON, so no text of a user's is markup."""

import os
import re
import tempfile
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import typst

from contest.plugin.installed import game_named
from contest.printouts.document import Document, Notice
from contest.words import Words

TEMPLATES = Path(__file__).with_name("templates")
STAND_IN = "□"
_EMPTY_COMPILATIONS = 3
_KEPT_FOR_COMPILATIONS = 10
_MAX_THREADS = 4

# Control characters would print as boxes, and these marks could turn the rest of a line round.
_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_UNUSUAL = re.compile(r"[^\x00-\u017f]")
_UNDISPLAYED = re.compile(r'the text `"(?:\\u\{([0-9a-f]+)\}|(.))')
_PAGE_COUNT = re.compile(rb"/Type\s*/Pages\s*/Count (\d+)")

_has_glyph: dict[str, bool] = {}  # A cache, since a pack's files share most of their characters.


def typeset(
    name: str,
    template: str,
    words: Words,
    data: Mapping[str, object],
    files: Mapping[str, bytes] | None = None,
    game: str = "none",
) -> Document:
    """The template may read `files` by their names, and import the game's templates.

    A character that no bundled font has is printed as `STAND_IN`, with a warning.
    """
    whole = {
        "language": words.language,
        "words": words.section("print"),
        **_tidy(msgspec.to_builtins(data)),
    }
    text = msgspec.json.encode(whole).decode()
    missing = _missing(set(_UNUSUAL.findall(text)))
    for mark in missing:
        text = text.replace(mark, STAND_IN)
    own = _templates(folder / "templates") if (folder := game_named(game).folder) else {}
    content = _compile(template, text, {**own, **(files or {})})
    return _finished(name, content, (_warning(missing),) if missing else ())


def typeset_in_parts(
    name: str,
    template: str,
    words: Words,
    data: Mapping[str, object],
    parts: Sequence[Mapping[str, object]],
    files: Mapping[str, bytes] | None = None,
    game: str = "none",
) -> Document:
    """typst holds the layout of all its pages, so a long document is set a part at a time.

    The template gets `data` with each part in turn. It then gets the finished parts, and adds what
    belongs to the whole: see `is-part` and `finished-pages` in `common.typ`.
    """
    if len(parts) == 1:
        return typeset(name, template, words, {**data, **parts[0]}, files, game)
    made = []
    for part in parts:
        made.append(typeset(name, template, words, {**data, **part, "is_part": True}, {}, game))
        _forget(_KEPT_FOR_COMPILATIONS)
    files = {**(files or {}), **{f"{n}.pdf": part.content for n, part in enumerate(made)}}
    counts = {f"{n}.pdf": part.pages for n, part in enumerate(made)}
    whole = typeset(name, template, words, {**data, "parts": counts}, files, game)
    warnings = dict.fromkeys(warning for each in (*made, whole) for warning in each.warnings)
    return whole._replace(warnings=tuple(warnings))


def as_pdf(svg: bytes) -> bytes:
    """typst stores a PDF once, however many pages show it. It draws an SVG anew on each."""
    return _compile("picture", "{}", {"picture": svg})


def side_by_side(jobs: Iterable[Callable[[], Document]]) -> Iterator[Document]:
    """The jobs' documents, in order. typst releases the GIL, so each core can set one, and only
    so many jobs are held in memory."""
    threads = min(os.cpu_count() or 1, _MAX_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Document]] = deque()
        for job in jobs:
            running.append(pool.submit(job))
            # Jobs are queued ahead, so that one long file leaves no core idle.
            if len(running) > 2 * threads:
                yield running.popleft().result()
        yield from (future.result() for future in running)


def join_pdfs(title: str, parts: Sequence[Document]) -> Document:
    """That takes far less memory than typesetting all their pages at once."""
    if len(parts) == 1:
        return parts[0]
    files = {f"{n}.pdf": part.content for n, part in enumerate(parts)}
    data = {"title": title, "parts": {f"{n}.pdf": part.pages for n, part in enumerate(parts)}}
    content = _compile("joined", msgspec.json.encode(data).decode(), files)
    warnings = dict.fromkeys(warning for part in parts for warning in part.warnings)
    return _finished(parts[0].name, content, tuple(warnings))


def _finished(name: str, content: bytes, warnings: tuple[Notice, ...]) -> Document:
    _forget()
    count = _PAGE_COUNT.search(content)
    assert count
    return Document(name, content, int(count[1]), warnings)


def _tidy(value: Any) -> Any:
    if isinstance(value, str):
        if value.isascii() and value.isprintable():
            return value
        return _UNSEEN.sub(" ", unicodedata.normalize("NFC", value))
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in value.items()}
    return [_tidy(item) for item in value] if isinstance(value, list | tuple) else value


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[TEMPLATES.with_name("fonts")])


@cache
def _templates(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*.typ")}


def _compile(
    template: str,
    data: str,
    files: Mapping[str, bytes],
    standard: "typst.PDFStandards" = None,
) -> bytes:
    """typst reads only below one folder, so all that it needs is put in a private one."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {**_templates(TEMPLATES), **files}.items():
            Path(folder, name).write_bytes(content)
        return typst.compile(
            Path(folder, f"{template}.typ"),
            font_paths=_fonts(),
            sys_inputs={"data": data},
            pdf_standards=standard,
            pdf_tags=False,
        )


def _forget(compilations: int = _EMPTY_COMPILATIONS) -> None:
    """typst caches each layout for ten compilations, which takes much memory in a large pack. A few
    empty compilations expire it sooner. Ten would also drop what another thread still uses."""
    for _ in range(compilations):
        typst.compile(b"", font_paths=_fonts())


def _missing(characters: set[str]) -> list[str]:
    if unknown := characters - _has_glyph.keys():
        lacking = _without_glyphs(unknown)
        _has_glyph.update({mark: mark not in lacking for mark in unknown})
    return sorted(mark for mark in characters if not _has_glyph[mark])


def _without_glyphs(characters: set[str]) -> set[str]:
    """Only typst knows its built-in fonts, and it names what they lack when asked for PDF/A."""
    data = msgspec.json.encode({"characters": sorted(characters)}).decode()
    try:
        _compile("glyphs", data, {}, "a-2b")
    except typst.TypstError as error:
        return {mark or chr(int(code, 16)) for code, mark in _UNDISPLAYED.findall(error.diagnostic)}
    return set()


def _warning(missing: list[str]) -> Notice:
    shown = ", ".join(f"{mark} (U+{ord(mark):04X})" for mark in missing[:10])
    return Notice("missing_characters", shown + (", …" if missing[10:] else ""))
