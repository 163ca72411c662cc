import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from contest.attachments.diplomas import DiplomaDesign
from contest.errors import BadInputError
from contest.games.sudoku2012.commands import SudokuRules
from contest.printouts import typeset
from contest.printouts.after import take_home as module
from contest.printouts.after.diplomas import diplomas
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.take_home import take_home
from contest.words import Words
from tests.support import pdf
from tests.support.finish import award, finalise
from tests.support.hall import Hall

ENGLISH = Words("en", "sudoku-2012")


def test_diplomas_name_the_place_the_pupils_and_the_log(hall):
    award(hall, 10, 4101, 9000)
    hall.do("disqualify", team=3, reason="A calculator")
    members = {"sample": {2: "Šárka, Jiří"}}
    first, second = pdf.texts(diplomas([hall.state], members, ENGLISH).content)
    assert "Team 2 Šárka, Jiří for 1st place 4,101 points · among 2 teams provisional" in first
    assert "Team 1 for 2nd place" in second
    assert hall.state.hash in first
    finalise(hall)
    assert "provisional" not in pdf.text(diplomas([hall.state], members, ENGLISH).content)
    with pytest.raises(BadInputError, match="No team gets a diploma"):
        diplomas([hall.state], members, ENGLISH, teams=[3])


def test_a_diploma_is_for_the_place_in_the_category_and_the_rest_get_certificates(hall):
    award(hall, 30, 20, 10)
    for team, category in zip(
        hall.state.teams.values(), ("starší", "mladší", "mladší"), strict=True
    ):
        team.registration = replace(team.registration, category=category)
    pages = pdf.texts(diplomas([hall.state], {}, Words("cs"), top=1).content)
    assert "za 1. místo v kategorii mladší 20 bodů · v konkurenci 2 týmů · celkově 2." in pages[0]
    assert "Team 3 za účast" in pages[1]
    assert "místo" not in pages[1]
    assert "Team 1 za 1. místo v kategorii starší" in pages[2]


def test_a_take_home_leaf_adds_up_the_score_and_tells_the_day(hall):
    hall.seconds = 75
    hall.earn(2, 1, 2)
    assert hall.draw(2, 1).ok
    grid = ["123456789", "456......", "789......", *["........."] * 6]
    hall.do("check_paper", team=2, sheet=2, grid=grid)
    hall.do("adopt_paper", team=2, sheet=2, reason="The paper is right")
    hall.do("adjust_score", team=2, points=-41, reason="Ink on the card")
    leaf = take_home([SiteHistory(hall.referee.lines)], {"sample": {2: "Šárka"}}, ENGLISH, [2])
    front, back = pdf.texts(leaf.content)
    for words in (
        "Šárka 1,000 points 1st place",
        "Earned, not drawn: 2",
        "4 filled cells 4 × 4 16",
        "Sheet 2 · as on paper 1,025",
        "15 filled cells 15 × 15 225 1 row 1 × 400 400 1 box 1 × 400 400",
        "adjustments: -41",
        hall.state.hash,
    ):
        assert words in front
    assert all(words in back for words in ("1:15", "+16", "-41"))


def test_keepsakes_keep_any_name_as_text_and_each_team_on_its_own_leaf(monkeypatch):
    monkeypatch.setattr(module, "TEAMS_AT_ONCE", 4)
    hall = Hall(contest_id="x" * 64, teams=[*pdf.AWKWARD_NAMES, "W" * 200])
    members = {"x" * 64: {7: "M" * 300}}
    leaves = take_home([SiteHistory(hall.referee.lines)], members, Words("cs")).content
    awards = diplomas([hall.state], members, Words("cs")).content
    for pages in (pdf.texts(leaves)[::2], pdf.texts(awards)):
        assert all(name in page for name, page in zip(pdf.AWKWARD_NAMES, pages[:6], strict=True))
        assert pages[6].count("W") == 200
    assert pdf.letters_off_the_page(leaves) == pdf.letters_off_the_page(awards) == 0


def test_a_guest_and_a_team_with_no_entry_get_certificates_with_no_place(hall):
    award(hall, 30, 20)
    hall.do("edit_team", team=1, guest=True)
    guest, winner, absent = pdf.texts(diplomas([hall.state], {}, ENGLISH).content)
    assert "Team 1 for taking part as a guest 30 points" in guest
    assert "Team 2 for 1st place" in winner
    assert "Team 3 for taking part provisional" in absent
    leaves = pdf.texts(take_home([SiteHistory(hall.referee.lines)], {}, ENGLISH).content)
    assert ["place" in front for front in leaves[::2]] == [False, True, False]


def test_diplomas_take_the_organisers_design_and_can_be_one_for_each_pupil(hall):
    award(hall, 30, 20)
    Image.new("L", (21, 30), 200).save(background := io.BytesIO(), "PNG")
    design = DiplomaDesign(
        background=background.getvalue(),
        logo=pdf.made("Our logo", setup="#set page(width: auto, height: auto)"),
        date="V Praze 7. prosince",
        signatories=("Jana Nováková, ředitelka", "#panic()", "P" * 200),
        each_pupil=True,
    )
    members, designs = {"sample": {1: "Šárka, Jiří Novák"}}, {"sample": design}
    content = diplomas([hall.state], members, ENGLISH, [1, 2], designs=designs).content
    first, second, unnamed = pdf.texts(content)
    assert "awarded to Šárka team Team 1 for 1st place" in first
    assert "awarded to Jiří Novák team Team 1 for 1st place" in second
    assert "awarded to the team Team 2 for 2nd place" in unnamed
    assert all(each in first for each in ("Our logo", "V Praze 7.", "Nováková ředitelka #panic()"))
    assert pdf.picture(content).convert("L").getpixel((3, 3)) == 200
    assert pdf.letters_off_the_page(content) == 0
    together = diplomas([hall.state], members, ENGLISH, [1], designs=designs, each_pupil=False)
    assert together.pages == 1


def test_no_reason_reaches_a_take_home_page(hall):
    reason = {"reason": "Team 7 accused of copying"}
    (seq,) = hall.earn(1, 1)
    mended = {"type": "check_answer", "team": 1, "problem": 2, "correct": True}
    hall.do("undo", seq=hall.do("amend", seq=seq, command=mended, **reason), **reason)
    hall.do("adjust_score", team=1, points=5, **reason)
    hall.do("void_problem", problem=3, **reason)
    hall.do("disqualify", team=1, **reason)
    hall.do("reinstate", team=1, **reason)
    finalise(hall)
    hall.do("reopen", **reason)
    assert not hall.send("undo", seq=seq, **reason).ok
    paper = pdf.text(take_home([SiteHistory(hall.referee.lines)], {}, ENGLISH).content)
    assert f"#{hall.state.seq}" in paper
    assert "copying" not in paper
    assert "test is over" not in paper


def test_a_take_home_page_tells_its_own_rooms_real_play_alone():
    hall = Hall(rooms=["M1", "M2"], game="none", started=False)
    hall.do("start_practice")
    hall.do("start_clock")
    (in_practice,) = hall.earn(2, 5)
    hall.do("end_practice")
    elsewhere = hall.do("start_clock", room="M1")
    hall.seconds = 420
    hall.do("start_clock", room="M2")
    hall.seconds = 495
    hall.earn(2, 1)
    for words in (Words("en", "none"), Words("cs", "none")):
        leaf = pdf.text(take_home([SiteHistory(hall.referee.lines)], {}, words, [2]).content)
        assert "1:15" in leaf
        assert f"#{in_practice}" not in leaf
        assert f"#{elsewhere}" not in leaf
        assert not pdf.GAME_WORDS.findall(
            leaf + pdf.text(diplomas([hall.state], {}, words).content)
        )


def test_a_team_with_many_sheets_still_gets_one_leaf():
    hall = Hall(teams=1, rules=SudokuRules(sheets=8))
    for sheet in range(1, 9):
        grid = ["123456789", "456......", "789......", *["........."] * 6]
        hall.do("check_paper", team=1, sheet=sheet, grid=grid)
        hall.do("adopt_paper", team=1, sheet=sheet, reason="The paper is right")
    front, _ = pdf.texts(take_home([SiteHistory(hall.referee.lines)], {}, ENGLISH).content)
    assert all(words in front for words in ("Sheet 8", "minute by minute"))


def test_a_take_home_page_begins_with_the_start_of_play():
    hall = Hall(started=False)
    hall.do("correct_problem", problem=1, answer="5")
    hall.do("start_clock")
    leaf = pdf.text(take_home([SiteHistory(hall.referee.lines)], {}, ENGLISH, [1]).content)
    assert "Start of play" in leaf
    assert "Correction" not in leaf


def test_a_long_word_in_a_name_stays_whole_on_the_diploma():
    name = "Nejneobhospodařovávatelnější počtáři"
    assert name in pdf.text(diplomas([Hall(teams=[name]).state], {}, ENGLISH).content)


def test_many_diplomas_are_typeset_in_parts_and_look_the_same(hall, monkeypatch):
    def counted(template, data, *rest, real=typeset._compile):
        held.append(len(json.loads(data).get("pages", ())))
        return real(template, data, *rest)

    def made():
        designs = {"": DiplomaDesign(background=dots(300), logo=dots(9))}
        return diplomas([hall.state], {}, Words(), designs=designs).content

    whole, held = made(), []
    monkeypatch.setattr("contest.printouts.after.diplomas.PAGES_AT_ONCE", 2, raising=False)
    monkeypatch.setattr(typeset, "_compile", counted)
    joined = made()
    assert max(held) == 2
    assert pdf.texts(joined) == pdf.texts(whole)
    difference = ImageChops.difference(
        *(pdf.picture(each, 2).reduce(20) for each in (joined, whole))
    )
    assert difference.getextrema()[1] < 30


def dots(count):
    circles = "".join(f'<circle cx="{n % 97}" cy="{n * 7 % 101}" r="1"/>' for n in range(count))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">{circles}</svg>'.encode()


def test_a_drawn_background_is_stored_once_for_all_diplomas():
    def size(teams):
        designs = {"": DiplomaDesign(background=dots(2000))}
        return len(diplomas([Hall(teams=teams).state], {}, Words(), designs=designs).content)

    assert size(10) < 1.5 * size(1)
