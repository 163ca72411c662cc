"""Which keys of the catalogue does the source ask for? It is read as text, and never run.

Many names are not spelt out where they are asked for: they come from a list, a code from the
server, or a template such as `row_${status}`. Such a key counts as used only if it is named after
a command, a field or a code, or if built_keys.toml lists it and the source still has its parts.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

import contest
from contest.events.commands import type_of
from contest.events.refusals import Code
from contest.plugin.installed import DEFAULT_GAME, game_named, installed_games
from contest.referee.handlers import handlers_of
from contest.rulings.submit import sendable

PACKAGE = Path(contest.__file__).parent
SOURCES = {
    path: path.read_text("utf-8")
    for folder in (PACKAGE, PACKAGE.with_name("workers"))
    for path in folder.rglob("*")
    if path.suffix in (".py", ".js", ".typ", ".html")
}
PAGES = ("chief", "desk", "hall", "home", "lead")
BUILT = {
    f"{section}.{name}"
    for section, names in tomllib.loads(
        Path(__file__).with_name("built_keys.toml").read_text()
    ).items()
    for name in names.split()
}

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
    templates = {re.sub(_HOLE, "(.+?)", template) for template in _TEMPLATE.findall(code)}
    return names, [re.compile(template) for template in templates - {"(.+?)"}]


def _is_known(part):
    """A name in the source, or two of them that another template has joined."""
    first, _, rest = part.rpartition("_")
    return part in _ALL_NAMES or {first, rest} <= _ALL_NAMES


def _could_be_built(key):
    section, _, name = key.rpartition(".")
    names, patterns = _askable(section)
    built = (match for pattern in patterns if (match := pattern.fullmatch(name)))
    return name in names or any(all(map(_is_known, match.groups())) for match in built)


@cache
def keys_by_name():
    """Written out whole, or as a branch of the first argument of a section's function."""
    keys = set(re.findall(r"""["'`]([\w-]+\.[\w.-]+)["'`](?!: ")""", _ALL_CODE))
    for text in SOURCES.values():
        for function, section in re.findall(r'const (\w+) = words\("([\w.]+)"\);', text):
            for first in re.findall(rf"(?<![\w.]){function}\(((?:[^,()]|\([^()]*\))+)", text):
                keys |= {
                    f"{section}.{n}" for n in re.findall(r'(?<!= )(?<!\w\()"([\w.-]+)"', first)
                }
    structs = [each for game in installed_games() for each in sendable(game)]
    keys |= {f"chief.fields.{name}" for each in structs for name in each.__struct_fields__}
    keys |= {f"chief.rulings.{type_of(each)}{end}" for each in structs for end in ("", "Help")}
    keys |= {f"deed.{type_of(each)}" for game in installed_games() for each in handlers_of(game)}
    return keys | {f"refusal.{code}" for code in (*Code, *game_named(DEFAULT_GAME).refusals)}


def is_used(key):
    return key in keys_by_name() or (key in BUILT and _could_be_built(key))


def keys_spelt_out():
    """The keys that are asked for by name, and so must exist."""
    for text in SOURCES.values():
        yield from re.findall(r"""\b(?:say|each)\(\s*["']([\w-]+\.[\w.-]*\w)["']""", text)
        for function, section in re.findall(r'const (\w+) = words\("([\w.]+)"\);', text):
            names = re.findall(rf'(?<![\w.]){function}\("([\w.-]+)"[,)]', text)
            yield from (f"{section}.{name}" for name in names)


def error_codes():
    return set(re.findall(r'(?:\breason=|HttpError\(\s*\d+,\s*)"([a-z_]+)"', _ALL_CODE))
