"""Files past a limit are refused by a process that has little memory and time."""

import io
import subprocess
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from contest.events.limits import MAX_DESKS_OF_A_ROLE, MAX_PROBLEMS, MAX_TEAMS
from contest.files import limits
from contest.referee.offline import OfflineReferee
from tests.support.files import read, refusal, write_contest
from tests.support.processes import CONTEST

ODS = Path(__file__).with_name("workbooks") / "lists.ods"
CAPS = f'ulimit -v {700 * 1024} -t 10 && exec "$@"'


def refused_under_caps(*arguments):
    command = ["bash", "-c", CAPS, "-", *CONTEST, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr[-2000:]
    return result.stderr


def sparse_xlsx(far_cell):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["number", "name"])
        sheet.write(far_cell, "stray")
    return data.getvalue()


def ods_with(change):
    data = io.BytesIO()
    with zipfile.ZipFile(ODS) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == "content.xml" else old.read(name))
    return data.getvalue()


def repeated_rows(content):
    return content.replace(
        b"<table:table-row ", b'<table:table-row table:number-rows-repeated="999999" ', 1
    )


LISTS = {
    "larger than the limit of 10 MB": lambda: b"x" * (limits.MAX_LIST_BYTES + 1),
    "rows, and the limit is 100,000": lambda: b"number,name" + b"\n" * 5_000_000,
    "cells, and the limit is 1,000,000": lambda: b"number,name" + b"," * 5_000_000,
    "a cell is far too long": lambda: b"number,name\n1," + b"x" * 5_000_000,
    "very far from the others": lambda: sparse_xlsx("XFD1048576"),
    "more memory than the limit": lambda: sparse_xlsx("CA1000000"),
    "1,000,000 rows": lambda: sparse_xlsx("B1000000"),
    "rows, and the limit": lambda: ods_with(repeated_rows),
    "unpacked, it is larger": lambda: ods_with(lambda xml: xml + b" " * limits.MAX_UNPACKED_BYTES),
}


@pytest.mark.parametrize("message", LISTS)
def test_a_huge_list_is_refused(tmp_path, message):
    assert message in refused_under_caps("check", write_contest(tmp_path, teams=LISTS[message]()))


@pytest.mark.parametrize("settings", ["a." * 300_000 + "a = 1", "a = " + "[" * 300_000], ids=len)
def test_a_deep_contest_file_is_refused(tmp_path, settings):
    path = write_contest(tmp_path, settings=settings)
    assert "nested too deeply" in refused_under_caps("check", path)


def test_an_endless_file_is_refused_by_every_reader(tmp_path):
    for command in (["check"], ["score"], ["play", write_contest(tmp_path)]):
        assert "larger than the limit" in refused_under_caps(*command, "/dev/zero")


def rows(header, count, rest):
    return header + "".join(f"\n{n},{rest}" for n in range(1, count + 1))


def test_a_contest_at_every_limit_can_be_recorded(tmp_path):
    spans = [f"{n * 500 + 1}-{n * 500 + 500}" for n in range(MAX_DESKS_OF_A_ROLE)]
    setup = read(
        tmp_path,
        teams=rows("number,name", MAX_TEAMS, "ž" * 200),
        problems=rows("number,piece,answer", MAX_PROBLEMS, "1234," + "x" * 1000),
        settings=f"[desks]\nswappers = {MAX_DESKS_OF_A_ROLE}\ndrawers = {spans}",
    ).setup
    assert OfflineReferee(setup).state.teams[MAX_TEAMS].registration.drawer == "drawer-20"


def test_one_team_or_problem_too_many_is_refused(tmp_path):
    teams = rows("number,name", MAX_TEAMS + 1, "A")
    message = refusal(tmp_path, teams=teams, problems=rows("number,piece", 1000, "1234"))
    assert "more teams than the limit of 10,000" in message
    assert "more problems than the limit of 999" in message


def test_the_report_of_faults_has_an_end(tmp_path):
    message = refusal(tmp_path, teams=rows("number,name", 5000, ""))
    assert message.startswith("Stopped after 500 faults")
    assert message.count("\n") == limits.MAX_FAULTS
