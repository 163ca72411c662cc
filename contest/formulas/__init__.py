"""Problems' texts and answers, with their `$…$` formulas read into a tree.

Paper and screens both draw that tree, so no text of a user's is ever run as typst or as markup.
"""

import re
import unicodedata
from collections.abc import Iterator

from contest.errors import BadInputError
from contest.formulas.latex import MAX_CELLS, parse_formula
from contest.formulas.tree import Node, count_cells, linear

_DELIMITERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_DISPLAYED = ("$$", r"\[")
_MARK = re.compile(r"\\.|\$\$?", re.DOTALL)
_LATEX = re.compile(
    r"\\[a-zA-Z]+\{|\\(?:frac|sqrt|cdot|times|circ|pi|angle|[lgn]eq?)(?![a-zA-Z])|\\\(.*\\\)"
    r"|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)"
)
_COMMAND = re.compile(r"\\[a-zA-Z%&#_,]")  # Where formulas are on, any command was meant as one.


def parse_text(text: str) -> list[Node]:
    """Prose and formulas, in order. Raises `BadInputError` with the cause."""
    nodes: list[Node] = []
    cells_left = MAX_CELLS
    for opening, part in split_text(unicodedata.normalize("NFC", text)):
        if not opening:
            prose = part.lstrip() if nodes and nodes[-1].kind == "display" else part
            nodes.append(Node("prose", prose.replace(r"\$", "$")))
            continue
        try:
            formula = parse_formula(part, cells_left)
        except BadInputError as error:
            written = _shortened(opening + part + _DELIMITERS[opening])
            raise BadInputError(f"in the formula {written}, {error}") from None
        cells_left -= count_cells(formula)
        kind = "display" if opening in _DISPLAYED else "inline"
        nodes.append(Node(kind, linear(formula).strip(), (formula,)))
    return nodes


def rich_text(text: str, formulas: str | None) -> list[Node]:
    """The text as it is shown. One that the chief has mistyped in play is shown as written."""
    try:
        if formulas:
            return parse_text(text)
    except BadInputError:
        pass
    return [Node("prose", text)] if text else []


def looks_like_latex(text: str, formulas: str | None = None) -> bool:
    """Whether some LaTeX in the text would be shown as it is written."""
    prose = (node.text for node in rich_text(text, formulas) if node.kind == "prose")
    return any(_LATEX.search(part) or (formulas and _COMMAND.search(part)) for part in prose)


def split_text(text: str) -> Iterator[tuple[str, str]]:
    """Each part with the delimiter that opens it, which is "" for prose."""
    opening, start, position = "", 0, 0
    while found := _MARK.search(text, position):
        mark = "$" if opening == "$" and found[0] == "$$" else found[0]
        position = found.start() + len(mark)
        if mark == _DELIMITERS[opening] if opening else mark in _DELIMITERS:
            if opening or found.start() > start:
                yield opening, text[start : found.start()]
            opening, start = "" if opening else mark, position
    if opening:
        raise BadInputError(
            f"the formula {_shortened(opening + text[start:])} does not close with "
            rf"{_DELIMITERS[opening]}. For a dollar sign, write \$"
        )
    if text[start:]:
        yield "", text[start:]


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'
