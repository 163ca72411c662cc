import re
from itertools import product

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageOps

from contest.errors import BadInputError
from contest.events.setup import Desks, Problem
from contest.files import samples
from contest.games.sudoku2012.commands import SudokuRules
from contest.games.sudoku2012.printouts import CELL_MM
from contest.games.sudoku2012.score import Scoring
from contest.printouts import pack
from contest.printouts.order import Order
from contest.printouts.pack import Pack
from contest.referee.offline import OfflineReferee
from contest.store.credentials import current_keys
from tests.support import pdf
from tests.support.hall import Hall, sample_setup
from tests.support.pack import ADDRESS, codes, printed, state_of


@pytest.mark.parametrize("lang", ["en", "cs"])
def test_every_page_is_a4_and_keeps_the_longest_names_inside_its_margins(lang):
    names, room = ["W" * 200, "Žluťoučký kůň " * 14], "Ř" * 200
    setup = sample_setup("x" * 64, names, rooms=[room], rules=SudokuRules(sheets=1, hand=1))
    teams = (replace(setup.teams[0], number=999_999, school="Š" * 200), setup.teams[1])
    problems = [replace(p, answer="9" * 1000, text="slovo " * 666) for p in setup.problems[:2]]
    rooms = (replace(setup.rooms[0], checkers=setup.rooms[0].checkers[:2]),)
    state = state_of(setup, title="M" * 200, teams=teams, problems=tuple(problems), rooms=rooms)
    files = printed(state, lang=lang)
    for name, content in files.items():
        assert (name, pdf.sizes_mm(content)) == (name, {(210, 297)})
        assert (name, pdf.letters_off_the_page(content)) == (name, 0)
    kit = pdf.texts(files[f"room-{room[:40]}/kits.pdf"])[5:]
    assert (kit[1].count("W"), kit[-1].count("slovo")) == (200, 666)
    assert len(pdf.texts(files["rules.pdf"])) == 1


def test_names_and_problems_stay_text():
    setup = sample_setup(teams=pdf.AWKWARD_NAMES)
    markup = '#read("x") *bold* $a^2$ // note'
    problems = (replace(setup.problems[0], text=markup, answer="007"),)
    files = printed(state_of(setup, problems=problems), "cards", "slips", "answers")
    for name, card in zip(pdf.AWKWARD_NAMES, pdf.texts(files["cards.pdf"]), strict=True):
        assert name in card
        assert name in pdf.text(files["slips-start.pdf"])
    assert markup in pdf.text(files["slips-start.pdf"])
    assert f"1 007 {markup}" in pdf.text(files["answers.pdf"])


def test_large_type_breaks_no_ordinary_word():
    state = Hall(teams=["Nejneobhospodařovaní"]).state
    chiefs_card = pdf.texts(printed(state, "desks", lang="cs")["desks.pdf"])[0]
    assert chiefs_card.count("Hlavní organizátor") == 2
    assert "Nejneobhospodařovaní" in pdf.text(printed(state, "cards")["cards.pdf"])


def test_each_desk_card_scans_to_its_own_link():
    state = Hall(desks=Desks(checkers=2, swappers=0)).state
    cards, keys = printed(state, "desks")["desks.pdf"], current_keys(b"secret", state)
    assert pdf.qr_codes(cards) == [
        [f"{ADDRESS}/c/sample/chief#{keys['chief']}"],
        *([f"{ADDRESS}/c/sample/desk#{keys[d]}"] for d in ("checker-1", "checker-2", "drawer-1")),
    ]
    assert "Problems 2, 4, 6, 8, 10, 12" in pdf.texts(cards)[2]


@pytest.mark.parametrize(
    ("address", "warns"),
    [
        ("127.0.0.1:8000", True),
        ("http://LOCALHOST/", True),
        ("[::1]", True),
        ("0.0.0.0:80", True),
        ("10.0.0.7:8000", False),
        ("https://maso.example/hall/", False),
    ],
)
def test_an_address_that_no_phone_reaches_gets_a_warning(hall, address, warns):
    planned = Pack(
        hall.state, Order("pack", pages=("desks",), address=address), current_keys(b"", hall.state)
    )
    assert any("loopback" in str(warning) for warning in planned.warnings) == warns


@pytest.mark.parametrize("address", ["", "ftp://a", "a b", "a:99999", "http://a/#x", "[1]", "u@a"])
def test_what_is_no_address_is_refused(hall, address):
    with pytest.raises(BadInputError, match="is not an address"):
        Pack(hall.state, Order("pack", address=address), {"chief": "key"})


def first_square(piece):
    """The middle of the first square that is cut out, without its frame and its label."""
    state = state_of(sample_setup(teams=1), problems=(Problem(number=1, piece=piece),))
    page = pdf.picture(printed(state, "pieces")["pieces.pdf"], dpi=254)
    return ImageOps.invert(page.convert("L").crop((130, 310, 180, 400)))


def test_a_turned_six_is_not_a_nine():
    def bar_rows(square):
        rows = [square.crop((0, y, square.width, y + 1)) for y in range(square.height)]
        return [y for y, row in enumerate(rows) if row.crop((6, 0, 44, 1)).getextrema()[0] > 200]

    six, nine, eight = map(first_square, ("6123", "9123", "8123"))
    assert max(bar_rows(six)) == max(bar_rows(nine)) > 75
    assert not [y for y in bar_rows(eight) + bar_rows(six.rotate(180)) if y > 75]
    assert ImageChops.difference(six.rotate(180), nine).getbbox()


def test_pieces_are_cut_at_the_scale_of_the_sheet():
    state = state_of(sample_setup(teams=1), problems=(Problem(number=1, piece="1234"),))
    files = printed(state, "pieces", "sheets")

    def ink_mm(name, box):
        page = ImageOps.invert(pdf.picture(files[name], dpi=254).convert("L"))
        left, _, right, _ = page.crop(box).getbbox()
        return (right - left) / 10

    piece, sheet = (
        ink_mm("pieces.pdf", (0, 290, 2100, 420)),
        ink_mm("sheets.pdf", (245, 500, 1300, 600)),
    )
    assert (round((piece - 0.5) / 4, 1), round((sheet - 0.8) / 9, 1)) == (CELL_MM, CELL_MM)


def test_many_problems_go_on_over_pages_and_none_is_lost():
    state = OfflineReferee(samples.sample_setup(teams=1, problems=120)).state
    files = printed(state, "cards", "pieces")
    assert len(pdf.texts(files["cards.pdf"])) == 3
    assert pdf.text(files["cards.pdf"]).count("Checker 1") == 120
    assert all(f" {n}." in pdf.text(files["pieces.pdf"]) for n in range(1, 121))


def test_sheets_are_numbered_for_each_team():
    state = Hall(teams=["Alfa", "Beta", "Gama"], rules=SudokuRules(sheets=1)).state
    pages = pdf.texts(printed(state, "sheets")["sheets.pdf"])
    assert [(page.count("SHEET 1"), page.count("Spare")) for page in pages] == [(1, 1)] * 3
    assert "TEAM 2 Beta" in pages[1]


def test_the_pack_follows_changes_made_during_the_contest():
    hall = Hall(desks=Desks(checkers=2))
    hall.do("add_team", team=41, name="Latecomers")
    hall.do("withdraw_team", team=2, reason="Went home")
    hall.do("correct_answer", problem=3, answer="3/4", reason="A slip")
    hall.do("move_problems", problems=[3], desk="checker-2")
    files = printed(hall.state, "cards", "answers")
    assert [card.split("TEAM ")[1].split()[0] for card in pdf.texts(files["cards.pdf"])] == [
        "1",
        "3",
        "41",
    ]
    first, second, whole = pdf.texts(files["answers.pdf"])
    assert ["3 3/4" in page for page in (first, second, whole)] == [False, True, True]
    assert "answer-2" not in first
    own = [name.partition("-team-41")[0] for name in printed(hall.state, teams=(41,))]
    assert own == ["kits", "sheets-spare", "slips-swapper-1"]
    with pytest.raises(BadInputError, match="no team 2, 7"):
        printed(hall.state, teams=(7, 2))
    (left_out,) = Pack(hall.state, Order("pack", pages=("cards",), teams=(1, 2, 3, 4))).warnings
    assert str(left_out).endswith("left out: 2, 4.")


def test_the_rules_have_this_contests_numbers():
    rules = SudokuRules(duration_ms=45 * 60_000, hand=3, give_ups=1, draws_per_turn=5)
    state = Hall(rules=rules, scoring=Scoring(unit=50, diagonal=77, ties="problems")).state
    english, czech = (
        pdf.text(printed(state, "rules", lang=lang)["rules.pdf"]) for lang in ("en", "cs")
    )
    for words in ("45 minutes", "with 3 problems", "up 1 problem ", "5 pieces", "77", "424 points"):
        assert words in english
    for words in ("45 minut ", "3 příklady", "1 příklad vzdát", "5 tahů", "počet vyřešených"):
        assert words in czech


def test_a_kit_is_a_teams_whole_paper_in_its_rooms_folder():
    files = printed(Hall(teams=4, rooms=["M1", "Brno 2"], desks=Desks(checkers=2)).state)
    in_a_room = ["kits", "sheets-spare", "slips-swapper-1", "answers", "desks", "tallies", "door"]
    assert list(files) == [
        *("answers.pdf", "desks.pdf", "rules.pdf", "entrance.pdf", "volunteers.pdf"),
        *(f"room-{room}/{name}.pdf" for room in ("M1", "Brno-2") for name in in_a_room),
        "00-guide.pdf",
    ]
    pages = pdf.texts(files["room-Brno-2/kits.pdf"])
    kinds = ["The rules", "Team card", "Pieces to cut out", "SHEET 2", "SHEET 4", "PROBLEM 7"]
    for page, (team, kind) in zip(pages, product((2, 4), kinds), strict=True):
        assert (kind in page, f"Team {team}" in page) == (True, True)
    assert "Take your team card to your drawer" in pages[0]
    assert "minutes with no draw" not in pages[0]
    assert (pages[1].count("drawn"), pages[1].count("Checker 2")) == (12 + 1, 6)
    assert "Given up:" in pages[1]
    assert "Brno 2, swapper 1, drawer 1" in pages[1]
    assert "Brno 2, checker 2" in pages[5]
    assert "Brno 2, drawer 1" in pdf.texts(files["room-Brno-2/tallies.pdf"])[-1]
    guide = pdf.text(files.pop("00-guide.pdf"))
    assert f"Print {sum(len(pdf.texts(each)) for each in files.values())} pages" in guide
    assert re.search(r"Carry to Brno 2 room-Brno-2/ .* kits.pdf 12 One kit", guide)


def test_rooms_get_folders_that_any_file_system_takes():
    state = Hall(rooms=["../a", "..\\A", "*"]).state
    assert list(printed(state, "tallies")) == [f"room-{n}/tallies.pdf" for n in ("a", "A-2", "")]
    assert list(printed(state, "tallies", rooms=("*",))) == ["room-/tallies.pdf"]
    with pytest.raises(BadInputError, match=r"no room 'M9'\. The rooms are"):
        printed(state, rooms=("M9",))


def test_a_rooms_cards_are_its_leads_and_its_desks():
    state = Hall(rooms=["M1", "Brno 2"], desks=Desks(swappers=0)).state
    files, keys = printed(state, "desks"), current_keys(b"secret", state)
    cards, base = files["room-Brno-2/desks.pdf"], f"{ADDRESS}/c/sample"
    assert pdf.qr_codes(files["desks.pdf"]) == [[f"{base}/chief#{keys['chief']}"]]
    assert pdf.qr_codes(cards) == [
        [f"{base}/desk#{keys['lead-2']}"],
        *([f"{base}/desk#{keys[desk]}"] for desk in ("checker-2", "drawer-2")),
    ]
    lead, checker, drawer = pdf.texts(cards)
    assert "hall?room=Brno%202" in lead.replace(" ", "")
    assert "Brno 2, checker 1" in checker
    assert "The team brings its card" in drawer


@pytest.mark.parametrize(
    ("address", "said"),
    [
        (ADDRESS, [True, True, False]),
        ("https://192.168.1.10", [True, True, True]),
        ("https://maso.example", [False, False, False]),
    ],
)
def test_a_card_speaks_of_the_wifi_only_for_a_local_address(hall, address, said):
    card = pdf.texts(printed(hall.state, "desks", address=address)["desks.pdf"])[1]
    assert [words in card for words in ("Join the hall", "no internet", "not private")] == said
    assert f"{address}/c/sample/desk#" in card


def test_a_pack_made_in_practice_says_so_on_every_page_and_has_the_same_keys():
    hall = Hall(teams=1, started=False)
    before = printed(hall.state, "desks")["desks.pdf"]
    hall.do("start_practice")
    files = printed(hall.state)
    pages = [page for content in files.values() for page in pdf.texts(content)]
    assert [page.count("PRINTED DURING PRACTICE") for page in pages] == [1] * len(pages)
    assert "PRACTICE" not in pdf.text(before)
    assert pdf.qr_codes(files["desks.pdf"]) == pdf.qr_codes(before)


def test_a_voided_problem_is_marked_and_left_out_of_the_boxes():
    hall = Hall(teams=1)
    hall.do("void_problem", problem=2, reason="Two answers")
    hall.do("void_problem", problem=9, reason="No answer", award=True)
    files = printed(hall.state, "cards", "slips", "answers", "rules")
    assert pdf.qr_codes(files["slips-swapper-1.pdf"]) == [codes((1, 8), (1, 10), (1, 11), (1, 12))]
    assert pdf.text(files["slips-start.pdf"]).count("VOIDED") == 1
    assert pdf.text(files["cards.pdf"]).count("voided") == 2
    assert "answer-9 VOIDED, COUNTS FOR ALL" in pdf.text(files["answers.pdf"])
    assert "10 problems" in pdf.text(files["rules.pdf"])


@pytest.mark.parametrize("lang", ["en", "cs"])
def test_with_no_game_no_page_mentions_one(lang):
    state = Hall(teams=1, game="none").state
    paper = " ".join(pdf.text(content) for content in printed(state, lang=lang).values())
    assert not pdf.GAME_WORDS.findall(paper)
    assert paper.count({"en": "1 point", "cs": "1 bod"}[lang]) == 12
    with pytest.raises(BadInputError, match="game has no sheets"):
        printed(state, "sheets")


def test_a_long_stack_is_split_into_files_between_two_kits(hall, monkeypatch):
    monkeypatch.setattr(pack, "FILE_PAGES", 13)
    files = printed(hall.state, "kits")
    assert {name: len(pdf.texts(content)) for name, content in files.items()} == {
        "kits-part-1.pdf": 12,
        "kits-part-2.pdf": 6,
        "sheets-spare.pdf": 2,
    }


def test_an_enormous_pack_is_refused_before_anything_is_typeset():
    state = OfflineReferee(samples.sample_setup(teams=2000, problems=600)).state
    with pytest.raises(BadInputError, match="Print some teams at a time"):
        Pack(state, Order("pack"))
