"""The demo's contest: setting it up, playing it behind a progress bar, and auditing it."""

import sys
from collections import Counter
from contextlib import ExitStack
from hashlib import sha256
from itertools import chain

import msgspec
from msgspec.structs import replace
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from contest.audit.auditor import read_audit
from contest.audit.moments import moment_of
from contest.audit.reader import LogReader
from contest.audit.source import live_pages
from contest.cli.common import with_store
from contest.cli.tables import show, table
from contest.events.commands import CheckAnswer, Command, StartClock
from contest.events.setup import CHIEF, Hall, Registration, Setup
from contest.events.world import WorldSetup
from contest.files.sample_statements import sample_statements
from contest.files.samples import sample_setup
from contest.hosting.supervisor import Served
from contest.plugin.installed import DEFAULT_GAME
from contest.projections import worlds
from contest.projections.state import State
from contest.referee.folding import fold, load
from contest.referee.outcome import Outcome
from contest.rehearsal.day import ordinary, play
from contest.rehearsal.measures import minutes
from contest.rehearsal.remote import SPARE_S, EndedEarlyError, Pacer, Stations
from contest.rehearsal.squeezing import squeezed
from contest.store.blocking import BlockingStore
from contest.store.contests import Store
from contest.store.credentials import current_keys
from contest.store.demo import create_demo

TEAMS = 48
ROOMS = 3
VISITORS = TEAMS + 1
HEAD_START = (2, 3, 4)
"""The visitors' solved problems, so that their drawer has work at once."""
SEED = 2012
LEADERS = 5


def demo_setup(contest_id: str, game: str = DEFAULT_GAME) -> Setup:
    """The sample teams in their rooms, and in the first room a team for visitors, with a swapper
    and a drawer to itself."""
    sample = sample_setup(contest_id, TEAMS, seed=SEED, game=game, rooms=ROOMS, formulas=True)
    (first, *others), desks = sample.rooms, sample.desks
    drawers = desks.drawers and desks.drawers + 1
    desks = replace(desks, swappers=desks.swappers + 1, drawers=drawers)
    swapper, drawer = f"swapper-{desks.swappers}", f"drawer-{drawers}" if drawers else None
    visitors = Registration(
        number=VISITORS,
        name="Visitors",
        category=sample.teams[0].category,
        room=first.name,
        swapper=swapper,
        drawer=drawer,
    )
    return replace(
        sample,
        teams=(*sample.teams, visitors),
        desks=desks,
        rooms=(replace(first, desks=(*first.desks, *filter(None, (swapper, drawer)))), *others),
        hall=Hall(standings="live"),
    )


class Show:
    def __init__(self, served: Served, setup: Setup, clock_s: int) -> None:
        """Records the contest, with `clock_s` on its clock in place of the 90 minutes."""
        self._served = served
        self._setup = setup
        rules = replace(setup.rules, duration_ms=(clock_s + SPARE_S) * 1000)
        statements = sample_statements(setup)
        recorded = replace(setup, rules=rules, statements=sha256(statements).hexdigest())
        if isinstance(recorded, WorldSetup):
            times = setup.rules.duration_ms / (clock_s * 1000)
            recorded = replace(recorded, world=squeezed(recorded.world, times))
        with_store(lambda store: create_demo(store, recorded, [statements]))
        self._stations = Stations(served.url, setup.id, lambda: with_store(self._keys))
        self._exits = ExitStack()
        self._exits.callback(self._stations.close)
        self._blocking = self._exits.enter_context(BlockingStore(served.redis_url))
        self._log = self._blocking.store.log(setup.id)
        self._state = self._blocking.run(load(self._log, setup.id))

    def close(self) -> None:
        self._exits.close()

    def _look(self) -> State:
        """The simulated teams plan in the server's own world, which the visitors change too."""
        while lines := self._blocking.run(self._log.read(self._state.seq)):
            fold(lines, self._state)
        return self._state

    async def _keys(self, store: Store) -> dict[str, str]:
        contest_id = self._setup.id
        return current_keys(
            await store.secret(contest_id), await load(store.log(contest_id), contest_id)
        )

    def play(self, seconds: float) -> None:
        setup, duration_ms = self._setup, self._setup.rules.duration_ms
        _say(
            f"{TEAMS} simulated teams play the sample contest {setup.id} in {ROOMS} rooms."
            f" Team {VISITORS} is yours."
        )
        if isinstance(setup, WorldSetup):
            real_ms, round_ms = setup.world.round_ms, worlds.round_ms(self._state)
            _say(
                f"A round lasts {round_ms / 1000:g} s in place of {real_ms / 1000:g} s, and the"
                " game's other times are cut alike."
            )
        pacer = Pacer(self._stations, duration_ms, seconds)
        with _Bar(duration_ms) as bar:

            def send(at_ms: int, by: str, command: Command) -> Outcome:
                outcome = pacer.send(at_ms, by, command)
                bar.count(at_ms, outcome)
                if isinstance(command, StartClock):
                    self._give_head_start()
                return outcome

            try:
                play(setup, ordinary(setup), SEED, send, self._look, leave_out=[VISITORS])
            except EndedEarlyError:
                bar.console.print("The chief has ended play early.")

    def _give_head_start(self) -> None:
        for problem in HEAD_START:
            self._stations.send(CHIEF, CheckAnswer(team=VISITORS, problem=problem, correct=True))

    def audit(self) -> bool:
        """Visitors may still be writing, so the log is read as of the live standings' `seq`."""
        live = self._stations.get("standings")
        export = chain.from_iterable(live_pages(self._served.redis_url, self._setup.id))
        audit = read_audit(LogReader(export), moment_of(live["seq"], None))
        rows = [
            (row.rank or "-", row.team, shown["score"], row.score, row.name)
            for row, shown in zip(audit.standings[:LEADERS], live["standings"], strict=False)
        ]
        _say("", *table(("Rank", "Team", "Live", "Replay", "Name"), rows, right=4), "")
        _say(f"The exported log's hash chain is whole. Head at seq {audit.seq}: {audit.head}")
        _say(*(f"seq {finding.seq}: {finding.message}" for finding in audit.findings))
        agrees = msgspec.to_builtins(audit.standings) == live["standings"]
        if audit.ok:
            _say(f"All {audit.judged} commands were judged again, with the same outcomes.")
        verdict = "agree for all" if agrees else "DIFFER for some of the"
        _say(f"The replay and the live standings {verdict} {len(audit.standings)} teams.")
        return agrees and audit.ok

    def play_on(self) -> None:
        self._stations.play_on(self._setup.rules.duration_ms // 1000)
        _say("", f"The clock runs again, so that you can play on as team {VISITORS}.")


class _Bar(Progress):
    """Where there is no terminal to redraw it in, it is printed at each tenth of the way."""

    def __init__(self, duration_ms: int) -> None:
        columns = (BarColumn(24), TaskProgressColumn(), TextColumn("{task.description}"))
        super().__init__(*columns, refresh_per_second=5)
        self._duration_ms = duration_ms
        self._task = self.add_task("", total=duration_ms)
        self._outcomes: Counter[bool] = Counter()
        self._tenths = 0

    def count(self, at_ms: int, outcome: Outcome) -> None:
        self._outcomes[outcome.ok] += 1
        played_ms = min(at_ms, self._duration_ms)
        counts = f"{self._outcomes[True]} accepted, {self._outcomes[False]} refused"
        self.update(
            self._task, completed=played_ms, description=f"{minutes(played_ms / 1000)}  {counts}"
        )
        if self._tenths < (tenths := 10 * played_ms // self._duration_ms) < 10:
            self._tenths = tenths
            if not self.console.is_interactive:
                self.console.print(self.get_renderable())


def _say(*lines: str) -> None:
    if lines:
        show(*lines)
        sys.stdout.flush()
