"""Problems' texts and answers, with their LaTeX read into a tree.

Paper and screens both draw that tree, so no text of a user's is ever run as typst or as markup.
"""

import re
import unicodedata
from contextlib import suppress

from contest.errors import WordedError
from contest.formulas.prose import TextParser
from contest.formulas.tree import Node, count_lines, widest_part

MAX_SIGNS_ACROSS = 150
MAX_LINES = 80
"""With more than either, the type would be under 7 points even on a slip of a whole page."""

_LATEX = re.compile(
    r"\\[a-zA-Z]+\{|\\(?:frac|sqrt|cdot|times|circ|pi|angle|[lgn]eq?)(?![a-zA-Z])|\\\(.*\\\)"
    r"|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)"
)


def parse_text(text: str) -> list[Node]:
    """Prose and formulas, in order. Raises `WordedError` for what it does not understand."""
    return _parser(text).whole()


def check_text(text: str) -> list[WordedError]:
    """Raises `WordedError` unless the text prints whole and legibly. Returns warnings."""
    parser = _parser(text)
    whole = Node("row", parts=tuple(parser.whole()))
    if widest_part(whole) > MAX_SIGNS_ACROSS:
        raise WordedError("formulaFault.tooWide", limit=MAX_SIGNS_ACROSS)
    if count_lines(whole) > MAX_LINES:
        raise WordedError("formulaFault.tooTall", limit=MAX_LINES)
    return list(parser.warnings.values())


def rich_text(text: str, formulas: str | None) -> list[Node]:
    """The text as it is shown. A log may hold one that no check would pass: then its prose is
    shown as written, and if a formula is at fault, all of it is."""
    for read in (TextParser.whole, TextParser.formulas_only) if formulas else ():
        with suppress(WordedError):
            return read(_parser(text))
    return [Node("prose", text)] if text else []


def looks_like_latex(text: str) -> bool:
    return bool(_LATEX.search(text))


def _parser(text: str) -> TextParser:
    return TextParser(unicodedata.normalize("NFC", text))
