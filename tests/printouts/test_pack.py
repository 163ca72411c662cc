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
from contest.printouts.pack import Pack, slips
from contest.printouts.pack.codes import slip_code
from contest.referee.offline import OfflineReferee
from contest.store.credentials import current_keys
from tests.support import pdf
from tests.support.hall import Hall, sample_setup

ADDRESS = "http://192.168.1.10:8000"


def printed(state, *pages, **order):
    order = Order("pack", pages=pages, **{"address": ADDRESS} | order)
    return {each.name: each.content for each in Pack(state, order, current_keys(b"secret", state))}


def state_of(setup, **changes):
    return OfflineReferee(replace(setup, **changes)).state


def codes(*pairs):
    return [slip_code(team, problem) for team, problem in pairs]


@pytest.mark.parametrize("lang", ["en", "cs"])
def test_every_page_is_a4_and_keeps_the_longest_names_inside_its_margins(lang):
    setup = sample_setup("x" * 64, ["W" * 200, "Žluťoučký kůň " * 14], rules=SudokuRules(sheets=1))
    teams = (replace(setup.teams[0], number=999_999, school="Š" * 200), setup.teams[1])
    problems = [replace(p, answer="9" * 1000, text="slovo " * 666) for p in setup.problems[:2]]
    state = state_of(setup, title="M" * 200, teams=teams, problems=tuple(problems))
    files = printed(state, lang=lang)
    kinds = "cards pieces sheets sheets-spare slips-start answers desks rules tallies"
    assert list(files) == [f"{kind}.pdf" for kind in kinds.split()]
    for name, content in files.items():
        assert (name, pdf.sizes_mm(content)) == (name, {(210, 297)})
        assert (name, pdf.letters_off_the_page(content)) == (name, 0)
    assert pdf.text(files["cards.pdf"]).count("W") == 200
    assert pdf.texts(files["slips-start.pdf"])[0].count("slovo") == 666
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


def test_slips_scan_in_the_order_of_each_swappers_box():
    files = printed(Hall(desks=Desks(swappers=2)).state, "slips")
    scanned = {name: pdf.qr_codes(content) for name, content in files.items()}
    assert scanned == {
        "slips-start.pdf": [codes(*((t, p) for t in (1, 2, 3) for p in range(1, 8)))],
        "slips-swapper-1.pdf": [codes(*((t, p) for t in (1, 3) for p in range(8, 13)))],
        "slips-swapper-2.pdf": [codes(*((2, p) for p in range(8, 13)))],
    }
    assert all(code in pdf.text(files["slips-start.pdf"]) for code in scanned["slips-start.pdf"][0])


def test_stacked_slips_come_out_of_a_guillotine_in_order(monkeypatch):
    monkeypatch.setattr(slips, "STACK_PAGES", 2)
    state = OfflineReferee(samples.sample_setup(teams=4, problems=7)).state
    first, second, last = pdf.qr_codes(printed(state, "slips", stacked=True)["slips-start.pdf"])
    gathered = [code for pile in zip(first, second, strict=True) for code in pile] + last
    assert gathered == codes(*((t, p) for t in range(1, 5) for p in range(1, 8)))


def test_a_slip_code_catches_a_wrong_digit_and_swapped_neighbours():
    assert (slip_code(0, 572), slip_code(1234, 5)[:-1]) == ("0005724", "1234005")
    code = slip_code(127, 38)
    wrong = {code[:n] + digit + code[n + 1 :] for n in range(7) for digit in "0123456789"}
    wrong |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(6)}
    assert [typed for typed in wrong if slip_code(int(typed[:3]), int(typed[3:6])) == typed] == [
        code
    ]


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
    planned = Pack(hall.state, Order("pack", address=address), {"chief": "key"})
    assert any("loopback" in warning for warning in planned.warnings) == warns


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
    assert own == ["cards", "pieces", "sheets", "sheets-spare", "slips-start", "slips-swapper-1"]
    with pytest.raises(BadInputError, match="no team 2, 7"):
        printed(hall.state, teams=(7, 2))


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


def test_a_long_stack_is_split_into_files(hall, monkeypatch):
    monkeypatch.setattr(pack, "VOLUME_PAGES", 2)
    files = printed(hall.state, "cards")
    assert {name: len(pdf.texts(content)) for name, content in files.items()} == {
        "cards-part-1.pdf": 2,
        "cards-part-2.pdf": 1,
    }


def test_an_enormous_pack_is_refused_before_anything_is_typeset():
    state = OfflineReferee(samples.sample_setup(teams=1000, problems=600)).state
    with pytest.raises(BadInputError, match="Print some teams at a time"):
        Pack(state, Order("pack"))
