"""The tree of a text with formulas, which `formulas.typ` and `shared/formulas.js` draw."""

import re

from msgspec import Struct


class Node(Struct, frozen=True, omit_defaults=True):
    """A text is a list of `prose`, `inline` and `display` nodes. The last two hold a formula as
    their one part, and its plain reading as `text`.

    A formula's leaves have only `text`: `number`, `variable`, `upright`, `operator`, `function`,
    `text`, and `space` (its width in em). The others have `parts`: `row` (any number), `fraction`,
    `binomial`, `root` (radicand, index), `scripts` (base, lower, upper), `overline`, `underline`,
    `accent` (`text` is the mark), `fence` (opening, body, closing), and `table` (rows of cells;
    `text` is their alignment). A part that is absent is an empty `row`.
    """

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()


EMPTY = Node("row")

_AS_TYPED = str.maketrans("−′∶∣", "-':|")
_ONE_TERM = re.compile(r"√?(?:[\d.,]+|\w)|\([^()]*\)")


def count_cells(node: Node) -> int:
    own = sum(len(row.parts) for row in node.parts) if node.kind == "table" else 0
    return own + sum(map(count_cells, node.parts))


def linear(node: Node) -> str:
    """A formula on one line, as somebody would type it: `(x+1)/2`, `2^10`, `√2`."""
    parts = [linear(part) for part in node.parts]
    match node.kind:
        case "fraction":
            return "/".join(map(_bracketed, parts))
        case "binomial":
            return f"C({', '.join(parts)})"
        case "root":
            return f"{parts[1] and f'[{parts[1]}]'}√{_bracketed(parts[0])}"
        case "scripts":
            base = _bracketed(parts[0]) if node.parts[0].kind == "fraction" else parts[0]
            marks = zip("_^", parts[1:], strict=True)
            return base + "".join(mark + _bracketed(part) for mark, part in marks if part)
        case "overline" if parts[0].isdigit():  # A repeating decimal.
            return f"({parts[0]})"
        case "table":
            return "; ".join(" ".join(map(linear, row.parts)) for row in node.parts)
        case "row":
            for n in range(1, len(parts)):
                if (node.parts[n - 1].kind, node.parts[n].kind) == ("number", "fraction"):
                    parts[n] = f" {parts[n]}"
        case "space":
            return " " if float(node.text) > 0 else ""
        case "function":
            return f"{node.text} "
    return "".join(parts) if node.parts else node.text.translate(_AS_TYPED)


def _bracketed(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
