"""All the pages' files, with the games' shares and the catalogue, under one version."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec.json import encode

from contest.events.commands import type_of
from contest.events.fields import fields_of
from contest.pages.single_page import single_page
from contest.plugin.installed import installed_games
from contest.rulings.submit import sendable
from contest.words import Words, for_pages, languages

STATIC = Path(__file__).parent
PAGES = ("chief", "desk", "hall", "home", "lead", "setup")
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class StaticFiles(NamedTuple):
    version: str
    files: dict[str, bytes]


@cache
def site() -> StaticFiles:
    """Read once, so that an upgrade on disk cannot change a running server's pages."""
    files = _read(STATIC, "")
    for game in installed_games():
        files |= _read(game.folder / "static", f"games/{game.name}/") if game.folder else {}
    files |= _games_by_page(files) | _catalogue() | _command_fields()
    version = sha256(encode(files)).hexdigest()[:12]
    no_script = " ".join(Words(each).say("shared.noScript") for each in languages()).encode()
    for name in files.keys() & {f"{page}/index.html" for page in PAGES}:
        files[name] = files[name].replace(b"<noscript>", b"<noscript>" + no_script)
    desks_words = _catalogue(without=(*(page for page in PAGES if page != "desk"), "alarm"))
    files["desk/index.html"] = single_page("desk/index.html", files | desks_words)
    versioned = f'"/static/v-{version}/'.encode()
    return StaticFiles(
        version, {name: body.replace(b'"/static/', versioned) for name, body in files.items()}
    )


def _read(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES)
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _games_by_page(files: dict[str, bytes]) -> dict[str, bytes]:
    """For each page, a module that lists the games' shares of it, and their joined styles.
    All games that are played in a world have the same share."""
    made = {}
    homes = {g.name: "world" if g.moves else f"games/{g.name}" for g in installed_games()}
    for page in PAGES:
        games = list(enumerate(game for game in homes if f"{homes[game]}/{page}.js" in files))
        imports = "".join(
            f'import * as game{n} from "../{homes[game]}/{page}.js";\n' for n, game in games
        )
        table = ", ".join(f'"{game}": game{n}' for n, game in games)
        made[f"games/{page}.js"] = f"{imports}export const GAMES = {{{table}}};\n".encode()
        styles = (
            f"{home}/{name}.css" for home in sorted({*homes.values()}) for name in ("shared", page)
        )
        made[f"games/{page}.css"] = b"\n".join(files.get(name, b"") for name in styles)
    return made


def _command_fields() -> dict[str, bytes]:
    """The console makes its plain forms from these."""
    fields = {
        game.name: {type_of(each): fields_of(each) for each in sendable(game)}
        for game in installed_games()
    }
    return {"chief/rulings/structs.js": b"export default %b;\n" % encode(fields)}


def _catalogue(without: tuple[str, ...] = ()) -> dict[str, bytes]:
    return {"shared/catalogue.js": b"export default %b;\n" % encode(for_pages(without))}
