"""`contest timeline`, `contest explain` and `contest compare`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from cyclopts import Parameter

from contest.audit.moments import clock_text, moment_of, parse_moment
from contest.cli.common import JsonFlag, print_json
from contest.cli.log_source import At, InRoom, LogName, Until, open_log
from contest.cli.tables import move, show, table
from contest.history.compare import Point, read_comparison
from contest.history.explain import Explanation, read_explanation
from contest.history.explain_world import ExplainedWorld
from contest.history.timeline import Filter, Line, read_timeline
from contest.plugin.installed import game_named
from contest.projections.clock import AFTER_PLAY
from contest.words import Language, Words

TeamNumber = Annotated[int, Parameter(help="The team's number.")]
Lang = Annotated[Language, Parameter(help="The language in which records are told.")]


def timeline(
    log: LogName,
    team: TeamNumber,
    *,
    problem: Annotated[int | None, Parameter(help="Only what concerns this problem.")] = None,
    sheet: Annotated[int | None, Parameter(help="Only what concerns this sheet.")] = None,
    desk: Annotated[str | None, Parameter(help="Only what happened at this desk.")] = None,
    until: Until = None,
    at: At = None,
    lang: Lang = "en",
    json: JsonFlag = False,
) -> None:
    """Tell a team's entries, refusals, vouches and corrections in plain words."""
    moment = moment_of(until, at)
    with open_log(log) as reader:
        result = read_timeline(reader, team, moment, lang, Filter(problem, sheet, desk))
    if json:
        print_json(result)
    else:
        told = _lines(result.lines) if result.lines else ["The log holds no such record."]
        show(f"Team {team}, {result.name}, as of seq {result.seq}", "", *told)


def explain(
    log: LogName,
    team: TeamNumber,
    *,
    until: Until = None,
    at: At = None,
    lang: Lang = "en",
    json: JsonFlag = False,
) -> None:
    """Take a team's score apart, down to the records that made it."""
    moment = moment_of(until, at)
    with open_log(log) as reader:
        result = read_explanation(reader, team, moment, lang)
    if json:
        print_json(result)
    else:
        show(*_explanation(result, lang))


def compare(
    log: LogName,
    start: Annotated[str, Parameter(name="from", help="A seq, or a clock time such as 47:30.")],
    end: Annotated[str | None, Parameter(name="to", help="The same; else the log's end.")] = None,
    *,
    room: InRoom = None,
    lang: Lang = "en",
    json: JsonFlag = False,
) -> None:
    """Show which scores and ranks moved between two moments, and by which entries."""
    first, last = parse_moment(start, room), None if end is None else parse_moment(end, room)
    with open_log(log) as reader:
        result = read_comparison(reader, first, last, lang)
    if json:
        print_json(result)
        return
    show(f"From {_point(result.start)} to {_point(result.end)}")
    for change in result.changes:
        moved = f"score {move(change.score)}, rank {move(change.rank)}"
        causes = _lines(change.entries) if change.entries else ["Other teams' entries moved it."]
        show("", f"Team {change.team}, {change.name}: {moved}", *(f"  {c}" for c in causes))
    if not result.changes:
        show("No score or rank moved.")


def _point(point: Point) -> str:
    return f"seq {point.seq} ({clock_text(point.clock_ms)})"


def _lines(lines: Sequence[Line]) -> list[str]:
    rows = [
        (
            line.seq,
            line.clock + ("+" if line.phase in AFTER_PLAY else " "),
            f"{line.points:+}" if line.points else "",
            line.desk if line.desk == line.by else f"{line.by} at {line.desk}",
            line.text,
        )
        for line in lines
    ]
    return table(("Seq", "Clock ", "Points", "Desk", "What"), rows, right=3)


def _explanation(result: Explanation, language: Language) -> Iterator[str]:
    place = f"rank {result.rank}" if result.rank else "a guest"
    if result.withdrawn or result.disqualified:
        place = "withdrawn" if result.withdrawn else "disqualified"
    yield f"Team {result.team}, {result.name}, as of seq {result.seq}: {place}"
    if game := game_named(result.game).history():
        yield from game.as_text(result.sheets, result.pieces, _lines)
    if result.problems:
        yield from (
            "",
            *table(("Solved problem", "Points"), list(result.problems.items()), right=2),
        )
    if result.world:
        yield from _world(result.world, Words(language, result.game))
    if result.adjustments:
        yield from ("", "Adjustments", *_lines(result.adjustments))
    terms = [part.score for part in result.sheets if part.score] + [*result.problems.values()]
    terms += [part.points for part in result.world.parts] if result.world else []
    terms += [line.points for line in result.adjustments]
    sum_text = " + ".join(map(str, terms)).replace("+ -", "- ")
    yield from (
        "",
        f"Total: {sum_text} = {result.score}" if terms[1:] else f"Total: {result.score}",
    )


def _world(world: ExplainedWorld, words: Words) -> Iterator[str]:
    yield from ("", f"Points in the game: {world.score}")
    for mark in world.picture.marks:
        place = words.say("game.cell", row=mark.at[0], column=mark.at[1])
        yield f"  {words.say(f'game.label.{mark.label}')}: {place}"
    for figure in world.picture.figures:
        yield f"  {words.say(f'game.label.{figure.label}')}: {figure.value}"
    for part in world.parts:
        yield from ("", f"{part.text}: {part.points:+}", *_lines(part.lines))
