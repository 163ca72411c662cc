"""The tree of a text with formulas, which `formulas.typ` and `shared/formulas.js` draw."""

import re

from msgspec import Struct


class Node(Struct, frozen=True, omit_defaults=True):
    """A text is a list of `prose`, of `inline` and `display`, whose one part is a formula, and of
    `italic`, `bold` and `centered`, whose parts are a text. An `item` has two rows of text, its
    label and its body, and a `tabular` has rows of cells. Each has its plain reading as `text`.

    A formula's leaves have only `text`: `number`, `variable`, `upright`, `operator`, `function`,
    `text`, and `space` (its width in em). The others have `parts`: `row` (any number), `fraction`,
    `binomial`, `root` (radicand, index), `scripts` (base, lower, upper), `fence` (opening, body,
    closing) and `table` (rows of cells). These have one: `accent` (`text` is the mark), `overline`,
    `underline`, `overbrace`, `underbrace`, `boxed`, `phantom`, `italic`, `bold`, and `limits`,
    whose scripts go under and over it. A part that is absent is an empty `row`.

    A `cell`'s `text` is its alignment and then its ruled sides, such as `center left top`.
    """

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()


EMPTY = Node("row")
BLOCKS = ("display", "centered", "item", "tabular")
"""They stand on lines of their own."""

_AS_TYPED = str.maketrans("−′∶∣", "-':|")
_ONE_TERM = re.compile(r"√?(?:[\d.,]+|\w)|\([^()]*\)")


def holding(kind: str, *parts: Node) -> Node:
    """A node of a text, with its reading."""
    reading = linear(Node(kind, parts=parts))
    return Node(kind, reading.strip() if kind in ("inline", "display") else reading, parts)


def widest_part(node: Node) -> float:
    """About how many signs stand side by side in the widest part that no line end can break."""
    if node.kind in ("inline", "display"):
        (formula,) = node.parts
        return max(map(_width, formula.parts if formula.kind == "row" else node.parts), default=0)
    if node.kind == "tabular":
        return max(sum(3 + widest_part(cell) for cell in row.parts) for row in node.parts)
    return max(map(widest_part, node.parts), default=0)


def _width(node: Node) -> float:
    if not node.parts:
        return 2 * float(node.text) if node.kind == "space" else len(node.text)
    widths = list(map(_width, node.parts))
    return sum(widths) if node.kind in ("row", "fence", "scripts") else max(widths) + 1


def count_lines(node: Node) -> int:
    """The line ends that it has on a slip of any width."""
    if node.kind in ("table", "tabular"):
        return sum(1 + max(map(count_lines, row.parts)) for row in node.parts)
    own = node.text.count("\n") if node.kind == "prose" else node.kind in BLOCKS
    return own + sum(map(count_lines, node.parts))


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
        case "prose":
            return node.text
        case "item":
            return f"{' '.join(parts)}\n"
        case "cell":
            return "".join(parts)
        case "phantom":
            return ""
        case "table" | "tabular":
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
