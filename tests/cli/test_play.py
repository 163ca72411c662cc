import io
import json
import re
import tracemalloc

import pytest

from contest.audit.reader import LogReader
from contest.files import lines
from contest.files.contest_file import read_contest
from contest.files.script import read_script
from contest.projections.views import standings_view, team_view
from contest.referee.codec import verified
from tests.support.files import contest, write_contest
from tests.support.hall import CASES
from tests.support.processes import run_contest

SCRIPTS = sorted(
    path.with_name(path.name.replace(".expected.json", ".jsonl"))
    for path in CASES.glob("*/*.expected.json")
)
START = {"at": 0, "type": "start_clock"}
CHECK = {"at": 1, "type": "check_answer", "team": 1, "problem": 1, "correct": True}
UNDO = {"at": 2, "type": "undo", "reason": "slip"}


def state_after(log):
    return LogReader(log.read_bytes().splitlines()).finish()


def records_of(log):
    return list(verified(log.read_bytes().split(b"\n")[:-1]))


def cut_down(found, expected):
    """What was found, with only the fields that are expected."""
    if isinstance(expected, dict) and not isinstance(found, dict):
        return {key: cut_down(getattr(found, key), value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [cut_down(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_each_case_plays_to_its_outcomes_and_final_state(capsys, tmp_path, script):
    log = tmp_path / "log.jsonl"
    ran = contest(capsys, "play", script.with_name("contest.toml"), script, "--log", log)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.count("\n") == script.read_bytes().count(b"\n")
    expected = json.loads(script.with_suffix(".expected.json").read_bytes())
    state, teams = state_after(log), expected.pop("teams", None)
    assert cut_down(standings_view(state), expected) == expected
    views = [team_view(state, number) for number in sorted(state.teams)]
    assert teams is None or cut_down(views, teams) == teams


@pytest.fixture
def play(capsys, tmp_path):
    def play(*steps, log=tmp_path / "log.jsonl"):
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in steps)
        (script := tmp_path / "script.jsonl").write_text(text, "utf-8")
        return contest(capsys, "play", write_contest(tmp_path), script, "--log", log)

    return play


def outcomes(ran):
    found = map(json.loads, ran.out.splitlines())
    return [(outcome["seq"], outcome.get("code", "ok")) for outcome in found]


def test_repeats_and_forbidden_lines_are_not_recorded(play):
    check = CHECK | {"id": "a"}
    ran = play(START, check | {"by": "drawer-1"}, check, check, check | {"team": 2})
    assert outcomes(ran) == [
        (2, "ok"),
        (None, "forbidden"),
        (3, "ok"),
        (3, "ok"),
        (None, "id_reused"),
    ]


def test_of_names_the_first_recorded_command_with_that_id(play, tmp_path):
    check = CHECK | {"id": "a"}
    play(
        START,
        check | {"by": "drawer-1"},
        CHECK | {"problem": 2},
        check,
        check | {"team": 2},
        UNDO | {"of": "a"},
    )
    assert records_of(tmp_path / "log.jsonl")[-1].event.seqs == (4,)


def test_of_a_line_that_was_never_recorded_is_refused_by_the_rules(play):
    ran = play(START, CHECK | {"id": "a", "by": "drawer-1"}, UNDO | {"of": "a"})
    assert outcomes(ran)[-1] == (3, "not_undoable")


def test_a_made_up_id_never_meets_a_given_one(play):
    named = [CHECK | {"problem": n, "id": id} for n, id in enumerate(("step-1", "step-1-1"), 1)]
    assert outcomes(play(START, *named)) == [(2, "ok"), (3, "ok"), (4, "ok")]


def test_time_is_exact_to_the_millisecond(play, tmp_path):
    play(*(START | {"at": at} for at in (0.1 + 0.2, 1.001, 1.005, 5399.999)))
    times = [record.time for record in records_of(tmp_path / "log.jsonl")]
    assert times == [0, 300, 1001, 1005, 5_399_999]


def test_the_end_of_play_is_recorded_even_if_the_last_line_is_not(play, tmp_path):
    play(START, START | {"at": 6000, "by": "drawer-1"})
    state = state_after(tmp_path / "log.jsonl")
    assert (state.time, state.clock.phase) == (5_400_000, "last_call")


def test_another_process_writes_the_same_log_from_standard_input(play, tmp_path):
    play(START, CHECK)
    script = "\ufeff" + "\r\n\r\n".join(map(json.dumps, (START, CHECK)))
    run_contest("play", "contest.toml", "-", "--log", "again.jsonl", cwd=tmp_path, input=script)
    assert (tmp_path / "again.jsonl").read_bytes() == (tmp_path / "log.jsonl").read_bytes()


def test_each_miss_is_reported_and_play_goes_on(play, tmp_path):
    ran = play(
        CHECK | {"at": 0, "expect": "ok", "note": "too early"},
        START | {"expect": ["wrong_phase", "ok"]},
        CHECK | {"expect": ["not_in_hand", "wrong_desk"]},
    )
    assert ran.status == 1
    assert [line.partition(", ")[2] for line in ran.err.splitlines()] == [
        "line 1: expected ok, got not_started (too early).",
        "line 3: expected not_in_hand or wrong_desk, got ok.",
    ]
    assert len(records_of(tmp_path / "log.jsonl")) == 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"at": 1,', "not JSON"),
        ("[1]", "not a JSON object"),
        ('{"at": 1, "at": 2}', '"at" is there twice'),
        ('{"at": NaN}', "NaN is not a number"),
        ('{"at": 1e99999999999999999999}', "far too large"),
        pytest.param('{"a":' + "[" * 99_000, "nested too deeply", id="nested"),
        ({"type": "end_play"}, "`at` must be there"),
        (CHECK | {"at": True}, "`at` must be there"),
        (CHECK | {"at": 0.5}, "`at` falls"),
        (CHECK | {"at": 1.0005}, "finer than a millisecond"),
        (CHECK | {"by": "checker-9"}, "not the chief or a desk"),
        (CHECK | {"by": ["chief"]}, "`by` must be text"),
        (CHECK | {"expect": []}, "`expect` must be"),
        (CHECK | {"teem": 1}, "unknown field `teem`"),
        (CHECK | {"team": 1.0}, "$.team"),
        (CHECK | {"answer": "\ud800"}, "Malformed command"),
        (CHECK | {"id": ""}, "$.id"),
        (CHECK | {"of": "first"}, "in place of `seq`"),
        (UNDO | {"of": "first", "seq": 2}, "in place of `seq`"),
        (UNDO | {"of": "self", "id": "self"}, "no earlier line"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_malformed_line_stops_it_before_anything_is_judged(play, tmp_path, line, message):
    ran = play(START | {"at": 1, "id": "first"}, "", line)
    assert (ran.status, ran.out) == (2, "")
    assert "script.jsonl, line 3: " in ran.err
    assert message in ran.err
    assert not (tmp_path / "log.jsonl").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=repr)
def test_a_script_reads_the_same_in_blocks(capsys, tmp_path, monkeypatch, encoding, end):
    monkeypatch.setattr(lines, "BLOCK", 100)
    wrong = CHECK | {"correct": False, "expect": "ok"}
    steps = [START, *[wrong] * 9, wrong | {"problem": 9, "note": "příliš brzy"}]
    text = (end * 2).join(json.dumps(step, ensure_ascii=False) for step in steps)
    (script := tmp_path / "script").write_bytes(text.encode(encoding))
    ran = contest(capsys, "play", write_contest(tmp_path), script)
    assert [seq for seq, _ in outcomes(ran)] == list(range(2, 13))
    assert re.search(r"line 21: expected ok, got \w+ \(příliš brzy\)", ran.err)


def test_damage_in_a_later_block_is_named_by_its_line(play, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 100)
    assert "line 12: a zero byte" in play(START, *[CHECK] * 10, "\0").err


def test_a_script_may_have_two_million_lines_and_no_more(play):
    assert outcomes(play(START, "\n" * 1_999_997, CHECK, "", "")) == [(2, "ok"), (3, "ok")]
    assert "more lines than the limit of 2,000,000" in play(START, "\n" * 1_999_998, CHECK).err


def test_a_script_past_its_size_is_refused_unread(capsys, tmp_path):
    with (script := tmp_path / "script").open("wb") as file:
        file.truncate(500 * 2**20 + 1)
    assert "limit of 500 MB" in contest(capsys, "play", write_contest(tmp_path), script).err


def test_a_long_script_is_not_held_in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 2**16)
    setup = read_contest(write_contest(tmp_path)).setup
    (script := tmp_path / "script").write_text(
        f"{json.dumps(START | {'note': 'x' * 9000})}\n" * 999
    )
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_script(script, setup)) == 999
        assert tracemalloc.get_traced_memory()[1] < script.stat().st_size / 5
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["script.jsonl", "contest.toml", "teams.csv", "problems.csv"])
def test_the_log_never_overwrites_an_input(play, tmp_path, name):
    assert play(START, log=tmp_path / name).status == 2
    assert b'"hash"' not in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("name", ["grids.txt", "grids-as-printed.txt"])
def test_the_printed_example_scores_4101(capsys, name):
    found = contest(capsys, "score", CASES / "worked-example" / name, "--json").json()
    assert (found["score"], [sheet["score"] for sheet in found["sheets"]]) == (4101, [1476, 2625])


def test_a_pasted_grid_is_scored_in_parts_by_a_contests_own_scoring(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(b"123456789" + b"\n000000000" * 8))
    )
    file = write_contest(tmp_path, settings="scoring.unit = 10")
    ran = contest(capsys, "score", "-", "--contest", file)
    assert ran.out == "Sheet 1: 91 = 81 (9 cells) + 10 (row 1)\nTotal: 91\n"
