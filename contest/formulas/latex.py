"""Reads the LaTeX of school mathematics, and refuses whatever it does not know.

The converters on PyPI guess instead: latex2mathml drops all that follows a `%` and accepts
`\\frac{1}`, and tylax turns the inside of `\\text` into typst code. A wrong formula on 400 slips
costs more than a refusal in `contest check`.
"""

import re
import unicodedata
from contextlib import suppress

from contest.errors import BadInputError
from contest.formulas import symbols
from contest.formulas.tree import EMPTY, Node

MAX_DEPTH = 12
MAX_CELLS = 1_000
"""In all the tables of one text. Short rows are filled up, so a few letters can make many cells."""

_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|\S)", re.DOTALL)
_NUMBER = re.compile(r"\s*([0-9]+(?:(?:[.,]|\{,\})(?:[0-9]+|(?=\\overline|\\bar|\\dot\b)))*)")
_TEXT_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_SIGNS = {"-": "−", "–": "−", "*": "∗", ":": "∶"}
_ENDINGS = ("", "}", "&", r"\\", r"\right", r"\end")


def parse_formula(source: str, cells_left: int = MAX_CELLS) -> Node:
    parser = _Parser(source, cells_left)
    formula = parser.row()
    parser.expect("")
    if formula == EMPTY:
        raise BadInputError("there is nothing")
    return formula


class _Parser:
    def __init__(self, source: str, cells_left: int) -> None:
        self._source, self._position, self._depth = source, 0, 0
        self._cells_left = cells_left

    def row(self, *endings: str) -> Node:
        nodes = []
        while self._peek() not in (*_ENDINGS, *endings):
            nodes.append(self._scripted())
        return _row(nodes)

    def expect(self, wanted: str) -> None:
        if (found := self._take()) != wanted:
            raise BadInputError(f"{found} is out of place" if found else f"a {wanted} is missing")

    def _peek(self) -> str:
        token = _TOKEN.match(self._source, self._position)
        return token[1] if token else ""

    def _take(self, pattern: re.Pattern[str] = _TOKEN) -> str:
        if not (token := pattern.match(self._source, self._position)):
            return ""
        self._position = token.end()
        return token[token.lastindex or 0]

    def _scripted(self) -> Node:
        if number := self._take(_NUMBER):
            base = Node("number", number.replace("{,}", ","))
        else:
            base = EMPTY if self._peek() in ("^", "_") else self._atom()
        scripts: dict[str, Node] = {}
        while self._peek() in ("^", "_", r"\limits"):
            if (mark := self._take()) in scripts:
                raise BadInputError(f"one thing has two of {mark}. Group it in braces")
            if mark != r"\limits":
                scripts[mark] = self._argument(mark)
        if scripts == {"^": Node("operator", "∘")}:
            return _row([base, Node("upright", "°")])
        if not scripts:
            return base
        return Node("scripts", parts=(base, scripts.get("_", EMPTY), scripts.get("^", EMPTY)))

    def _argument(self, owner: str) -> Node:
        if self._peek() in (*_ENDINGS, "^", "_"):
            raise BadInputError(f"{owner} lacks an argument")
        return self._atom()

    def _atom(self) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadInputError(f"things are nested more than {MAX_DEPTH} deep")
        token = self._take()
        if token == "{":
            node = self.row()
            self.expect("}")
        else:
            node = self._command(token[1:]) if token[0] == "\\" else _character(token)
        self._depth -= 1
        return node

    def _command(self, name: str) -> Node:
        owner = f"\\{name}"
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac" | "binom" | "dbinom":
                kind = "fraction" if name.endswith("frac") else "binomial"
                return Node(kind, parts=(self._argument(owner), self._argument(owner)))
            case "sqrt":
                index = EMPTY
                if self._peek() == "[":
                    self._take()
                    index = self.row("]")
                    self.expect("]")
                return Node("root", parts=(self._argument(owner), index))
            case "text" | "textrm" | "mbox":
                return Node("text", self._text(owner))
            case "operatorname":
                return Node("function", self._text(owner))
            case "overline" | "bar" | "underline":
                kind = "underline" if name == "underline" else "overline"
                return Node(kind, parts=(self._argument(owner),))
            case "mathrm":
                return _restyled(self._argument(owner), "")
            case "mathit":
                return self._argument(owner)
            case "left":
                opening, body = self._bracket(owner), self.row()
                self.expect(r"\right")
                return _fence(opening, body, self._bracket(r"\right"))
            case "begin":
                return self._environment(self._text(owner))
            case "not":
                sign = self._argument(owner)
                struck = unicodedata.normalize("NFC", sign.text + "\u0338")
                if sign.kind != "operator" or len(struck) != 1:
                    raise BadInputError(r"\not must stand before a relation, such as = or \in")
                return Node("operator", struck)
            case "bmod" | "mod":
                return _row([_space(";"), Node("text", "mod"), _space(";")])
            case "pmod":
                body = _row([Node("text", "mod"), _space(";"), self._argument(owner)])
                return _row([_space(" "), _fence("(", body, ")")])
        if name in symbols.ACCENTS:
            return Node("accent", symbols.ACCENTS[name], (self._argument(owner),))
        if name in symbols.ALPHABETS:
            return _restyled(self._argument(owner), symbols.ALPHABETS[name])
        return _symbol(name)

    def _text(self, owner: str) -> str:
        """What stands between braces, letter for letter."""
        if self._take() != "{":
            raise BadInputError(f"{owner} must be followed by braces")
        text, depth = "", 1
        while token := self._take(_TEXT_TOKEN):
            if token in ("{", "}"):
                depth += 1 if token == "{" else -1
                if not depth:
                    return text
            elif token.isspace() or token == "~" or (token[0] == "\\" and token[1:] in ",;: "):
                text += " "
            elif token[0] == "\\" and token[1:] not in "%$#&_{}":
                raise BadInputError(f"{token} cannot stand inside {owner}")
            else:
                text += token[-1]
        raise BadInputError("a } is missing")

    def _bracket(self, owner: str) -> str:
        token = self._take()
        if token in ("(", ")", "[", "]", "|", "<", ">", "."):
            return {"<": "⟨", ">": "⟩", ".": ""}.get(token, token)
        if token.startswith("\\") and token[1:] in symbols.FENCES:
            return symbols.FENCES[token[1:]]
        raise BadInputError(f"{owner} must be followed by a bracket or a dot")

    def _environment(self, name: str) -> Node:
        if name not in symbols.ENVIRONMENTS:
            known = ", ".join(symbols.ENVIRONMENTS)
            raise BadInputError(f"the environment {name[:20]} is none of {known}")
        opening, closing, alignment = symbols.ENVIRONMENTS[name]
        if name == "array" and set(self._text(r"\begin{array}")) - set("lcr "):
            raise BadInputError("an array's columns may be l, c and r, with no lines between them")
        rows = [[self.row()]]
        while self._peek() in ("&", r"\\"):
            if self._take() != "&":
                rows.append([])
            rows[-1].append(self.row())
        self.expect(r"\end")
        if self._text(r"\end") != name:
            raise BadInputError(rf"\begin{{{name}}} is closed by another \end")
        rows = rows[:-1] if len(rows) > 1 and rows[-1] == [EMPTY] else rows
        width = max(map(len, rows))
        self._cells_left -= len(rows) * width
        if self._cells_left < 0:
            raise BadInputError(f"the text's tables come to more than {MAX_CELLS:,} cells")
        filled = (Node("row", parts=(*row, *[EMPTY] * (width - len(row)))) for row in rows)
        return _fence(opening, Node("table", alignment, tuple(filled)), closing)


def _row(nodes: list[Node]) -> Node:
    nodes = [node for node in nodes if node != EMPTY]
    return nodes[0] if len(nodes) == 1 else Node("row", parts=tuple(nodes))


def _fence(opening: str, body: Node, closing: str) -> Node:
    before, after = (Node("operator", mark) if mark else EMPTY for mark in (opening, closing))
    return Node("fence", parts=(before, body, after)) if opening or closing else body


def _space(name: str) -> Node:
    return Node("space", str(symbols.SPACES_EM[name]))


def _character(mark: str) -> Node:
    if mark == "~":
        return _space(" ")
    if mark == "$":
        raise BadInputError("$ is out of place")
    if mark.isdigit():
        return Node("number", mark)
    if mark.isalpha():
        return Node("variable" if mark.isascii() or "α" <= mark <= "ω" else "upright", mark)
    is_sign = unicodedata.category(mark) == "Sm" and mark not in symbols.UPRIGHT.values()
    if is_sign or mark in "()[],;!:*-–·":
        return Node("operator", _SIGNS.get(mark, mark))
    return Node("upright", "′" if mark == "'" else mark)


def _symbol(name: str) -> Node:
    for kind, table in (
        ("variable", symbols.VARIABLES),
        ("upright", symbols.UPRIGHT),
        ("operator", symbols.OPERATORS),
        ("operator", symbols.FENCES),
    ):
        if name in table:
            return Node(kind, table[name])
    if name in symbols.FUNCTIONS:
        return Node("function", name)
    if name in symbols.SPACES_EM or name.isspace():
        return _space(name.strip() or " ")
    if name in symbols.IGNORED:
        return EMPTY
    raise BadInputError(f"the command \\{name[:30]} is unknown")


def _restyled(node: Node, alphabet: str) -> Node:
    """Upright, in Unicode's own mathematical letters, which every browser shows."""
    if node.kind in ("variable", "number"):
        text = "".join(_letter(mark, alphabet) for mark in node.text) if alphabet else node.text
        return Node("upright" if node.kind == "variable" else "number", text)
    return Node(node.kind, node.text, tuple(_restyled(part, alphabet) for part in node.parts))


def _letter(mark: str, alphabet: str) -> str:
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(mark, ""))
    for prefix in ("MATHEMATICAL ", ""):  # The oldest, such as ℝ, have no prefix.
        with suppress(KeyError):
            return unicodedata.lookup(f"{prefix}{alphabet} {name}")
    return mark
