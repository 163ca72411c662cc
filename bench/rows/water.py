"""A day of water, where every round touches every team and a correction plays the rounds again."""

import json
import time
from collections.abc import Sequence
from statistics import median

import msgspec

from bench import load
from bench.days import CONTEST_ID, Day, Post
from bench.figures import BenchError, Runs, Sample, at_most
from bench.processes import peak_mb
from bench.rig import Rig
from bench.rows import offline, verdicts
from bench.wire import Station, command_request, request
from contest.events.commands import PauseClock, StartClock, Undo
from contest.events.events import Vouch
from contest.events.setup import CHIEF, Registration
from contest.events.world import MakeMove
from contest.referee.codec import codec_of
from contest.referee.offline import OfflineReferee
from contest.rehearsal.day import START

RESUME = command_request(CHIEF, b'{"type":"resume_clock","id":"resume"}')
OLD_MOVE_MS = 90_000
FIRST_MINUTE_MS = 30_000
LAST_MINUTE_MS = 30_000
_VOUCHES = (Vouch.ON_PAPER, Vouch.ITS_TURN)


def under_load(rig: Rig) -> Runs:
    day = rig.water_day
    half_ms = day.setup.rules.duration_ms // 2
    referee = _paused_at(day, half_ms)
    with rig.product({CONTEST_ID: referee.lines}) as server:
        load.run(load.ask(server.port, RESUME))
        afternoon = [post for post in day.posts if post.at_ms >= half_ms]
        yield from verdicts.runs(rig, server, day, afternoon, "Water: a verdict's p99")


def undos(rig: Rig) -> Runs:
    day, each_run = rig.water_day, rig.sizes.undos
    teams, last_ms = list(day.setup.teams), day.setup.rules.duration_ms - LAST_MINUTE_MS
    early = [_move(teams.pop(), FIRST_MINUTE_MS) for _ in rig.runs]
    recent = [_move(teams.pop(), last_ms - OLD_MOVE_MS) for _ in range(each_run * len(rig.runs))]
    referee = _paused_at(day, last_ms, early, recent)
    lines, seq_of = referee.lines, referee.state.seq_of_id

    def undo(post: Post, by: str) -> bytes:
        sent = json.loads(post.body)
        command = Undo(
            id=f"undo-{sent['id']}",
            device=sent["device"],
            seq=seq_of[sent["id"]],
            reason="A typo",
            with_dependents=by == CHIEF,
            vouch=(Vouch.ENTERED_LATE,),  # The log's own time is long past.
        )
        return command_request(by, msgspec.json.encode(command))

    checks = (post for post in reversed(day.posts) if b"check_answer" in post.body)
    with rig.product({CONTEST_ID: lines}) as server:
        load.run(load.ask(server.port, request("GET /standings")))
        for _ in rig.runs:
            idle = [_anew(next(checks)) for _ in range(rig.sizes.idle_commands)]
            idle_ms = median(load.run(verdicts.verdicts_ms(server.port, idle, verdicts.IDLE_RATE)))
            own = [recent.pop() for _ in range(each_run)]
            desks_ms = load.run(_accepted_ms(server.port, [undo(post, post.by) for post in own]))
            (chiefs_ms,) = load.run(_accepted_ms(server.port, [undo(early.pop(), CHIEF)]))
            whole, start_up = offline.replays(rig, lines, lines[:1])
            replay_ms = 1000 * max(offline.MIN_SECONDS, whole.seconds - start_up.seconds)
            yield [
                Sample(
                    "Water: a desk's undo of a move from 90 s ago",
                    "the median on an idle server",
                    "ms",
                    median(desks_ms),
                    idle_ms,
                    at_most(20, 5),
                ),
                Sample(
                    "Water: the chief's undo of a move from the first minute, in the last",
                    "a replay of that log",
                    "ms",
                    chiefs_ms,
                    replay_ms,
                    at_most(1, 0.25),
                ),
            ]


def replay(rig: Rig) -> Runs:
    def peak(lines: list[bytes]) -> float:
        with rig.product({CONTEST_ID: lines}) as server:
            load.run(load.ask(server.port, request("GET /standings")))
            return peak_mb(server.pid)

    water, sudoku = rig.water_day.lines, rig.day.lines
    beside, target = "the sudoku's day", at_most(2, 1)
    note = f"The logs have {len(water):,} and {len(sudoku):,} records."
    for run in rig.runs:
        ours, peer = offline.replays(rig, water, sudoku)
        memory = rig.in_turn(run, lambda: peak(water), lambda: peak(sudoku))
        yield [
            Sample("Water: replay time", beside, "s", ours.seconds, peer.seconds, target, note),
            Sample("Water: the web process's memory", beside, "MB", memory[0], memory[1], target),
        ]


def _move(team: Registration, at_ms: int) -> Post:
    """From a phone of its own, whose latest entry it therefore stays."""
    name, drawer = f"timed-{team.number}", str(team.drawer)
    fields = {"type": "make_move", "id": name, "device": name, "team": team.number}
    body = msgspec.json.encode(fields | {"move": {"type": "add_power"}, "vouch": _VOUCHES})
    return Post(at_ms, drawer, body, drawer)


def _anew(post: Post) -> Post:
    """Under another id, so that it is judged and recorded."""
    return post._replace(body=post.body.replace(b'"id":"', b'"id":"anew-'))


def _paused_at(
    day: Day, at_ms: int, added: Sequence[Post] = (), last: Sequence[Post] = ()
) -> OfflineReferee:
    """The day so far, with more moves. Each of `last` is the last that its team makes."""
    referee = OfflineReferee(day.setup, START)
    parse, stopped = codec_of(referee.state.game).parse_command, set[int]()
    referee.submit(CHIEF, StartClock(id="start"), START)
    posts = (post for post in (*added, *last, *day.posts) if post.at_ms < at_ms)
    for post in sorted(posts, key=lambda post: post.at_ms):
        if isinstance(command := parse(post.body), MakeMove):
            if command.team in stopped:
                continue
            stopped |= {command.team} if post in last else set()
        referee.submit(post.by, command, START + post.at_ms)
    referee.submit(CHIEF, PauseClock(id="pause"), START + at_ms)
    return referee


async def _accepted_ms(port: int, requests: list[bytes]) -> list[float]:
    times = []
    async with load.connected(Station, port) as (station,):
        for data in requests:
            sent = time.perf_counter()
            status, body = await station.ask(data)
            times.append(1000 * (time.perf_counter() - sent))
            if status != 200:
                raise BenchError(f"An undo got status {status}: {body[:200]!r}")
    return times
