"""A ruling's way to the log: plan it, then preview or record its commands as one atomic batch."""

from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from itertools import count, takewhile
from typing import Any

import msgspec
from msgspec import Struct

from contest.errors import BadInputError, PreviewOutdatedError
from contest.events.commands import Command
from contest.events.events import Caution
from contest.events.limits import MAX_NAME
from contest.events.setup import CHIEF, as_meant
from contest.plugin.game import Game
from contest.plugin.installed import RELEASED_TOGETHER, game_named
from contest.projections.standings import Change
from contest.projections.state import State
from contest.referee.batch import Batch
from contest.referee.codec import codec_of
from contest.referee.live import Referee
from contest.referee.outcome import Outcome
from contest.rulings.announcing import AnnounceChange
from contest.rulings.commands import check_formulas, note_what_it_touches
from contest.rulings.entries import AcceptAnswers, AmendEntry, EnterTally, ReviewItems
from contest.rulings.plan import Ruling, RulingNote, RulingPlan
from contest.rulings.pupils import (
    forget_chiefs_pupils,
    pupils_changed_by_chief,
    pupils_changed_in_files,
)
from contest.rulings.teams import ReassignTeams, SaveTeam, WithdrawTeams
from contest.rulings.update import UpdateFromFiles
from contest.store.contests import Store
from contest.store.keys import Key

_RULINGS = (
    AmendEntry,
    AcceptAnswers,
    EnterTally,
    ReviewItems,
    WithdrawTeams,
    ReassignTeams,
    SaveTeam,
    AnnounceChange,
)


class RulingOutcome(Struct, frozen=True, omit_defaults=True):
    """`outcomes` are those of `commands`, in step. A preview also has `changes`, `effect`, and
    `warnings`: those of all the outcomes, each kind once with all its teams."""

    ok: bool
    recorded: bool
    commands: list[Command]
    outcomes: list[Outcome]
    notes: list[RulingNote]
    changes: tuple[Change, ...] | None = None
    effect: str | None = None
    warnings: tuple[Caution, ...] = ()


def sendable(game: Game) -> list[type[Ruling | Command]]:
    """All that the chief may send in this game."""
    games = dict.fromkeys((game, *map(game_named, RELEASED_TOGETHER)))
    own = (ruling for each in games for ruling in each.rulings())
    return [*_RULINGS, *own, *codec_of(game).commands]


@cache
def _any_ruling(game: Game) -> Any:
    return codec_of(game).unions.of(sendable(game))


def parse_ruling(game: Game, body: bytes) -> Ruling | Command:
    """Raises `BadInputError`."""
    try:
        ruling = msgspec.json.decode(body, type=_any_ruling(game))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInputError(f"Malformed command: {str(error)[:MAX_NAME]}") from None
    return ruling if isinstance(ruling, Ruling) else codec_of(game).parse_command(body)


def plan_of(state: State, time: int, ruling: Ruling | Command) -> RulingPlan:
    """A plain command is a ruling of one step."""
    plan = RulingPlan(state, time, _id_prefix(ruling), ruling)
    if isinstance(ruling, Ruling):
        ruling.plan(plan)
    else:
        check_formulas(state, ruling)
        note_what_it_touches(plan, ruling)
        plan.add_as_sent(ruling)
    return plan


async def preview_ruling(referee: Referee, ruling: Ruling | Command) -> RulingOutcome:
    commands, notes = await _commands_of(referee, ruling)
    judged = await referee.preview_all(CHIEF, commands, atomic=True)
    foreseen = (judged.changes, judged.effect, _joined_warnings(judged.outcomes))
    return RulingOutcome(judged.ok, False, commands, list(judged.outcomes), notes, *foreseen)


async def record_ruling(
    referee: Referee,
    store: Store,
    ruling: Ruling | Command,
    effect: str | None = None,
    key_generation: int | None = None,
) -> RulingOutcome:
    """All of it or nothing. Raises `PreviewOutdatedError` if it no longer has that `effect`."""
    commands, notes = await _commands_of(referee, ruling)
    if not commands and _is_outdated(referee, ruling, effect):
        raise PreviewOutdatedError
    contest_id = referee.state.setup.id
    is_repeat = bool(commands) and commands[0].id in referee.state.seq_of_id
    pupils = {} if is_repeat else await _pupils_changed(store, contest_id, ruling)
    if pupils and commands:
        await store.stage_members(contest_id, commands[0].id, pupils)
    judged = await referee.submit_all(CHIEF, commands, key_generation, atomic=True, effect=effect)
    if pupils and not commands:
        await store.set_members(contest_id, pupils)
    elif pupils and not judged.ok:
        await store.notes(contest_id, Key.MEMBERS_STAGED).set(commands[0].id, None)
    if judged.ok and isinstance(ruling, UpdateFromFiles):
        await forget_chiefs_pupils(store, contest_id, ruling.pupils)
    changes_more = isinstance(ruling, SaveTeam) and ruling.members is not None
    recorded = judged.ok and bool(commands or pupils or changes_more)
    return RulingOutcome(judged.ok, recorded, commands, list(judged.outcomes), notes)


def lasting_warnings(after: State, preview: RulingOutcome) -> Iterator[Caution]:
    """In a ruling on several teams, a category may be alone, or a name shared, only half-way."""
    for warning in preview.warnings:
        text = as_meant(warning.text)
        is_joined = warning.kind == "lone_category" and after.category_sizes.get(text, 0) > 1
        is_freed = warning.kind == "name_taken" and after.namesakes[text].isdisjoint(warning.teams)
        if not (is_joined or is_freed):
            yield warning


def _is_outdated(referee: Referee, ruling: Ruling | Command, effect: str | None) -> bool:
    """For a ruling with no command for the referee to judge. It may still change pupils' names."""
    state = referee.state
    is_left_over = ruling.practice and not state.practice
    return is_left_over or effect not in (None, Batch(state, referee.now()).effect())


def _joined_warnings(outcomes: Iterable[Outcome]) -> tuple[Caution, ...]:
    teams: dict[tuple[str, str], set[int]] = {}
    for warning in (each for outcome in outcomes if outcome.ok for each in outcome.warning_details):
        teams.setdefault((warning.kind, warning.text), set()).update(warning.teams)
    return tuple(Caution(kind, tuple(sorted(ns)), text) for (kind, text), ns in teams.items())


async def _pupils_changed(
    store: Store, contest_id: str, ruling: Ruling | Command
) -> dict[int, str]:
    if isinstance(ruling, SaveTeam) and ruling.members is not None:
        return await pupils_changed_by_chief(store, contest_id, ruling.team, ruling.members.strip())
    if isinstance(ruling, UpdateFromFiles):
        return await pupils_changed_in_files(store, contest_id, ruling.pupils)
    return {}


async def _commands_of(
    referee: Referee, ruling: Ruling | Command
) -> tuple[list[Command], list[RulingNote]]:
    """A ruling that is in the log already gives the commands that it had then, so that sending
    it again repeats their outcomes, and does not plan anew on the state that it has changed."""
    await referee.refresh()
    seq_of_id, prefix = referee.state.seq_of_id, _id_prefix(ruling)
    if isinstance(ruling, Command) and ruling.id in seq_of_id:
        return [ruling], []
    ids = list(takewhile(seq_of_id.__contains__, (f"{prefix}.{n}" for n in count(1))))
    if not ids:
        plan = plan_of(referee.state, referee.now(), ruling)
        return plan.commands, plan.notes
    first = seq_of_id[ids[0]]
    lines = await referee.log.read(first - 1, len(ids))
    codec = codec_of(referee.state.game)
    records = (codec.decode(line, seq) for seq, line in enumerate(lines, first))
    return [record.command for record in records if record.command], []


def _id_prefix(ruling: Ruling | Command) -> str:
    """From all of the ruling, so that an `id` used again for something else is no repeat."""
    return sha256(msgspec.json.encode(ruling)).hexdigest()[:24]
