"""Makes the site's files from a verified log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
import msgspec

from contest.events.commands import type_of
from contest.events.events import Refused
from contest.events.messages import MessageEvent
from contest.history.explain import explanation_of
from contest.printouts.after.proof import proof_of
from contest.printouts.after.report import shown
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.statistics import statistics_report
from contest.projections.reveal import Position
from contest.projections.state import State
from contest.projections.world_views import require_scores
from contest.publishing.consent import check_is_due, free_texts
from contest.publishing.film import films_of
from contest.publishing.rankings import rankings
from contest.words import Language, Words
from contest.words.spans import spans

TEMPLATES = Path(__file__).with_name("templates")
_SOLVING = ("check_answer", "swap_problem")
LOG, VERIFIER = "log.jsonl", "verify.html"


class PublishedSite(NamedTuple):
    """`texts` are the reasons and messages that its log makes public."""

    state: State
    files: dict[str, bytes]
    texts: list[str]


def make_site(
    lines: Iterable[bytes],
    members: Mapping[int, str],
    position_of: Callable[[State], Position],
    language: Language,
    *,
    with_log: bool,
    early: bool,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> PublishedSite:
    """`members` serve to keep the pupils' names out. `position_of` is the prize-giving's."""
    log = list(lines)
    history = SiteHistory(log)
    state, words = history.state, Words(language, history.state.setup.game)
    if not early:
        check_is_due(state, position_of(state))
    require_scores(state)
    texts = free_texts(history.steps, members) if with_log else []
    pages, tables = _Pages(state, words, with_log), rankings(state, words)
    everyone = [placing for _, placing in tables[0].rows]
    pages.add("index.html", rankings=tables, statistics=statistics_report([history], words))
    stories, films = (
        history.stories([each.standing.team for each in everyone]),
        films_of(state, words),
    )
    places = [(table, table.places()) for table in tables]
    for done, placing in enumerate(everyone, 1):
        number, film = placing.standing.team, films[placing.standing.team]
        timeline = history.timeline(number, stories[number], words)
        pages.add(
            f"teams/{number}.html",
            "team.html",
            placing=placing,
            places=[(table, place[number]) for table, place in places if place.get(number)],
            why=explanation_of(state, number, stories[number], language),
            timeline=timeline,
            solves=[line for line in timeline if line.points and line.type in _SOLVING],
            film={"pieces": list(film.pieces), "stills": msgspec.to_builtins(film.stills)},
        )
        progress(done, len(everyone))
    if with_log:
        harmless = [type_of(Refused), *map(type_of, MessageEvent.__subclasses__())]
        pages.add(VERIFIER, harmless=harmless, teams=everyone)
        pages.files[LOG] = b"".join(line + b"\n" for line in log)
    assets: Sequence[str] = ("site.css", "site.js", *(("verify.js",) if with_log else ()))
    pages.files |= {name: (TEMPLATES / name).read_bytes() for name in assets}
    return PublishedSite(state, pages.files, texts)


class _Pages:
    def __init__(self, state: State, words: Words, has_log: bool) -> None:
        folders = [state.game.folder / "templates"] if state.game.folder else []
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader([TEMPLATES, *folders]),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.globals.update(
            say=words.say,
            words=words,
            shown=shown,
            spans=spans,
            title=state.setup.title,
            proof=proof_of([state], words),
            has_log=has_log,
        )
        self.files: dict[str, bytes] = {}

    def add(self, name: str, template: str = "", **data: object) -> None:
        root = "../" * name.count("/")
        page = self._templates.get_template(template or name).render(root=root, **data)
        self.files[name] = page.encode()
