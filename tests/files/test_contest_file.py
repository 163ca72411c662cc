import unicodedata

import pytest

from contest.errors import BadInputError
from contest.events.setup import Desks, Hall
from contest.files.contest_file import read_contest
from contest.files.durations import parse_duration, write_duration
from contest.games.sudoku2012.commands import SudokuRules
from contest.games.sudoku2012.score import Scoring
from tests.support.files import TEAMS, TOP, read, refusal, write_contest

TWELVE_TEAMS = "number,name\n" + "".join(f"{n},Team {n}\n" for n in (*range(1, 12), 25))


def test_every_setting_has_a_default(tmp_path):
    files = read(tmp_path, top=TOP.replace('title = "Sample"\n', ""))
    setup = files.setup
    assert (setup.title, setup.desks, setup.rules) == ("sample", Desks(), SudokuRules())
    assert (setup.scoring, setup.hall, files.warnings) == (Scoring(), Hall(), [])


def test_settings_reach_the_set_up(tmp_path):
    settings = """
        rules = {duration = "1h30m5s", turn_lapse = "45s", hand = 5, queues = "recorded"}
        scoring = {unit = 1, ties = "problems"}
        hall = {standings = "live", freeze = "10m"}
    """
    setup = read(tmp_path, settings=settings).setup
    assert setup.rules == SudokuRules(
        duration_ms=5_405_000, turn_lapse_ms=45_000, hand=5, queues="recorded"
    )
    assert setup.scoring == Scoring(unit=1, ties="problems")
    assert setup.hall == Hall(standings="live", freeze_ms=600_000)


def test_desks_are_dealt_round_or_listed(tmp_path):
    settings = '[desks]\ncheckers = 3\nswappers = 0\ndrawers = ["7–19, 25", "1 - 5; 2", [6]]'
    setup = read(tmp_path, teams=TWELVE_TEAMS, settings=settings).setup
    assert setup.desks == Desks(checkers=3, swappers=0, drawers=3)
    assert [problem.checker for problem in setup.problems[2:4]] == ["checker-3", "checker-1"]
    assert {team.swapper for team in setup.teams} == {None}
    assert "".join(team.drawer[-1] for team in setup.teams) == "222223111111"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_contest_file_from_windows_finds_a_list_from_a_mac(tmp_path, encoding):
    path = write_contest(tmp_path)
    (tmp_path / "lists").mkdir()
    (tmp_path / unicodedata.normalize("NFD", "lists/týmy.csv")).write_text(TEAMS, "utf-8")
    text = TOP.replace('"teams.csv"', "'lists\\týmy.csv'").replace("Sample", "Podzimní MaSo")
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    setup = read_contest(path).setup
    assert (setup.title, len(setup.teams)) == ("Podzimní MaSo", 2)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("[rules]\nhnad = 3", "line 6, rules.hnad = 3: there is no such key"),
        ("[rules]\ngiveups = 3", 'Did you mean "give_ups"?'),
        ("[rules]\nduration_ms = 3", 'Did you mean "duration"?'),
        ("[rule]\nhand = 3", 'line 5, rule: there is no such key. Did you mean "rules"?'),
        ("hand = 3", "this key belongs under [rules]"),
        ("rules = 3", "write this as a section"),
        ('[rules]\nhand = "7"', 'rules.hand = "7": it must be a whole number from 1 to 999'),
        ("[rules]\nhand = true", "rules.hand = true: it must be a whole number"),
        (f"[rules]\nhand = 0x{'f' * 5000}", "it must be a whole number"),
        (f"[rules]\nhand = {'9' * 5000}", "too many digits"),
        ("[scoring]\nunit = nan", "scoring.unit = NaN: it must be a whole number"),
        ('[rules]\nqueues = "fifo"', 'it must be "recorded" or "vouched"'),
        ("[rules]\nduration = 90", "with its unit"),
        ('[rules]\nduration = "0m"', "longer than zero"),
        ("[rules]\nduration = 90m", "line 6: `duration = 90m` is not valid TOML"),
        ("[hall]\nstandings = „live“", "Use straight quotes"),
        ("[rules]\nhand = 1\nhand = 2\n", "It is set twice"),
        ("[desks]\ndrawers = -1", "write a count"),
        ("[desks]\ndrawers = 2001", "the limit is 2,000"),
        ("[desks]\ndrawers = [3, 4]", "desk 1 needs its numbers in quotes"),
        (f"[desks]\ndrawers = [[0x{'f' * 5000}]]", "desk 1 needs its numbers in quotes"),
        ('[desks]\ndrawers = ["1-10", "10-20"]', "10 is listed for desks 1 and 2"),
        ('[desks]\ndrawers = ["1", "9-2, x"]', 'desk 2 has "9-2"'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_setting_is_refused_with_its_place_and_cause(tmp_path, settings, message):
    assert message in refusal(tmp_path, settings=settings)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"sample"', '"MaSo 2012"', 'line 1, id = "MaSo 2012": write 1 to 64 lower-case'),
        ('"sample"', '"sample\\n"', "write 1 to 64 lower-case"),
        ('id = "sample"', "", "contest.toml, id: it is missing"),
        ('"Sample"', "2012", "title = 2012: write text"),
        ("teams.csv", "tymy.csv", 'line 3, teams = "tymy.csv": there is no file tymy.csv'),
        ("teams.csv", "lists\\teams.csv", "write the path with /"),
    ],
)
def test_a_bad_top_level_key_is_refused(tmp_path, old, new, message):
    assert message in refusal(tmp_path, top=TOP.replace(old, new))


def test_all_faults_of_all_files_come_at_once(tmp_path):
    message = refusal(
        tmp_path,
        settings="[rules]\nhand = 0\nsheets = -1",
        teams="number,name\n1,\nx,B\n",
        problems="number,piece\n1,123\n2,**|12\n",
    )
    places = [line.strip().partition(":")[0] for line in message.split("\n")]
    assert places == [
        "Found 6 faults",
        "contest.toml, line 6, rules.hand = 0",
        "contest.toml, line 7, rules.sheets = -1",
        *(f"{name}.csv, row {row}" for name in ("teams", "problems") for row in (2, 3)),
    ]


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"settings": 'desks.drawers = ["1"]'}, "there is no drawer for team 2"),
        ({"settings": "desks.drawers = 0"}, "there is no drawer for teams 1-2"),
        ({"settings": 'desks.checkers = ["1-6"]'}, "there is no checker for problems 7-8"),
        ({"settings": 'desks.drawers = ["1-9, 52"]'}, "the list has no team 52"),
        ({"settings": "desks.swappers = 3"}, "there is no team for swapper 3"),
        ({"settings": 'desks.checkers = ["1-6", "7-8"]'}, "checker-1 has 6 problems, checker-2 2"),
        ({"settings": "rules.hand = 9"}, "only 8 problems"),
        ({"settings": 'hall.freeze = "5m"'}, "a freeze does nothing"),
        ({"settings": 'hall = {freeze = "2h", standings = "live"}'}, "frozen from the start"),
        ({"teams": "number,name\n1,Alfa\n5,alfa\n"}, 'teams 1, 5 share the name "Alfa"'),
        ({"teams": "number,name,category\n1,A,ZŠ\n2,B,zš\n"}, "will be ranked apart"),
        ({"teams": "number,name,category\n1,A,ZŠ\n2,B,\n"}, "no category for team 2"),
        ({"teams": "number,name,categroy\n1,A,ZŠ\n"}, 'the column "categroy" is not read'),
        ({"teams": "number,name\n1,ĹˇiĹˇky\n"}, "look garbled"),
        ({"teams": "name,number\nA,7\nCelkem:,1\n"}, '"Celkem:" is read as team 1'),
        ({"teams": "number,name\n1,A\nTotal,1\n"}, '"Total" was taken for a remark'),
    ],
)
def test_what_will_hurt_on_the_day_is_one_warning(tmp_path, files, warning):
    (found,) = read(tmp_path, **files).warnings
    assert warning in found


def test_a_repeated_digit_is_a_warning_only_if_the_piece_never_fits(tmp_path):
    problems = "number,piece,answer\n1,1231,3.IV\n2,12|31,1\n3,12.|.31,\n"
    warnings = read(tmp_path, problems=problems, settings="rules.hand = 1").warnings
    assert [warning.partition(": ")[2][:45] for warning in warnings] == [
        'the answer "3.IV" looks as if a spreadsheet c',
        'the piece "1231" of problem 1 repeats a digit',
        "there is no answer for problem 3.",
    ]


@pytest.mark.parametrize(
    ("text", "ms"),
    [("90m", 5_400_000), ("1H 30 min", 5_400_000), ("1,5h", 5_400_000), ("61.001s", 61_001)],
)
def test_a_duration_is_read_exactly_and_written_back(text, ms):
    assert parse_duration(text) == ms == parse_duration(write_duration(ms))


@pytest.mark.parametrize("text", ["", "90", "1:30", "-5m", "30m1h", "5ms", "169h"])
def test_anything_else_is_no_duration(text):
    with pytest.raises(BadInputError, match=f'"{text}" is'):
        parse_duration(text)
