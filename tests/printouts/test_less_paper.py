"""The slips' sizes, one problem printed again, and the names that programs rely on."""

import pytest
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.files.samples import sample_setup
from contest.printouts.after.formats import formatted
from contest.printouts.after.results import results_report
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.take_home import take_home
from contest.printouts.order import Order
from contest.printouts.pack import Pack
from contest.printouts.pack.problems import most_slips_per_page
from contest.printouts.pack.short_names import short_names
from contest.words import Words
from tests.support.hall import Hall
from tests.support.pack import codes, state_of
from tests.support.pdf import letters_off_the_page, qr_codes, text

SENTENCE = "A farmer has seventeen sheep and sells all but nine of them at the market in town. "


def with_texts(lengths, teams=2):
    setup = sample_setup(teams=teams, problems=len(lengths))
    problems = (replace(p, text=SENTENCE * n) for p, n in zip(setup.problems, lengths, strict=True))
    return state_of(setup, problems=tuple(problems))


def pack(state, **order):
    return {each.name: each for each in Pack(state, Order("pack", **order))}


def test_fifty_statements_of_two_to_five_lines_take_seven_pages_a_team():
    files = pack(with_texts([2, 3, 4, 5, 6] * 10, teams=1), pages=("slips",))
    assert sum(each.pages for each in files.values()) <= 7


def test_slips_of_one_size_or_the_problem_that_does_not_fit():
    state = with_texts([1, 1, 16, 1, 1, 1, 1])
    most = most_slips_per_page(state, read_file=None)
    with pytest.raises(BadInputError, match=f"such a slip: 3. All fit with {most} on a page"):
        pack(state, pages=("slips",), slips_per_page=most + 1)
    first_hands = pack(state, pages=("slips",), slips_per_page=most)["slips-start.pdf"]
    assert first_hands.pages == -(-12 // most)


def test_one_problem_is_printed_again_for_each_team_with_no_divider():
    state = with_texts([1] * 8, teams=3)
    [(name, file)] = pack(state, problems=(6,)).items()
    assert name == "slips-swapper-1-problem-6.pdf"
    assert qr_codes(file.content) == [codes((1, 6), (2, 6), (3, 6))]
    assert "follow" not in text(file.content)
    with pytest.raises(BadInputError, match="There is no problem 9"):
        pack(state, problems=(6, 9))


def test_a_shortened_name_keeps_what_tells_it_from_the_others():
    school = "Gymnázium U Starého Mlýna Hradec"
    names = [f"{school} A", f"{school} B", f"{school} B (mladší žáci)", "Pi", "X" * 40]
    assert list(map(short_names(dict(enumerate(names))).get, range(5))) == [
        "Gymnázium U Starého Mlýna… A",
        "Gymnázium U Starého Mlýna… B",
        "Gymnázium U Sta… (mladší žác",
        "Pi",
        "X" * 27 + "…",
    ]


def test_a_plain_pack_for_one_hall_has_the_files_of_both_releases():
    files = pack(with_texts([1] * 8))
    assert set(files) >= {
        *("00-guide.pdf", "answers.pdf", "rules.pdf", "tallies.pdf", "slips-swapper-1.pdf"),
        *("cards.pdf", "pieces.pdf", "sheets.pdf", "slips-start.pdf"),
        *("kits.pdf", "sheets-spare.pdf"),
    }
    guide = " ".join(text(files["00-guide.pdf"].content).split())
    assert guide.count("Only if you do not print the kits") == 4


def test_a_long_day_on_many_sheets_is_still_one_leaf():
    hall = Hall(teams=1)
    for problem in range(1, 8):
        hall.earn(1, problem)
        hall.draw(1, problem, sheet=problem, vouch=["its_turn"])
    for _ in range(320):
        hall.do("adjust_score", team=1, points=1, reason="One more")
    leaf = take_home([SiteHistory(hall.referee.lines)], {}, Words())
    assert leaf.pages == 2
    assert "more records of this team" in " ".join(text(leaf.content).split())
    assert letters_off_the_page(leaf.content) == 0


def test_exported_columns_keep_their_names_and_order():
    hall = Hall(teams=2, rooms=["M1", "M2"])
    hall.earn(1, 1)
    report = results_report([hall.state], Words())
    header = formatted(report, "csv", Words()).content.decode("utf-8-sig").splitlines()[0]
    assert header == "rank,team,name,score,solved,room,note,status,head hash"
