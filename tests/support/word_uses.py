"""Which keys of the catalogue could the source ask for? It is read as text, and never run.

Many names are not spelt out where they are asked for: they come from a list, a code from the
server, or a template such as `row_${status}`. So a key counts as used if it could be one of those.
"""

import re
from functools import cache
from pathlib import Path

import contest
from contest.plugin.installed import installed_games
from contest.rulings.submit import sendable

PACKAGE = Path(contest.__file__).parent
SOURCES = {
    path: path.read_text("utf-8")
    for folder in (PACKAGE, PACKAGE.with_name("workers"))
    for path in folder.rglob("*")
    if path.suffix in (".py", ".js", ".typ", ".html")
}
PAGES = ("chief", "desk", "hall", "home", "lead")

_HOLE = r"\$?{[^{}]+}"
_TEMPLATE = re.compile(rf"""(?<=[`"'.])\w*(?:{_HOLE}\w*)+(?=[`"'])""")


def _names(code):
    """Whatever is quoted, is an attribute, or is a key of a table."""
    return {*re.findall(r"""["'`.]([\w-]+)""", code), *re.findall(r"(\w+):", code)}


_ALL_CODE = "\n".join(SOURCES.values())
_ALL_NAMES = _names(_ALL_CODE)
_SERVERS_CODES = {
    code
    for path, text in SOURCES.items()
    if path.suffix == ".py"
    for code in re.findall(r'"([a-z_-]+)"', text)
}


@cache
def _askable(section):
    """The names that the section's readers could ask for, and the patterns of those they build."""
    page = section.split(".")[0]
    if page not in PAGES:
        names, code = _ALL_NAMES, _ALL_CODE
    else:
        code = "\n".join(text for text in SOURCES.values() if f'words("{section}")' in text)
        names = _names(code)
        if re.search(r"""\bt\((?!"[\w-]+"[,)])""", code):  # A name may come from elsewhere.
            own = (
                text
                for path, text in SOURCES.items()
                if page in (path.stem, *path.relative_to(PACKAGE.parent).parts)
            )
            names |= _SERVERS_CODES | _names("\n".join(own))
        if section == "chief.fields":  # A plain form asks for the names of its struct's fields.
            structs = (each for game in installed_games() for each in sendable(game))
            names |= {name for struct in structs for name in struct.__struct_fields__}
    templates = {re.sub(_HOLE, "(.+?)", template) for template in _TEMPLATE.findall(code)}
    return names, [re.compile(template) for template in templates - {"(.+?)"}]


def _is_known(part):
    """A name in the source, or two of them that another template has joined."""
    first, _, rest = part.rpartition("_")
    return part in _ALL_NAMES or {first, rest} <= _ALL_NAMES


def is_used(key):
    section, _, name = key.rpartition(".")
    names, patterns = _askable(section)
    built = (match for pattern in patterns if (match := pattern.fullmatch(name)))
    return name in names or any(all(map(_is_known, match.groups())) for match in built)


def keys_spelt_out():
    """The keys that are asked for by name, and so must exist."""
    for text in SOURCES.values():
        yield from re.findall(r"""\b(?:say|each)\(\s*["']([\w-]+\.[\w.-]*\w)["']""", text)
        for function, section in re.findall(r'const (\w+) = words\("([\w.]+)"\);', text):
            names = re.findall(rf'(?<![\w.]){function}\("([\w.-]+)"[,)]', text)
            yield from (f"{section}.{name}" for name in names)


def error_codes():
    return set(re.findall(r'(?:\breason=|HttpError\(\s*\d+,\s*)"([a-z_]+)"', _ALL_CODE))
