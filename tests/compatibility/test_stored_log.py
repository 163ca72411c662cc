"""Logs of every released format must replay to the same results. Never regenerate a fixture."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.events.events import (
    ContestCreated,
    FilesRecorded,
    ProblemCorrected,
    ProblemListChanged,
    RoomsArranged,
    TeamAdded,
    TeamEdited,
)
from contest.events.record import GENESIS, Head
from contest.projections import views
from contest.referee.codec import codec_of, game_of, verified
from contest.referee.folding import fold
from tests.support.games import EVENTS
from tests.support.hall import Hall

HERE = Path(__file__).parent
WITH_SETTINGS = (
    ContestCreated,
    TeamAdded,
    TeamEdited,
    FilesRecorded,
    RoomsArranged,
    ProblemCorrected,
    ProblemListChanged,
)
"""These are written with every setting that there is, so they may gain fields."""
LOGS = sorted(path.stem for path in HERE.glob("format-*.jsonl"))


def lines_of(name):
    return (HERE / f"{name}.jsonl").read_bytes().splitlines()


def results_of(state):
    results = {
        "standings": views.standings_view(state),
        "review": views.review_view(state),
        "teams": [views.team_view(state, number) for number in sorted(state.teams)],
    }
    return json.loads(msgspec.json.encode(results))


def holds(actual, expected):
    """Equal, but for fields that `actual` has gained."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


@pytest.mark.parametrize("name", LOGS)
def test_a_log_of_each_format_replays_to_the_same_results_and_passes_the_audit(name):
    expected = json.loads((HERE / f"{name}.expected.json").read_bytes())
    assert holds(results_of(LogReader(lines_of(name)).finish()), expected)
    assert read_audit(LogReader(lines_of(name))).findings == []


def test_every_type_of_event_is_still_stored_as_the_same_bytes():
    kinds = set()
    for name in LOGS:
        head, codec = GENESIS, codec_of(game_of(lines_of(name)[0]))
        for line, record in zip(lines_of(name), verified(lines_of(name)), strict=True):
            again = codec.seal(head, record.time, record.by, record.command, record.event)[0]
            if isinstance(record.event, WITH_SETTINGS):
                assert holds(json.loads(again) | {"hash": record.hash}, json.loads(line))
            else:
                assert again == line
            head = Head(record.seq, record.hash)
            kinds.add(type(record.event))
    assert kinds == set(EVENTS)


def test_a_day_that_format_2_would_judge_otherwise_passes_the_audit_in_format_1():
    lines = gzip.decompress((HERE / "format-1-chaos.jsonl.gz").read_bytes()).splitlines()
    assert read_audit(LogReader(lines)).findings == []
    as_if_new = LogReader(lines)
    as_if_new.state.format = 2
    assert not read_audit(as_if_new).ok


def test_a_contest_that_the_first_release_began_is_finished_by_this_one():
    hall, begun = Hall(), lines_of("format-1")[:100]
    hall.referee.lines, hall.referee.state = begun, fold(begun)
    hall.state = hall.referee.state
    hall.seconds = hall.state.time / 1000
    hall.do("void_problem", problem=9, award=True, reason="It was flawed")
    hall.do("edit_team", team=1, category="Mladší")
    hall.do("replace_key", desk="checker-1")
    hall.do("set_clock", seconds_left=60)
    hall.seconds += 60
    hall.do("close_desk")
    hall.do("finalise", reason="All is settled")
    audit = read_audit(LogReader(hall.referee.lines))
    assert (audit.findings, audit.phase, hall.state.format) == ([], "final", 1)
