import codecs
import json
import os
import pty
import subprocess
import sys

import pytest

from contest.audit import source
from tests.support.disputes import case_log, cli, first_of, joined, records_of, resealed, whole_day
from tests.support.hall import CASES
from tests.support.processes import environment, run_contest

READERS = [["replay"], ["audit"], ["timeline", 1], ["explain", 1], ["compare", 1]]


@pytest.fixture
def lines():
    return list(whole_day())


@pytest.fixture
def read(tmp_path):
    def run(content, command="replay", *flags):
        path = tmp_path / "log.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else joined(content))
        return cli(command, path, *flags)

    return run


def head_of(lines):
    return json.loads(lines[-1])["hash"]


def assert_faulty_at(result, seq):
    assert (result.status, result.out) == (1, "")
    assert f"faulty at seq {seq}:" in result.err
    assert (f"last good record is seq {seq - 1}." if seq > 1 else "No record is good") in result.err


def test_the_printed_example_replays_to_its_score(read):
    lines = case_log("worked-example")
    expected = json.loads((CASES / "worked-example/script.expected.json").read_text("utf-8"))
    replay = read(lines, "replay", "--json").json()
    rows = zip(replay["standings"], expected["standings"], strict=True)
    assert all(row.items() >= wanted.items() for row, wanted in rows)
    assert [team["score"] for team in replay["teams"]] == [4101, 0]
    assert (replay["seq"], replay["head"]) == (len(lines), head_of(lines))
    assert "1     1   4101  Žížaly" in read(lines).out


@pytest.mark.parametrize("seq", [1, 2, 20, len(whole_day())])
def test_a_changed_digit_is_found(read, lines, seq):
    lines[seq - 1] = lines[seq - 1].replace(b'"time":', b'"time":1')
    assert_faulty_at(read(lines), seq)


def test_a_dropped_swapped_or_doubled_record_is_found(read, lines):
    assert_faulty_at(read(lines[:9] + lines[10:]), 10)
    assert_faulty_at(read([*lines[:9], lines[10], lines[9], *lines[11:]]), 10)
    assert_faulty_at(read(lines[:10] + lines[9:]), 11)
    assert_faulty_at(read(lines[1:]), 1)


def test_a_torn_line_is_found_first_or_last(read, lines):
    assert_faulty_at(read(joined(lines)[:-20]), len(lines))
    assert_faulty_at(read(lines[0][:12]), 1)
    assert_faulty_at(read(lines[0][:300]), 1)
    assert_faulty_at(read([b"garbage", *lines[1:]]), 1)


def test_only_the_head_shows_a_cut_tail(read, lines):
    head = head_of(lines)
    assert read(lines[:-1]).status == 0
    assert_faulty_at(read(lines[:-1], "replay", "--head", head), len(lines))
    assert_faulty_at(read(lines, "audit", "--head", head_of(lines[:30])), 31)
    assert read(lines, "replay", "--head", f"{head[:32]} {head[32:].upper()}").status == 0
    assert read(lines, "replay", "--head", "abc").status == 2


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.rstrip(),
        lambda data: b"\n" + data.replace(b"\n", b" \n\n"),
        lambda data: data.replace(b"\n", b"\r\n").decode().encode("utf-16"),
        lambda data: data.decode().encode("utf-16-be"),
    ],
)
def test_what_is_added_on_the_way_is_no_fault(read, lines, saved, monkeypatch):
    clean = read(lines, "audit", "--json")
    monkeypatch.setattr(source, "CHUNK", 101)
    assert read(saved(joined(lines)), "audit", "--json") == clean
    assert clean.status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (codecs.BOM_UTF8 + b"\r\n", "is empty"),
        (b"number,name\n1,A\n", "not a contest's log"),
        (b'{"at": 0, "type": "start_clock"}\n', "not a contest's log"),
        (b'{"seq":1,"phase":"ready","standings":[]}\n', "not a contest's log"),
        (bytes(range(256)), "not a contest's log"),
    ],
)
def test_a_file_that_is_no_log_is_bad_input(read, content, cause):
    for reader in READERS:
        result = read(content, *reader)
        assert (result.status, result.out) == (2, "")
        assert cause in result.err


def test_a_missing_file_is_named(tmp_path):
    result = cli("replay", tmp_path / "gone.jsonl")
    assert result.status == 2
    assert "gone.jsonl" in result.err


class Endless:
    def __init__(self, start):
        self.buffer, self.start, self.given = self, start, 0

    def read(self, size):
        chunk, self.start = self.start.ljust(size, b"x"), b""
        self.given += size
        return chunk


def test_a_line_without_end_is_refused_within_a_bound(lines):
    for start, status, bound in (
        (b"", 2, 0),
        (joined(lines[:3]), 1, source.MAX_LINE),
        (lines[0][:100], 1, source.MAX_FIRST_LINE),
    ):
        endless = Endless(start)
        assert cli("replay", "-", input=endless).status == status
        assert endless.given <= bound + source.CHUNK


def test_a_moment_shows_what_a_log_that_ended_there_would(read, lines):
    assert read(lines, "replay", "--until", 20, "--json") == read(lines[:20], "replay", "--json")
    assert read(lines, "replay", "--until", 1, "--json") == read(lines[:1], "replay", "--json")


def test_a_clock_time_takes_in_its_own_instant_but_not_last_call(read, lines):
    def seq_at(time):
        return read(lines, "replay", "--at", time, "--json").json()["seq"]

    records = records_of(lines)
    first_check, end = first_of(records, "answer_checked"), first_of(records, "play_ended")
    assert seq_at("0:59.999") == first_check["seq"] - 1
    assert seq_at("1:00") == first_of(records, "queue_joined")["seq"]
    assert seq_at("90:59") == end["seq"] - 1
    assert seq_at("91:00") == seq_at("1:31:00") == end["seq"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--until", 999], f"ends at seq {len(whole_day())}"),
        (["--until", 0], "begins at seq 1"),
        (["--at", "91:01"], "ends at 91:00"),
        (["--at", "47"], "such as 47:30"),
        (["--at", "1:60"], "such as 47:30"),
        (["--at", "1:00", "--until", 3], "not both"),
    ],
)
def test_a_moment_that_the_log_lacks_is_bad_input(read, lines, flags, cause):
    result = read(lines, "replay", *flags)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_an_early_moment_still_verifies_the_whole_chain(read, lines):
    damaged = [*lines[:-1], lines[-1].replace(b"chief", b"thief")]
    for arguments in (["replay"], ["audit"], ["timeline", 1], ["explain", 1]):
        assert_faulty_at(read(damaged, *arguments, "--until", 3), len(lines))
        assert_faulty_at(read(damaged, *arguments, "--at", "0:30"), len(lines))
    assert_faulty_at(read(damaged, "compare", 2, 3), len(lines))


def test_a_newer_format_gives_no_partial_result(read, lines):
    newer, unknown = records_of(lines), records_of(lines)
    newer[0]["event"]["format"] += 1
    unknown[-1]["event"]["type"] = "tea_served"
    for records in (newer, unknown):
        for reader in READERS:
            result = read(resealed(records), *reader)
            assert (result.status, result.out) == (2, "")
            assert "newer format" in result.err


def test_an_event_that_cannot_be_folded_is_a_fault_in_every_reader(read, lines):
    records = records_of(lines)
    draw = first_of(records, "piece_drawn")
    draw["event"]["team"] = 99
    for reader in READERS:
        result = read(resealed(records), *reader)
        assert result.status == 1
        assert f"at seq {draw['seq']}" in result.err


def test_recomputed_hashes_fool_the_replay_but_not_the_audit(read, lines):
    records = records_of(lines)
    adjustment = first_of(records, "score_adjusted")
    adjustment["event"]["points"] = 5000
    assert read(resealed(records)).status == 0
    result = read(resealed(records), "audit")
    assert result.status == 1
    assert result.out.startswith(f"seq {adjustment['seq']}: ")
    assert "points 5000 in place of -5" in result.out
    as_json = read(resealed(records), "audit", "--json")
    assert (as_json.status, as_json.json()["ok"]) == (1, False)


def test_a_live_contest_reads_as_its_export_does(api, redis_url, monkeypatch, tmp_path):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    monkeypatch.chdir(tmp_path)
    (tmp_path / api.id).mkdir()  # An organiser's folder is often named after the contest.
    api.do("adjust_score", team=1, points=5, reason="a bonus")
    for command, *more in READERS:
        live = cli(command, api.id, *more, "--json")
        assert live == cli(command, "-", *more, "--json", input=api.get("/events").content)
        assert live.status == 0
    assert "no log file and no contest named 'nobody'" in cli("replay", "nobody").err


def test_the_json_is_the_same_under_any_hash_seed_time_zone_and_locale(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_bytes(joined(case_log("chaos-2")))
    odd = {"PYTHONHASHSEED": 7, "TZ": "Asia/Kathmandu", "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert run_contest("audit", path, "--json", **odd).stdout == cli("audit", path, "--json").out
    assert run_contest("replay", path, **odd).returncode == 0


def test_replaying_a_file_imports_nothing_heavy(tmp_path, lines):
    (tmp_path / "log.jsonl").write_bytes(joined(lines))
    code = "import sys, contest.cli as c; c.run(['replay', 'log.jsonl']); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, encoding="utf-8")
    loaded = set(printed.splitlines()[-1].split())
    assert head_of(lines) in printed
    assert not loaded & {"redis", "rich", "starlette", "httpx", "structlog"}


def test_a_long_reading_shows_progress_on_a_terminal_alone(tmp_path, lines):
    (tmp_path / "log.jsonl").write_bytes(joined(lines))
    code = "import contest.cli.log_source as r; r.PROGRESS_AFTER_S = 0; import contest.__main__"
    command = [sys.executable, "-c", code, "replay", "log.jsonl", "--json"]
    screen, terminal = pty.openpty()
    env = environment(TERM="xterm")
    printed = subprocess.check_output(command, cwd=tmp_path, stderr=terminal, env=env)
    shown = os.read(screen, 65536)
    os.close(screen), os.close(terminal)
    assert b"Reading the log" in shown
    assert json.loads(printed)["seq"] == len(lines)


def test_refusals_and_messages_after_the_printed_head_pass_and_a_reopening_is_a_fault(read, hall):
    for step in ("end_play", "close_desk", "finalise"):
        hall.do(step)
    lines = hall.referee.lines
    printed = head_of(lines)
    hall.send("check_answer", "checker-1", team=1, problem=1, correct=True)
    result = read(lines, "audit", "--head", printed)
    assert result.status == 0
    assert "Only 1 refusal follows it" in result.out
    hall.do("retract", seq=hall.do("announce", text="The prizes are next door"))
    for command in ("audit", "replay"):
        assert "Only 1 refusal and 2 messages follow" in read(lines, command, "--head", printed).out
    reopened = hall.do("reopen")
    assert_faulty_at(read(lines, "audit", "--head", printed), reopened)
