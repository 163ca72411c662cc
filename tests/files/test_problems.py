"""Points, formulas, and the PDFs and pictures that a contest file names."""

import io
from hashlib import sha256

import pytest
from PIL import Image

from contest.attachments.diplomas import DiplomaDesign
from contest.attachments.limits import MAX_PDF_BYTES
from contest.files.sample_statements import sample_statements
from contest.files.samples import sample_setup
from tests.support.files import read, refusal
from tests.support.pdf import made

NO_GAME = 'game = "none"\n'
LATEX = 'formulas = "latex"\n'


def statements(pages):
    return sample_statements(sample_setup(problems=pages, formulas=True))


def test_with_no_game_problems_have_points_and_teams_no_drawers(tmp_path):
    problems = "Úloha\n\nÚloha;Body;Výsledek\n1;3;a\n2;;b\nCelkem;4;\n"
    setup = read(tmp_path, problems=problems, settings=NO_GAME).setup
    assert [(problem.points, problem.piece) for problem in setup.problems] == [(3, ""), (1, "")]
    assert (setup.game, setup.desks.drawers, setup.teams[0].drawer) == ("none", 0, None)


def test_another_games_settings_are_passed_over_with_a_warning(tmp_path):
    settings = NO_GAME + 'desks.drawers = 2\nscoring = {unit = 1, ties = "problems"}'
    files = read(tmp_path, settings=settings)
    assert (files.setup.scoring.ties, files.setup.desks.drawers) == ("problems", 0)
    assert ["is not read" in warning for warning in files.warnings] == [True, True]


@pytest.mark.parametrize(
    ("problems", "settings", "message"),
    [
        ("number;points\n1;1,5\n", NO_GAME, 'row 2: the points "1,5" are not a whole number'),
        ("number;points\n1;2\n", "", 'With game = "none", none are needed'),
        ("number\n1\n", 'game = "chess"', '"sudoku-2012"'),
        ("number;text\n1;Kolik je $1 + 1?\n", NO_GAME + LATEX, "row 2, text: the formula"),
        ("number;answer\n1;$\\foo{1}$\n", NO_GAME + LATEX, "row 2, answer: near"),
        ("number\n1\n", NO_GAME + 'macros = "m.tex"', 'macros need formulas = "latex"'),
        ("number\n1\n", NO_GAME + LATEX + 'macros = "m.tex"', "there is no file m.tex"),
    ],
)
def test_a_faulty_problem_is_refused_with_its_place(tmp_path, problems, settings, message):
    assert message in refusal(tmp_path, problems=problems, settings=settings)


def test_latex_without_the_setting_is_one_warning(tmp_path):
    problems = "number;text\n1;$\\frac{3}{4}$\n2;$x^2$\n3;It costs $5 or $6\n"
    (warning,) = read(tmp_path, problems=problems, settings=NO_GAME + "rules.hand = 1").warnings
    assert "problems.csv, rows 2-3: this looks like LaTeX" in warning


def test_the_set_up_holds_the_hashes_of_what_is_kept_outside_the_log(tmp_path):
    (tmp_path / "z.pdf").write_bytes(pdf := statements(8))
    Image.new("RGB", (9, 9)).save(logo := io.BytesIO(), "PNG")
    (tmp_path / "logo.png").write_bytes(logo.getvalue())
    settings = 'statements = "z.pdf"\n[diplomas]\nlogo = "logo.png"\ndate = 2026-12-07\n'
    files = read(tmp_path, settings=settings + 'signatories = "Ředitelka"')
    assert (files.pdfs["statements"], files.warnings) == (pdf, [])
    assert DiplomaDesign.decode(files.pdfs["diplomas"]) == DiplomaDesign(
        logo=logo.getvalue(), date="2026-12-07", signatories=("Ředitelka",)
    )
    hashes = [sha256(files.pdfs[name]).hexdigest() for name in ("statements", "diplomas")]
    assert [files.setup.statements, files.setup.diplomas, files.setup.solutions] == [*hashes, None]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('statements = "z.pdf"', 'line 5, statements = "z.pdf": it has 3 pages, and needs one'),
        ('solutions = "teams.csv"', 'solutions = "teams.csv": it is not a PDF'),
        ('solutions = "absent.pdf"', "there is no file absent.pdf"),
        ('statements = "huge.pdf"', "huge.pdf: the file is larger than the limit of 20 MB"),
        ('diplomas.logo = "teams.csv"', 'line 5, diplomas.logo = "teams.csv": it is not a picture'),
        ('diplomas.signatories = ["a", "b", "c", "d"]', "space for 3 signatories"),
        ('diplomas.each_pupil = "yes"', "it must be true or false"),
    ],
)
def test_a_faulty_pdf_or_picture_is_refused_with_its_key(tmp_path, settings, message):
    (tmp_path / "z.pdf").write_bytes(statements(3))
    with (tmp_path / "huge.pdf").open("wb") as huge:
        huge.truncate(MAX_PDF_BYTES + 1)
    assert message in refusal(tmp_path, settings=settings)


def test_the_organisers_macros_are_written_out_so_that_the_log_needs_no_file(tmp_path):
    (macros := tmp_path / "m.tex").write_text("% Ours\n\\newcommand{\\zl}[1]{\\frac{1}{#1}}\n")
    files = {
        "problems": "number;text\n1;$\\zl{3}$\n",
        "settings": NO_GAME + LATEX + 'macros = "m.tex"',
    }
    found = read(tmp_path, **files)
    assert (found.setup.problems[0].text, found.paths[-1]) == (r"$\frac{1}{3}$", macros)
    macros.write_text("% Ours\n\n\\def\\zl{}\n\\input{more}\n")
    assert "m.tex, line 4: " in refusal(tmp_path, **files)


@pytest.mark.parametrize("formulas", ["", LATEX])
def test_latex_that_no_slip_prints_is_not_judged(tmp_path, formulas):
    (tmp_path / "z.pdf").write_bytes(made("One", ""))
    problems = "number;text\n1;\\includegraphics{a}\n2;$(2,5)$\n"
    settings = NO_GAME + formulas + 'statements = "z.pdf"\nrules.hand = 1'
    blank, latex = read(tmp_path, problems=problems, settings=settings).warnings
    assert "nothing on page 2" in blank
    assert "problems.csv, row 3" in latex
