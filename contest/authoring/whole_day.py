"""A game's day through the real rules, with a chief who keeps changing things, and its audit."""

from collections.abc import Iterator

from msgspec.structs import replace

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.authoring.flaws import Flaw
from contest.events.commands import AddTeam, Command, Reinstate, Undo, WithdrawTeam
from contest.events.events import MoveMade
from contest.events.setup import CHIEF
from contest.files.samples import sample_setup
from contest.projections.state import State
from contest.projections.world_views import failure_of
from contest.referee.offline import OfflineReferee
from contest.referee.outcome import Outcome
from contest.rehearsal.day import ordinary, play

TEAMS = 6
RULING_EVERY_MS = 15 * 60_000
PLACE = "a whole day"


def ruled_day(game: str, seed: int = 0) -> OfflineReferee:
    """Raises `GameError` and `GameChangedError`."""
    setup = sample_setup(teams=TEAMS, game=game, rooms=2)
    referee = OfflineReferee(setup)
    rulings, made = _rulings(referee.state), 0

    def send(at_ms: int, by: str, command: Command) -> Outcome:
        nonlocal made
        if at_ms > (made + 1) * RULING_EVERY_MS and (ruling := next(rulings, None)):
            made += 1
            referee.submit(CHIEF, replace(ruling, id=f"ruling-{made}"), at_ms)
        return referee.submit(by, command, at_ms)

    play(setup, ordinary(setup), seed, send, lambda: referee.state)
    return referee


def day_flaws(game: str) -> Iterator[Flaw]:
    referee = ruled_day(game)
    state = referee.state
    for _, failure in state.failed_rounds[:1]:
        yield Flaw("fails", PLACE, failure)
    if error := failure_of(state, state.time):
        yield Flaw("fails", PLACE, error.cause)
    for finding in read_audit(LogReader(referee.lines)).findings[:1]:
        yield Flaw("is not deterministic", PLACE, f"its audit finds: {finding.message}")


def _rulings(state: State) -> Iterator[Command]:
    """Each is made up when it is due, from the state as it is then."""
    yield WithdrawTeam(team=1)
    yield AddTeam(team=99, name="Late", room=state.setup.rooms[0].name)
    for is_move in (True, False):  # An early move, and then an early check.
        entries = state.entries.items()
        seqs = [seq for seq, entry in entries if isinstance(entry.event, MoveMade) == is_move]
        if seqs:
            yield Undo(seq=seqs[min(3, len(seqs) - 1)], reason="A trial", with_dependents=True)
    yield Reinstate(team=1, reason="A trial")
