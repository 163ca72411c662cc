"""Good files, damaged at random: each is read into something usable or refused with a message."""

import io
import os
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from contest.errors import BadInputError
from contest.files.contest_file import read_contest
from contest.files.durations import parse_duration
from contest.files.samples import sample_setup
from contest.files.script import play_script, read_script
from contest.files.starter import write_starter
from contest.files.workbook.formatting import CellFormat
from contest.files.workbook.values import as_written
from contest.games.sudoku2012.grids import read_grids
from contest.games.sudoku2012.sheet import repeating_cells, squares_in
from contest.referee.codec import verified
from contest.referee.offline import OfflineReferee
from tests.support.files import write_contest
from tests.support.hall import CASES

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "200"))
WORDS = [
    *"\0\t\n\r \"'\\,;|.*#=-+[]{}:/%?0189eE\x1b\x85\xa0\u2028\ufeff\u0301²٣ž😀",
    *("true", "null", "nan", "1e999", "-1", "9" * 30, "9" * 5000, "[" * 2000, "\\ud800", "sep="),
    *("\\u0000", "[]", "{}", '""', "0.0", "1979-05-27", "Celkem", "number", "x" * 300),
]
TOKENS = [word.encode() for word in WORDS] + [b"\xff\xfe", b"\x81", b"\xc5"]


def damaged(data, rounds=ROUNDS):
    for seed in range(rounds):
        dice, copy = random.Random(seed), bytearray(data)
        for _ in range(dice.choice((1, 1, 2, 5))):
            at, other = (dice.randrange(len(copy) + 1) for _ in range(2))
            new = dice.choice((dice.choice(TOKENS), dice.choice(TOKENS), b"", copy[other:][:30]))
            copy[at : at + dice.choice((0, 0, 1, 1, 3, 12))] = new
        yield bytes(copy)


def accepted(path, versions, read):
    """What `read` makes of the versions that it accepts. There must be both kinds."""
    results, messages = [], []
    for version in versions:
        path.write_bytes(version)
        try:
            results.append(read())
        except BadInputError as error:
            messages.append(str(error))
    assert results
    assert messages
    for message in messages:
        assert str(path.parent) in message
        assert message.replace("\n", "").isprintable()
    return results


@pytest.mark.parametrize("name", ["contest.toml", "teams.csv", "problems.csv"])
def test_whatever_is_read_from_a_contests_files_can_be_recorded(tmp_path, name):
    file, *_ = write_starter(tmp_path, sample_setup("fuzz", 4, 3, rooms=2, formulas=True))
    lines = [line.partition("#")[0].strip() for line in file.read_text().splitlines()]
    text = "\n".join(filter(None, lines)).replace("drawers = 1", 'drawers = ["1-2", "3, 4"]')
    file.write_text(text)
    versions = damaged((tmp_path / name).read_bytes())
    for files in accepted(tmp_path / name, versions, lambda: read_contest(file)):
        assert OfflineReferee(files.setup).state.setup == files.setup


@pytest.mark.parametrize("name", ["grids.txt", "grids-as-printed.txt"])
def test_whatever_is_read_as_a_grid_is_a_legal_sheet(tmp_path, name):
    path, versions = tmp_path / name, damaged((CASES / "worked-example" / name).read_bytes())
    for grids in accepted(path, versions, lambda: read_grids(path)):
        assert not any(repeating_cells(grid, squares_in(grid)) for grid in grids)


def test_whatever_is_read_as_a_script_plays_into_a_readable_log(tmp_path):
    path, setup = tmp_path / "script", read_contest(CASES / "vouched/contest.toml").setup
    versions = damaged((CASES / "vouched/corrections.jsonl").read_bytes())
    for steps in accepted(path, versions, lambda: list(read_script(path, setup))):
        referee = OfflineReferee(setup)
        assert len(list(play_script(referee, steps))) == len(steps)
        assert list(verified(referee.lines))[-1].hash == referee.state.hash


def test_whatever_is_read_as_a_duration_is_within_the_limit():
    durations = set()
    for version in damaged(b"1h 30m 2.5s"):
        with suppress(BadInputError):
            durations.add(parse_duration(version.decode(errors="replace")))
    assert 0 <= min(durations) < max(durations) <= 7 * 24 * 3600 * 1000


@pytest.mark.parametrize("code", ["#,##0.00%;[Red]-0", "# ??/??", "?/16", "000"])
def test_a_number_in_any_format_comes_out_as_text(code):
    for version in damaged(code.encode()):
        text = version.decode(errors="replace")
        for value in (0.0, -1.5, 1e-300, 1e14, float("nan")):
            assert as_written(value, CellFormat(text)).text
            assert as_written(value, CellFormat(shown=text)).text


def damaged_inside(data, name, rounds):
    """A zip's checksum would stop every change from reaching the XML parsers."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    for version in damaged(parts[name], rounds):
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as archive:
            for each, content in (parts | {name: version}).items():
                archive.writestr(each, content)
        yield copy.getvalue()


@pytest.mark.parametrize(
    ("kind", "part"), [("xls", None), ("xlsx", "xl/worksheets/sheet2.xml"), ("ods", "content.xml")]
)
def test_a_damaged_workbook_is_read_or_refused(tmp_path, kind, part):
    data = (Path(__file__).with_name("workbooks") / f"lists.{kind}").read_bytes()
    rounds = ROUNDS // 40  # Each starts a process.
    versions = [data, *(damaged_inside(data, part, rounds) if part else damaged(data, rounds))]
    file = write_contest(tmp_path)
    for files in accepted(tmp_path / "teams.csv", versions, lambda: read_contest(file)):
        assert OfflineReferee(files.setup).state.setup == files.setup
