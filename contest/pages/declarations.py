"""Reads just enough JavaScript to find the names that one `const` statement declares."""

import re

_TOKEN = re.compile(
    r"""
    //.* | /\*[\s\S]*?\*/                            # a comment
    | "(?:\\[\s\S]|[^"\\])*" | '(?:\\[\s\S]|[^'\\])*'  # a string
    | (?:(?<=[=(,:\[!&|?{;>])|(?<=\breturn))\s*      # where no division can stand,
      /(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])+/  # a regular expression
    | [][(){}`,;] | \n(?=\w)
    """,
    re.VERBOSE,
)
_TEMPLATE_TEXT = re.compile(r"(?:\\[\s\S]|[^`\\$]|\$(?!\{))*(`|\$\{)")
_NAME = re.compile(r"(?:\s|//.*\n|/\*[\s\S]*?\*/)*([\w$]+)\s*=")


def later_names(source: str, position: int) -> list[str]:
    """In `const A = 1, B = 2;`, from just after `A`, this is `["B"]`."""
    names: list[str] = []
    unclosed: list[str] = []
    while found := _TOKEN.search(source, position):
        token, position = found[0], found.end()
        if token in ("(", "[", "{"):
            unclosed.append(token)
        elif token in (")", "]", "}", "`"):
            is_template = token == "`" or (unclosed and unclosed.pop() == "${")
            if is_template and (text := _TEMPLATE_TEXT.match(source, position)):
                position = text.end()
                unclosed += ["${"] * (text[1] == "${")
        elif token in (";", "\n") and not unclosed:
            return names
        elif token == "," and not unclosed:
            if not (name := _NAME.match(source, position)):
                raise ValueError(f"a plain name must follow the comma: {source[position:][:40]!r}")
            names.append(name[1])
            position = name.end()
    if unclosed:
        raise ValueError("the end of an exported `const` cannot be found")
    return names
