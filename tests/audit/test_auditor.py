import copy
import io
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contest.audit.auditor import read_audit
from contest.audit.moments import AtSeq
from contest.audit.reader import LogReader
from contest.audit.replay import replay_of
from contest.audit.source import file_pages
from contest.errors import BrokenLogError, NewerFormatError
from contest.events.commands import type_of
from contest.history.compare import read_comparison
from contest.history.explain import explanation_of
from contest.history.steps import read_steps, stories_of
from contest.history.timeline import timeline_of
from tests.support.disputes import (
    case_log,
    first_of,
    joined,
    records_of,
    resealed,
    whole_day,
    whole_edition,
)
from tests.support.games import CODEC
from tests.support.invariants import everything_shown


@pytest.fixture
def records():
    return records_of(whole_day())


def findings(records):
    audit = read_audit(LogReader(resealed(records)))
    assert audit.ok == (not audit.findings)
    return [(finding.seq, finding.kind) for finding in audit.findings]


@pytest.mark.parametrize("folder", ["worked-example", "chaos-2", "chaos-5", "rooms"])
def test_an_honest_log_has_no_findings(folder):
    records = records_of(case_log(folder))
    audit = read_audit(LogReader(case_log(folder)))
    assert audit.findings == []
    assert audit.judged == sum(record["command"] is not None for record in records)


def test_the_two_sample_logs_have_every_event_and_no_finding(records):
    edition = records_of(whole_edition())
    assert {record["event"]["type"] for record in records + edition} == set(
        map(type_of, CODEC.events)
    )
    assert findings(records) == findings(edition) == []


def test_every_differing_record_is_reported(records):
    check, draw = first_of(records, "score_adjusted"), first_of(records, "piece_drawn")
    check["command"]["team"] = 1
    draw["event"]["squares"][0][2] = 9
    assert findings(records) == [(draw["seq"], "event_differs"), (check["seq"], "event_differs")]


def test_a_refusal_turned_into_an_entry_is_found(hall):
    refused = hall.draw(1, 1).seq
    records = records_of(hall.referee.lines)
    facts = {"team": 1, "desk": "drawer-1", "problem": 1, "sheet": 1, "squares": [[1, 1, 1]]}
    records[-1]["event"] = {"type": "piece_drawn", **facts}
    [finding] = read_audit(LogReader(resealed(records))).findings
    assert (finding.seq, finding.expected.code) == (refused, "not_solved")


@pytest.mark.parametrize("shift_ms", [-1, 1])
def test_the_end_of_play_must_be_at_its_exact_instant(records, shift_ms):
    end = first_of(records, "play_ended")
    end["time"] += shift_ms
    assert findings(records) == [(end["seq"], "end_misplaced")]


def test_a_missing_end_is_found_and_so_is_the_draw_that_it_let_in(hall):
    hall.earn(1, 1)
    late = hall.draw(1, 1).seq
    records = records_of(hall.referee.lines)
    records[-1]["time"] = 90 * 60_000
    assert findings(records) == [(late, "end_missing"), (late, "event_differs")]


@pytest.mark.parametrize(
    ("event_type", "field", "value", "kind"),
    [
        ("working_asked", "time", 59_999, "time_falls"),
        ("working_asked", "by", "checker-9", "bad_sender"),
        ("score_adjusted", "by", "drawer-1", "bad_sender"),
        ("contest_created", "by", "drawer-1", "bad_sender"),
        ("play_ended", "by", "chief", "end_misplaced"),
    ],
)
def test_what_no_command_causes_is_checked_too(records, event_type, field, value, kind):
    record = first_of(records, event_type)
    record[field] = value
    assert findings(records) == [(record["seq"], kind)]


def test_ids_must_be_there_and_be_unique(records):
    records[10]["command"]["id"] = records[5]["command"]["id"]
    del records[12]["command"]["id"]
    assert findings(records) == [(11, "bad_id"), (13, "bad_id")]


def put(record, path, value):
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        record = record[key]
    record[last] = value


@pytest.mark.parametrize(
    ("event_type", "path", "value"),
    [
        ("piece_drawn", "event.team", 99),
        ("piece_drawn", "event.sheet", 99),
        ("piece_drawn", "event.problem", 99),
        ("piece_drawn", "event.desk", "drawer-9"),
        ("piece_drawn", "event.squares", [[10, 1, 1]]),
        ("piece_drawn", "event.squares", [[1, 0, 1]]),
        ("piece_drawn", "event.squares", [[1, 1, 10]]),
        ("piece_drawn", "event.review", ["late_refusal"]),
        ("piece_drawn", "command", {"type": "pause_clock", "id": "x"}),
        ("piece_drawn", "command", None),
        ("sheet_issued", "event.sheet", 1),
        ("entries_undone", "event.seqs", [2]),
        ("entry_amended", "event.seq", 999),
        ("refusal_overruled", "event.seq", 2),
        ("paper_adopted", "event.grid", "123"),
        ("paper_checked", "event.sheet", 9),
        ("teams_moved", "event.desk", "checker-1"),
        ("clock_paused", "event.elapsed_ms", -1),
        ("reopened", "time", 10**18),
    ],
)
def test_an_event_that_cannot_be_folded_is_a_fault(records, event_type, path, value):
    record = first_of(records, event_type)
    put(record, path, value)
    with pytest.raises(BrokenLogError) as raised:
        LogReader(resealed(records)).finish()
    assert raised.value.seq == record["seq"]
    assert (record["seq"], "cannot_be_folded") in findings(records)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("problems.0.piece", "12|3x"),
        ("problems.0.piece", ""),
        ("problems.0.number", 2),
        ("problems.0.checker", "drawer-1"),
        ("teams.0.number", 2),
        ("teams.0.drawer", "drawer-3"),
        ("id", "../up"),
    ],
)
def test_a_set_up_that_is_not_valid_is_a_fault(records, path, value):
    put(records[0], f"event.setup.{path}", value)
    with pytest.raises(BrokenLogError, match="seq 1: the set-up is not valid"):
        LogReader(resealed(records))


def paths_in(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield (*path, str(key)), value[key]
        yield from paths_in(value[key], (*path, str(key)))


@cache
def leaves_of(lines):
    return [
        (".".join(path), value)
        for path, value in paths_in(records_of(lines))
        if len(path) > 1 and path[1] not in ("seq", "hash") and "." not in "".join(path)
    ]


ODD = [None, -1, 0, 1, 2, 3, 5, 17, 20, 99, 10**20, True, False, "", "chief", "drawer", "x", []]


@st.composite
def forgeries(draw):
    lines = draw(st.sampled_from([whole_day, whole_edition]))()
    records, leaves = records_of(lines), leaves_of(lines)
    for path, _ in sorted(draw(st.lists(st.sampled_from(leaves), min_size=1, max_size=2)))[::-1]:
        name = path.rpartition(".")[2]
        alike = [value for other, value in leaves if other.endswith(f".{name}")]
        put(records, path, copy.deepcopy(draw(st.sampled_from(alike) | st.sampled_from(ODD))))
    if draw(st.booleans()):
        places = st.integers(1, len(records) - 1)
        records.insert(draw(places), records[draw(places)])
    return records


def read_everything(lines):
    reader = LogReader(lines)
    state, stories = reader.state, stories_of(read_steps(reader), reader.state.teams)
    replay_of(state), everything_shown(state)
    for team, story in stories.items():
        timeline_of(state, team, story, "cs"), explanation_of(state, team, story)
    read_comparison(LogReader(lines), AtSeq(1))


@settings(max_examples=200)
@given(forgeries())
def test_no_forgery_crashes_a_reader_and_none_that_breaks_one_passes_the_audit(records):
    lines = resealed(records)
    try:
        audit = read_audit(LogReader(lines))
    except (BrokenLogError, NewerFormatError):
        audit = None
    try:
        read_everything(lines)
    except (BrokenLogError, NewerFormatError):
        assert audit is None or not audit.ok


@settings(max_examples=200)
@given(st.data())
def test_any_changed_byte_is_a_fault_at_its_own_record(data):
    content = bytearray(joined(whole_day()))
    at = data.draw(st.integers(0, len(content) - 2))
    seq = content[:at].count(b"\n") + 1
    content[at] = data.draw(st.sampled_from(sorted(set(range(256)) - {content[at], ord("\r")})))
    lines = (line for page in file_pages(io.BytesIO(content), "log") for line in page)
    with pytest.raises(BrokenLogError) as raised:
        LogReader(lines).finish()
    assert raised.value.seq == seq
