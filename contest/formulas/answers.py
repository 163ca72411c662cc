"""An answer's alternatives, and how a checker would type each."""

import re

from contest.formulas import rich_text

_BETWEEN_ALTERNATIVES = ("or", "nebo", "alebo")
_MARK = re.compile(
    r"\$\$.+?\$\$|\$(?:\\.|[^$\\])+\$|\\\(.+?\\\)|\\\[.+?\\\]"
    r"|(?P<opens>\{|\\begin\b)|(?P<closes>\}|\\end\b)"
    rf"|(?P<parts>,?(?:\\? |[\s~])(?:{'|'.join(_BETWEEN_ALTERNATIVES)})(?:\\? |[\s~]))|\\\S",
    re.DOTALL | re.IGNORECASE,
)


def alternatives(answer: str | None) -> list[str]:
    """`3/4 or 0.75` has two. A separator inside a formula or braces is ignored."""
    parts, start, depth, answer = [], 0, 0, answer or ""
    for found in _MARK.finditer(answer):
        depth += bool(found["opens"]) - bool(found["closes"])
        if found["parts"] and depth <= 0:
            parts.append(answer[start : found.start()])
            start = found.end()
    return [part for part in map(str.strip, [*parts, answer[start:]]) if part]


def as_typed(text: str, formulas: str | None) -> str:
    """The text with each formula on one line, such as `3/4`."""
    return "".join(node.text for node in rich_text(text, formulas))
