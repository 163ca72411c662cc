"""Reads the LaTeX around formulas. Line ends, and a bare `%`, `&`, `#` or `_`, stay as typed."""

import re
import unicodedata
from itertools import groupby

from contest.formulas import symbols
from contest.formulas.latex import FormulaParser, row_of
from contest.formulas.tables import read_rows
from contest.formulas.tree import BLOCKS, EMPTY, Node, holding

_TOKEN = re.compile(
    r"""\\[a-zA-Z]+|\\.|\$\$?|---?|``|''|,,(?=\w)|\n[ \t]*\n|[\w .]+|.""", re.DOTALL
)
_DELIMITERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_MAY_BE_MEANT = r"(?<!\S)(?:~(?=[\s\d])|\\(?= ))|(?<![^\n])%"  # △ABC ~ △KLM, A \ B, a comment.
_OPENS_A_GROUP = re.compile(r"\\|,?\}")
_TO_NEXT_LINE = r"[ \t]*\n?[ \t]*"
_LISTS = ("itemize", "enumerate", "description")
_LAYOUTS = ("center", "flushleft", "flushright", "quote", "quotation")
_COUNTER = re.compile(r"\\(?:alph|Alph|roman|Roman|arabic)\*|(?<![\w\\])[aAiI1](?!\w)")
_COUNTERS = {r"\alph*": "a", r"\Alph*": "A", r"\roman*": "i", r"\Roman*": "I", r"\arabic*": "1"}
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class TextParser(FormulaParser):
    def whole(self) -> list[Node]:
        return _trimmed(self._text())

    def formulas_only(self) -> list[Node]:
        """With the prose as it is written."""
        nodes = []
        while token := self.take(_TOKEN):
            is_formula = token in _DELIMITERS
            nodes += self._formula(token) if is_formula else _prose(token.replace(r"\$", "$"))
        return _joined(nodes)

    def text_argument(self, owner: str) -> Node:
        return self._in_a_formula(self._text_argument(owner), owner)

    def _in_a_formula(self, nodes: list[Node], owner: str) -> Node:
        def converted(node: Node) -> Node:
            if node.kind in BLOCKS:
                raise self.fault("blockInside", owner)
            if node.kind == "prose":
                return Node("text", re.sub(r"\s", " ", node.text))
            if node.kind == "inline":
                return node.parts[0]
            return Node(node.kind, parts=(row_of([*map(converted, node.parts)]),))

        return row_of([*map(converted, nodes)])

    def _text(self, *endings: str) -> list[Node]:
        nodes: list[Node] = []
        while self.peek(_TOKEN) not in ("", *endings):
            if not self.depth and (mark := self.take(_MAY_BE_MEANT)):
                self.warn("asWritten", mark)
                nodes += _prose(mark)
            elif (token := self.take(_TOKEN)) in symbols.TEXT_SWITCHES:
                self.take(" *")
                nodes += self._switched(token, *endings, *symbols.TEXT_SWITCHES)
            elif token[0] == "\\" and token[1:] in (*symbols.BREAKS, *symbols.TEXT_IGNORED):
                nodes += self._break(token, bool(nodes) and nodes[-1].text.endswith("\n"))
            else:
                nodes += self._element(token)
        return _joined(nodes)

    def _switched(self, switch: str, *endings: str) -> list[Node]:
        group = self._text_argument(switch) if self.peek(_TOKEN) == "{" else []  # \it{so}
        return _styled(symbols.TEXT_SWITCHES[switch], _joined(group + self._text(*endings)))

    def _break(self, command: str, starts_a_line: bool) -> list[Node]:
        """A break at a line's end is that line end, and not one more."""
        if command in (r"\vspace", r"\vskip"):
            self.length_em(command)
        self.take(r"\*?(?:\[-?[\d.]+ ?[a-z]{2}\])?" if command == r"\\" else "")
        breaks = command[1:] in symbols.BREAKS
        self.take(
            _TO_NEXT_LINE if breaks or starts_a_line else " *" if command[1:].isalpha() else ""
        )
        return _prose("\n") if breaks and not starts_a_line else []

    def _element(self, token: str) -> list[Node]:
        if token in _DELIMITERS:
            return self._formula(token)
        if token in ("}", r"\end", r"\)", r"\]"):
            raise self.fault("outOfPlace", token)
        if token == "{":
            is_a_set = not self.depth and not _OPENS_A_GROUP.match(self.source, self.position)
            if is_a_set:
                self.warn("asWritten", "{…}")
            nodes = self._until("}")
            return [*_prose("{"), *nodes, *_prose("}")] if is_a_set else nodes
        if token[0] == "\\":
            return self._text_command(token)
        return _prose(symbols.LIGATURES.get(token, token))

    def _until(self, closing: str) -> list[Node]:
        with self.nested():
            nodes = self._text(closing)
        self.expect(closing)
        return nodes

    def _text_argument(self, owner: str) -> list[Node]:
        if (token := self.take()) in ("", "}", "$"):
            raise self.fault("noArgument", owner)
        if token == "{":
            return self._until("}")
        with self.nested():
            return self._element(token)

    def _formula(self, opening: str) -> list[Node]:
        outer, start, closing = self.formula_start, self.position, _DELIMITERS[opening]
        self.formula_start = start
        formula, self.formula_start = self.row(), outer
        if not self.take(rf"\s*{re.escape(closing)}"):
            if self.peek() not in ("", "$"):
                raise self.fault("outOfPlace", self.take())
            self.position = start
            raise self.fault("unclosed", closing)
        if re.fullmatch(r"\$\d[^\\]*\s\$\d", self.source[start - 1 : self.position + 1]):
            self.warn("dollars", "$")
        if not self.source[start : self.position - len(closing)].strip():
            raise self.fault("empty")
        return [holding("display" if opening in ("$$", r"\[") else "inline", formula)]

    def _text_command(self, owner: str) -> list[Node]:
        match name := owner[1:]:
            case "begin":
                with self.nested():
                    return self._text_environment(self.verbatim(owner))
            case "item" | "itemitem":  # Plain TeX's stand in no list, and end with their paragraph.
                label = self._text_argument(owner) if self.peek() == "{" else _prose("•")
                ends = (r"\itemitem", "\n\n", "}", *(f"\\{each}" for each in symbols.PARAGRAPHS))
                return [self._item(label, *ends)]
            case "uv" | "enquote":
                return [*_prose("„"), *self._text_argument(owner), *_prose("“")]
            case "centerline":
                return [holding("centered", *self._text_argument(owner))]
            case "underline" | "phantom":
                return [holding("inline", Node(name, parts=(self.text_argument(owner),)))]
            case "textsuperscript" | "textsubscript":
                script = self.text_argument(owner)
                scripts = (script, EMPTY) if name == "textsubscript" else (EMPTY, script)
                return [holding("inline", Node("scripts", parts=(EMPTY, *scripts)))]
            case "fbox" | "framebox" | "boxed" | "ensuremath" | "hspace" | "hskip" | "rule":
                with self.nested():
                    return [holding("inline", self.command(name))]
        if name in symbols.TEXT_STYLES:
            return _styled(symbols.TEXT_STYLES[name], self._text_argument(owner))
        if name in symbols.TEXT_ACCENTS:
            letter = self.verbatim(owner).replace(r"\i", "i").strip()
            if len(letter) > 1:
                raise self.fault("noArgument", owner)
            accented = unicodedata.normalize("NFC", letter + symbols.TEXT_ACCENTS[name])
            return _prose(accented if letter else name)
        if name in symbols.TEXT_SIGNS or name.isspace():
            self.take(r" +(?=[,.)])" if name.isalpha() else "")
            return _prose(symbols.TEXT_SIGNS.get(name, name))
        fault = self.fault("formulaOnly", owner)
        self.command(name)  # It raises a fault of its own if no formula knows it either.
        raise fault

    def _text_environment(self, name: str) -> list[Node]:
        if name in _LISTS:
            nodes = self._items(name)
        elif name == "tabular":
            rows = read_rows(self, "", lambda: _trimmed(self._text("&", r"\\", r"\end")))
            nodes = [holding("tabular", *rows)]
        elif name in _LAYOUTS:
            body = _trimmed(self._text(r"\end"))
            nodes = [holding("centered", *body) if name == "center" else _item([], body)]
        else:
            self.formula_start = self.position
            return [holding("display", self.environment(name))]
        self.end(name)
        return nodes

    def _items(self, name: str) -> list[Node]:
        label = {"itemize": "•", "enumerate": "1." if self.depth < 3 else "(a)"}.get(name, "")
        if options := self.take(r"\s*\[([^\]]*)\]"):
            label = re.sub(r"^label *= *|[{}]", "", options)
            if re.search(r"[=\\$,]", _COUNTER.sub("", label)):
                raise self.fault("listOptions", options)
        if any(node.text for node in _trimmed(self._text(r"\item", r"\end"))):
            raise self.fault("missing", r"\item")
        items, count = [], 0
        while self.take(r"\\item"):
            count += self.peek() != "["
            items.append(self._item(_prose(_counted(label, count)), r"\end"))
        return items

    def _item(self, label: list[Node], *endings: str) -> Node:
        label = self._until("]") if self.take(r"\s*\[") else label
        with self.nested():
            return _item(label, _trimmed(self._text(r"\item", *endings)))


def _counted(label: str, count: int) -> str:
    def counter(found: re.Match[str]) -> str:
        style = _COUNTERS.get(found[0], found[0])
        letters, roman = chr(ord("a") + (count - 1) % 26), "x" * (count // 10) + _UNITS[count % 10]
        text = {"a": letters, "i": roman}.get(style.lower(), str(count))
        return text.upper() if style.isupper() else text

    return _COUNTER.sub(counter, label, count=1)


def _item(label: list[Node], body: list[Node]) -> Node:
    return holding("item", Node("row", parts=tuple(label)), Node("row", parts=tuple(body)))


def _prose(text: str) -> list[Node]:
    return [Node("prose", text)] if text else []


def _styled(style: str, nodes: list[Node]) -> list[Node]:
    return [holding(style, *nodes)] if style and nodes else nodes


def _joined(nodes: list[Node]) -> list[Node]:
    """Prose in whole runs. A block has lines of its own, so the space around it goes."""
    joined: list[Node] = []
    for is_block, run in groupby(nodes, lambda node: node.kind in BLOCKS):
        merged: list[Node] = []
        for is_prose, alike in groupby(run, lambda node: node.kind == "prose"):
            parts = list(alike)
            merged += _prose("".join(node.text for node in parts)) if is_prose else parts
        if is_block:
            joined = _trimmed(joined, start=False) + merged
        else:
            joined += _trimmed(merged, end=False) if joined else merged
    return joined


def _trimmed(nodes: list[Node], *, start: bool = True, end: bool = True) -> list[Node]:
    if start and nodes and nodes[0].kind == "prose":
        nodes = _prose(nodes[0].text.lstrip()) + nodes[1:]
    if end and nodes and nodes[-1].kind == "prose":
        nodes = nodes[:-1] + _prose(nodes[-1].text.rstrip())
    return nodes
