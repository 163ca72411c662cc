"""Reads the formulas of school mathematics, and refuses whatever it does not know.

The libraries guess instead: latex2mathml, pylatexenc and pandoc drop all that follows a `%`, and
tylax turns the inside of `\\text` into typst code. A wrong formula on 400 slips costs more than a
refusal in `contest check`.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from contextlib import suppress

from contest.formulas import symbols
from contest.formulas.commas import read_commas
from contest.formulas.reader import Reader
from contest.formulas.tables import read_rows
from contest.formulas.tree import EMPTY, Node, linear

_NUMBER = r"\s*([0-9]+(?:(?:[.,]|\{,\}|,\\!\s*)(?:[0-9]+|(?=\\overline|\\bar|\\dot\b)))*)"
_LENGTH = r"\s*(-?[0-9]{0,4}[.,]?[0-9]{1,4}) ?(em|ex|mu|pt|mm|cm|in)"
_SIGNS = {"-": "−", "–": "−", "*": "∗", ":": "∶"}
_INFIXES = {r"\over": "fraction", r"\choose": "binomial"}
_ENDINGS = {"", "}", "&", "$", r"\)", r"\]", r"\\", r"\cr", r"\right", r"\end"}
_ENDINGS |= {rf"\end{name}" for name in symbols.ENVIRONMENTS}


class FormulaParser(Reader, ABC):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.formula_start = 0

    @abstractmethod
    def text_argument(self, owner: str) -> Node:
        """An argument that is prose, as a part of a formula."""

    def row(self, *endings: str) -> Node:
        nodes: list[Node] = []
        while (token := self.peek()) not in _ENDINGS and token not in endings:
            if token in _INFIXES:
                self.take()
                return Node(_INFIXES[token], parts=(row_of(nodes), self.row(*endings, *_INFIXES)))
            if token in symbols.ALPHABET_SWITCHES:
                self.take()
                rest = self.row(*endings, *_INFIXES, *symbols.ALPHABET_SWITCHES)
                nodes.append(_restyled(rest, symbols.ALPHABET_SWITCHES[token]))
            else:
                *before, base = self._number() or [EMPTY if token in "^_" else self._atom()]
                nodes += [*before, self._scripted(base)]
        return row_of(nodes)

    def _number(self) -> list[Node]:
        """One number, or several with the commas between them."""
        written = self.take(_NUMBER)
        digits = re.sub(r"\{,\}|,\\!\s*", "'", written)  # These commas separate no items.
        numbers = [digits] if digits else []
        if re.search(r",\d", digits):
            before = self.source[self.formula_start : self.position - len(written)]
            after = re.split(r"\$|\\[)\]]", self.source[self.position :], maxsplit=1)[0]
            commas = read_commas(before, digits, after)
            numbers = re.split(r"(,)(?=\d)", digits) if commas.are_a_list else numbers
            if commas.are_doubtful:
                key = "commaAsList" if commas.are_a_list else "commaAsDecimal"
                number, listed = digits.replace(",", "{,}"), digits.replace(",", ", ")
                self.warn(key, digits, number=number, list=listed)
        return [Node("operator" if n == "," else "number", n.replace("'", ",")) for n in numbers]

    def _scripted(self, base: Node) -> Node:
        scripts: dict[str, Node] = {}
        while self.peek() in ("^", "_", r"\limits", r"\nolimits"):
            if (mark := self.take()) in scripts:
                raise self.fault("twoScripts", mark)
            if mark in "^_":
                scripts[mark] = self._argument(mark)
        if scripts == {"^": Node("operator", "∘")}:
            return row_of([base, Node("upright", "°")])
        if not scripts:
            return base
        return Node("scripts", parts=(base, scripts.get("_", EMPTY), scripts.get("^", EMPTY)))

    def _argument(self, owner: str) -> Node:
        if self.peek() in (*_ENDINGS, "^", "_"):
            raise self.fault("noArgument", owner)
        return self._atom()

    def _atom(self) -> Node:
        with self.nested():
            if (token := self.take()) != "{":
                return self.command(token[1:]) if token[0] == "\\" else _character(token)
            node = self.row()
            self.expect("}")
            return node

    def command(self, name: str) -> Node:
        owner = f"\\{name}"
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac" | "binom" | "dbinom" | "tbinom":
                kind = "fraction" if name.endswith("frac") else "binomial"
                return Node(kind, parts=(self._argument(owner), self._argument(owner)))
            case "sqrt":
                index = EMPTY
                if self.take(r"\s*\["):
                    index = self.row("]")
                    self.expect("]")
                return Node("root", parts=(self._argument(owner), index))
            case "operatorname":
                self.take(r"\*")
                return Node("function", linear(self.text_argument(owner)))
            case "overset" | "stackrel" | "underset":
                mark, base = self._argument(owner), Node("limits", parts=(self._argument(owner),))
                marks = (mark, EMPTY) if name == "underset" else (EMPTY, mark)
                return Node("scripts", parts=(base, *marks))
            case "mathit" | "mathop" | "mathbin" | "mathrel" | "mathord" | "ensuremath":
                return self._argument(owner)
            case "left":
                opening, body = self._bracket(owner), self.row()
                self.expect(r"\right")
                return _fence(opening, body, self._bracket(r"\right"))
            case "begin":
                return self.environment(self.verbatim(owner))
            case "not":
                sign = self._argument(owner)
                struck = unicodedata.normalize("NFC", sign.text.replace("|", "∣") + "\u0338")
                if sign.kind != "operator" or len(struck) != 1:
                    raise self.fault("notARelation")
                return Node("operator", struck)
            case "bmod" | "mod":
                return row_of([_space(";"), Node("text", "mod"), _space(";")])
            case "pmod":
                body = row_of([Node("text", "mod"), _space(";"), self._argument(owner)])
                return row_of([_space(" "), _fence("(", body, ")")])
            case "tag":
                return row_of([_space("qquad"), _fence("(", self.text_argument(owner), ")")])
            case "label":
                self.verbatim(owner)
                return EMPTY
            case "hspace" | "hskip" | "kern":
                return Node("space", str(self.length_em(owner)))
            case "rule":  # A blank to fill in.
                width, height = self.length_em(owner), self.length_em(owner)
                if height < 0.2:
                    return Node("underline", parts=(Node("space", str(width)),))
        if name in symbols.TEXT_STYLES:
            text, style = self.text_argument(owner), symbols.TEXT_STYLES[name]
            return Node(style, parts=(text,)) if style else text
        if name in symbols.DECORATIONS:
            read = self.text_argument if name in ("fbox", "framebox") else self._argument
            return Node(symbols.DECORATIONS[name], parts=(read(owner),))
        if name in symbols.ACCENTS:
            return Node("accent", symbols.ACCENTS[name], (self._argument(owner),))
        if name in symbols.ALPHABETS:
            return _restyled(self._argument(owner), symbols.ALPHABETS[name])
        if name in symbols.ENVIRONMENTS:  # As plain TeX and AMS-TeX write them.
            has_end = rf"\end{name}" in self.source[self.position :]
            return self.environment(name, rf"\end{name}" if has_end else "}")
        if (symbol := _symbol(name)) is None:
            raise self.fault("unknownCommand", owner)
        return symbol

    def length_em(self, owner: str) -> float:
        self.take(r"\*")
        if not (length := re.fullmatch(_LENGTH, self.take(f"({_LENGTH})") or self.verbatim(owner))):
            raise self.fault("notALength", owner)
        return round(max(0, min(20, float(length[1].replace(",", ".")) * symbols.EM[length[2]])), 2)

    def _bracket(self, owner: str) -> str:
        token = self.take()
        if token in ("(", ")", "[", "]", "|", "<", ">", "."):
            return {"<": "⟨", ">": "⟩", ".": ""}.get(token, token)
        if token.startswith("\\") and token[1:] in symbols.FENCES:
            return symbols.FENCES[token[1:]]
        raise self.fault("notABracket", owner)

    def environment(self, name: str, end: str = "") -> Node:
        if name.rstrip("*") not in symbols.ENVIRONMENTS:
            raise self.fault("unknownEnvironment", name)
        opening, closing, columns = symbols.ENVIRONMENTS[name.rstrip("*")]
        if end == "}":
            self.expect("{")
        rows = read_rows(self, columns, lambda: [cell] if (cell := self.row()) != EMPTY else [])
        self.expect(end) if end else self.end(name)
        return _fence(opening, Node("table", parts=rows), closing)

    def end(self, name: str) -> None:
        if not self.take(rf"\s*\\end\s*\{{{re.escape(name)}\}}"):
            raise self.fault("missing", rf"\end{{{name}}}")


def row_of(nodes: list[Node]) -> Node:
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
    if mark.isdigit():
        return Node("number", mark)
    if mark.isalpha():
        return Node("variable" if mark.isascii() or "α" <= mark <= "ω" else "upright", mark)
    is_sign = unicodedata.category(mark) == "Sm" and mark not in symbols.UPRIGHT.values()
    if is_sign or mark in "()[],;!:*-–·":
        return Node("operator", _SIGNS.get(mark, mark))
    return Node("upright", "′" if mark == "'" else mark)


def _symbol(name: str) -> Node | None:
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
    return EMPTY if name in symbols.IGNORED else None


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
