"""Logs to dispute, ways to forge them, and the command line in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from hashlib import sha256
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from contest.cli import run
from contest.events.setup import Desks
from contest.files.contest_file import read_contest
from contest.files.script import play_script, read_script
from contest.referee.offline import OfflineReferee
from tests.support.hall import CASES, Hall

PLACE = {"sheet": 1, "column": 1, "rotation": 0}
TWO_OF_EACH = Desks(checkers=2, swappers=2, drawers=2)


def grid(*rows):
    """Nine rows, from the filled start of the first few."""
    return [row.ljust(9, ".") for row in (*rows, *[""] * (9 - len(rows)))]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)


def cli(*arguments, input=b""):
    stdin = io.TextIOWrapper(io.BytesIO(input), "utf-8") if isinstance(input, bytes) else input
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", stdin):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.buffer.getvalue().decode(), err.getvalue())


def joined(lines):
    return b"".join(line + b"\n" for line in lines)


def resealed(records):
    """What a forger does: number the records and hash them anew, from the format alone."""
    lines, previous = [], "0" * 64
    for seq, record in enumerate(records, 1):
        fields = {name: value for name, value in record.items() if name != "hash"} | {"seq": seq}
        body = json.dumps(fields, separators=(",", ":"), ensure_ascii=False)[:-1]
        previous = sha256((previous + body).encode()).hexdigest()
        lines.append(f'{body},"hash":"{previous}"}}'.encode())
    return lines


def records_of(lines):
    return [json.loads(line) for line in lines]


@cache
def case_log(folder, script="script"):
    setup = read_contest(CASES / folder / "contest.toml").setup
    referee = OfflineReferee(setup)
    list(play_script(referee, read_script(CASES / folder / f"{script}.jsonl", setup)))
    return tuple(referee.lines)


@cache
def whole_day():
    """A short log of one hall, with every kind of event that format 1 has."""
    hall = Hall(desks=TWO_OF_EACH)
    why = {"reason": "a ruling"}
    hall.do("add_team", team=4, name="Latecomers")
    hall.do("rename_team", team=3, name="Žížaly\u2028")
    hall.do("correct_answer", problem=1, answer="42")
    hall.do("replace_key", desk="drawer-2")
    hall.seconds = 60
    hall.earn(1, 1, 2, 3, 4)
    hall.do("check_answer", "checker-1", team=2, problem=1, correct=False, answer="41")
    hall.do("ask_for_working", "checker-1", team=2, problem=1)
    hall.do("swap_problem", "swapper-1", team=1, problem=1, solved=True)
    hall.do("swap_problem", "swapper-2", team=2, problem=7, solved=False)
    hall.do("join_queue", "drawer-1", team=1, desk="drawer-1")
    hall.seconds = 120
    draws = [hall.draw(1, n, by="drawer-1", sheet=n).seq for n in (1, 2, 3)]
    hall.do("overrule", seq=hall.draw(1, 4, by="drawer-1", sheet=4).seq, **why)
    hall.do("issue_sheet", "drawer-1", team=1)
    hall.do("undo", seq=draws[0], **why)
    moved = {"type": "draw_piece", "team": 2, "problem": 2, "row": 2, **PLACE}
    hall.do("amend", seq=draws[1], command=moved | {"vouch": ["on_paper"]}, **why)
    for step, fields in (("pause", {}), ("resume", {}), ("extend", {"seconds": 60})):
        hall.seconds += 10
        hall.do(f"{step}_clock", **fields)
    hall.do("join_queue", team=3, desk="checker-1")
    hall.do("leave_queue", team=3, desk="checker-1")
    hall.do("move_teams", teams=[2, 4], desk="drawer-1")
    hall.do("move_problems", problems=[2], desk="checker-1")
    hall.do("withdraw_team", team=4)
    hall.seconds = 6000
    hall.draw(1, 1, by="drawer-1", vouch=["entered_late"])
    hall.do("close_desk", "drawer-2", desk="drawer-2")
    hall.do("close_desk")
    hall.do("adjust_score", team=2, points=-5, **why)
    hall.do("disqualify", team=3, **why)
    hall.do("reinstate", team=3, **why)
    hall.do("mark_reviewed", seq=hall.do("check_paper", team=3, sheet=1, grid=grid("12")), **why)
    hall.do("check_paper", team=1, sheet=3, grid=grid("", "", "78912"))
    hall.do("adopt_paper", team=1, sheet=3, **why)
    hall.do("finalise", **why)
    hall.do("reopen")
    return tuple(hall.referee.lines)


@cache
def whole_edition():
    """A short log with rooms, and every kind of event that `whole_day` lacks."""
    hall = Hall(
        started=False, teams=4, rooms=["M1", "M2"], hall={"standings": "live", "until": "reveal"}
    )
    why, files = {"reason": "a ruling"}, msgspec.to_builtins(hall.state.setup)
    hall.do("change_settings", settings={"rules.give_ups": 1, "rules.paper_check": "required"})
    rooms = [files["rooms"][0], files["rooms"][1] | {"name": "Brno"}]
    seat = {"room": "Brno", "swapper": "swapper-2", "drawer": "drawer-2"}
    seats = [{"team": team, **seat} for team in (2, 4)]
    hall.do("arrange_rooms", desks=files["desks"], rooms=rooms, teams=seats)
    hall.do("change_problem_list", keep=12, added=[{"number": 13, "piece": "98|76"}])
    hall.do("record_files", setup=files)
    hall.do("start_practice")
    hall.do("start_clock")
    hall.do("check_answer", "checker-1", team=1, problem=1, correct=True, practice=True)
    hall.draw(1, 1)
    hall.do("end_practice")
    hall.send("check_answer", "checker-1", team=1, problem=2, correct=True, practice=True)
    hall.do("edit_team", team=3, category="Mladší", guest=True)
    hall.do("check_in", "lead-1", teams=[1, 3], present=True)
    announcement = hall.do("announce", text="Pens down")
    hall.do("acknowledge", "lead-1", seq=announcement)
    hall.do("retract", seq=announcement)
    hall.do("close_call", seq=hall.do("call_for_help", "checker-1"))
    hall.do("start_clock", room="M1")
    hall.seconds = 420
    hall.do("start_clock", "lead-2")
    hall.do("join_queue", team=2, desk="checker-2")
    check = {"team": 2, "problem": 1, "correct": False, "device": "a phone"}
    hall.do("undo", "checker-2", seq=hall.do("check_answer", "checker-2", **check), **why)
    wrong = hall.do("check_answer", "checker-2", **check)
    hall.earn(1, 1, 2)
    hall.draw(1, 1)
    hall.do("correct_problem", problem=1, answer="3/4", piece="4321")
    hall.do("mark_seen", problem=1, seqs=[wrong])
    hall.do("void_problem", problem=8, **why)
    hall.do("unvoid_problem", problem=8, **why)
    hall.do("void_problem", problem=3, award=True, **why)
    hall.draw(2, 3)
    hall.do("set_clock", seconds_left=6000, room="Brno")
    hall.seconds = 5460
    hall.send("swap_problem", "swapper-1", team=1, problem=1, solved=True)
    hall.do("close_desk", "lead-1")
    hall.do("discard_check", team=3, seq=hall.do("check_card", team=3, solved=[1]), **why)
    hall.do("check_card", "drawer-1", team=1, solved=[1])
    hall.do("check_paper", team=1, sheet=1, grid=grid("1234", "4567"))
    hall.do("adopt_paper", team=1, sheet=1, problems=[2], **why)
    hall.seconds = 7000
    hall.do("close_desk")
    hall.do("thaw")
    hall.do("finalise", **why)
    return tuple(hall.referee.lines)


def first_of(records, event_type):
    return next(record for record in records if record["event"]["type"] == event_type)
