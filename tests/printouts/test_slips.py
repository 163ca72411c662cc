import pytest
import segno
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.setup import Desks
from contest.files import samples
from contest.formulas import parse_text, symbols
from contest.printouts.order import Order
from contest.printouts.pack import Pack, slips
from contest.printouts.pack.codes import slip_code, slip_qr
from tests.support import pdf
from tests.support.hall import Hall, sample_setup
from tests.support.pack import codes, printed, state_of
from tests.support.statements import LONG_TEXT, with_pdfs, with_texts


def scanned(content):
    return [code for page in pdf.qr_codes(content) for code in page]


def test_slips_scan_in_the_order_of_each_swappers_box_behind_each_teams_divider():
    files = printed(Hall(desks=Desks(swappers=2)).state, "slips")
    assert {name: pdf.qr_codes(content) for name, content in files.items()} == {
        "slips-start.pdf": [codes(*((t, p) for t in (1, 2, 3) for p in range(1, 8)))],
        "slips-swapper-1.pdf": [codes(*((t, p) for t in (1, 3) for p in range(8, 13)))],
        "slips-swapper-2.pdf": [codes(*((2, p) for p in range(8, 13)))],
    }
    _, first, second = pdf.text(files["slips-swapper-1.pdf"]).split("The slips of this team follow")
    assert all(code in first for code in codes((1, 8), (1, 12)))
    assert all(code in second for code in codes((3, 8), (3, 12)))


def test_stacked_slips_come_out_of_a_guillotine_in_order(monkeypatch):
    monkeypatch.setattr(slips, "GUILLOTINE_PAGES", 2)
    state = state_of(samples.sample_setup(teams=4, problems=7))
    first, second, last = pdf.qr_codes(printed(state, "slips", stacked=True)["slips-start.pdf"])
    gathered = [code for pile in zip(first, second, strict=True) for code in pile] + last
    assert gathered == codes(*((t, p) for t in range(1, 5) for p in range(1, 8)))


def test_a_slip_code_catches_a_wrong_digit_and_swapped_neighbours():
    assert (slip_code(0, 572), slip_code(1234, 5)[:-1]) == ("0005724", "1234005")
    code = slip_code(127, 38)
    wrong = {code[:n] + digit + code[n + 1 :] for n in range(7) for digit in "0123456789"}
    wrong |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(6)}
    assert [each for each in wrong if slip_code(int(each[:3]), int(each[3:6])) == each] == [code]


@given(st.integers(1, 999_999), st.integers(1, 999))
@settings(derandomize=True, deadline=None, database=None)
def test_a_slips_qr_code_is_the_one_that_segno_makes(team, problem):
    code = slip_code(team, problem)
    assert slip_qr(code) == list(segno.make_qr(code, error="h", mask=2).matrix)


def test_one_long_problem_enlarges_no_other_slip():
    setup = samples.sample_setup(teams=2, problems=27)
    short = printed(state_of(with_texts(setup)), "boxes")["slips-swapper-1.pdf"]
    state = state_of(with_texts(setup, p12=LONG_TEXT * 2))
    long = printed(state, "boxes")["slips-swapper-1.pdf"]
    assert [len(pdf.texts(each)) for each in (short, long)] == [5, 6]
    assert scanned(long) == codes(*((t, p) for t in (1, 2) for p in range(8, 28)))
    assert pdf.text(long).count("stádo") == 4 * LONG_TEXT.count("stádo")
    usual, _, large = printed(state, "boxes", stacked=True).values()
    assert scanned(large) == codes((1, 12), (2, 12))
    assert pdf.text(usual).count("On slips of another size: 8, 12, 16, 20, 24") == 2


def test_formulas_are_typeset_and_each_alternative_is_shown():
    setup = with_texts(sample_setup(teams=1), p2=r"$\text{a #panic(1) *b*} + \sqrt{x}$ \$5")
    files = printed(state_of(setup), "slips", "answers")
    for content in (files["slips-start.pdf"], files["answers.pdf"]):
        assert "a #panic(1) *b* + √𝑥 $5" in pdf.text(content).replace("√ ", "√")
        assert "\\" not in pdf.text(content)
    assert "3 4 or 0,75" in pdf.text(files["answers.pdf"])
    assert "0,75" not in pdf.text(files["slips-start.pdf"])


def test_a_formula_that_the_chief_mistyped_is_printed_as_written_with_a_warning():
    state = state_of(with_texts(sample_setup(teams=1), p3=r"Find $\frac{1}{$."))
    planned = Pack(state, Order("pack", pages=("slips",)))
    assert [str(each)[-4:] for each in planned.warnings] == [": 3."]
    assert r"Find $\frac{1}{$." in pdf.text(next(iter(planned)).content)


def is_a_formula(source):
    try:
        return bool(parse_text(f"${source}$"))
    except BadInputError:
        return False


def test_whatever_is_read_as_a_formula_is_typeset():
    tables = (symbols.VARIABLES, symbols.UPRIGHT, symbols.OPERATORS, symbols.FENCES)
    names = [name for table in (*tables, symbols.FUNCTIONS, symbols.SPACES_EM) for name in table]
    atoms = [
        "{}",
        "x",
        "12",
        "#",
        '"',
        "č",
        "\u0301",
        "(",
        r"\text{}",
        r"\,",
        r"\sum",
        r"\mathbb{N}",
    ]
    forms = [r"\frac@@", r"\binom@@", r"\sqrt[@]@", "@^@_@", "^@", r"\overline@", r"\underline@"]
    forms += [r"\left.@\right|", r"\left(@\right.", r"\operatorname{}@", r"\pmod@", r"1\mathbf@"]
    forms += [rf"\{name}@" for name in symbols.ACCENTS]
    forms += [rf"\begin{{{name}}}{{c}}@&@\\@\end{{{name}}}" for name in symbols.ENVIRONMENTS]
    sources = [f"\\{name} " for name in names]
    sources += [form.replace("@", f"{{{atom}}}") for form in forms for atom in atoms]
    sources.append(r"\left(1+" * 11 + "2" + r"+1\right)^2" * 11)
    assert [source for source in sources if not is_a_formula(source)] == []
    texts = [" ".join(f"${source}$" for source in sources[n::12]) for n in range(12)]
    setup = sample_setup(teams=1, formulas="latex")
    problems = tuple(replace(p, text=text) for p, text in zip(setup.problems, texts, strict=True))
    (answers,) = Pack(state_of(setup, problems=problems), Order("pack", pages=("answers",)))
    assert answers.warnings == ()
    assert "\\" not in pdf.text(answers.content)


@pytest.mark.parametrize("stacked", [False, True])
def test_the_organisers_own_pages_go_on_the_slips_as_vectors_and_stay_legible(stacked):
    setup, own = with_pdfs(sample_setup(teams=1), figures={2: 20, 9: 70})
    files = printed(state_of(setup), "slips", files=own, stacked=stacked)
    paper = " ".join(map(pdf.text, files.values()))
    assert [paper.count(f"Statement {n}.") for n in range(1, 13)] == [1] * 12
    assert "Solution" not in paper
    assert sorted(code for each in files.values() for code in scanned(each)) == codes(
        *((1, problem) for problem in range(1, 13))
    )
    assert sum(len(pdf.texts(each)) for each in files.values()) <= (5 if stacked else 4)
    for content in files.values():
        assert b"/Subtype/Image" not in content.replace(b" ", b"")
        assert min(pdf.type_sizes(content, "Statement")) >= 8.5


def test_a_checkers_list_has_the_solutions_of_its_own_problems_alone():
    setup, own = with_pdfs(sample_setup(desks=Desks(checkers=2)))
    paper = pdf.text(printed(state_of(setup), "answers", files=own)["answers.pdf"])
    first = paper[: paper.index("Checker 2")]
    assert [n for n in range(1, 13) if f"Solution {n}." in first] == [1, 3, 5, 7, 9, 11]
    assert [paper.count(f"Solution {n}.") for n in range(1, 13)] == [2] * 12
