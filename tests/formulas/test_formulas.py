import pytest

from contest.errors import BadInputError
from contest.formulas import looks_like_latex, parse_text, rich_text
from contest.formulas.answers import alternatives, as_typed
from contest.formulas.tree import Node


def ragged(side):
    return r"$\begin{matrix}" + "&" * (side - 1) + r"\\" * (side - 1) + r"1\end{matrix}$"


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        (r"$\frac{3}{4}$", "3/4"),
        (r"$1\frac12$", "1 1/2"),
        (r"$\dfrac{x+1}{\sqrt2}$", "(x+1)/√2"),
        (r"$2^{10}$ cm", "2^10 cm"),
        (r"$\left(\frac12\right)^{n-1}$", "(1/2)^(n-1)"),
        (r"$0{,}75$ \(0,\overline{3}\)", "0,75 0,(3)"),
        (r"$|\angle ABC| = 30^\circ$", "|∠ABC|=30°"),
        (r"$5\,\mathrm{cm}^2$", "5 cm^2"),
        (r"$$x \not\in \mathbb{R}$$", "x∉ℝ"),
        (r"$25 % + 5\%$", "25%+5%"),
        (r"$a$$b$ cost \$5", "ab cost $5"),
        (r"\[\begin{cases} x & 1 \\ y \\ \end{cases}\]", "{x 1; y "),
    ],
)
def test_a_formula_reads_as_a_checker_would_type_it(written, typed):
    assert parse_text(written)
    assert as_typed(written, "latex") == typed.strip()
    assert as_typed(written, None) == written


def test_text_inside_a_formula_is_kept_letter_for_letter():
    (formula,) = parse_text(r"$\text{a #panic(1) <b> {x} 5\% \$}$")
    assert formula.parts == (Node("text", "a #panic(1) <b> x 5% $"),)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (r"Find $x + 1 now", r'the formula "$x + 1 now" does not close with $'),
        (r"$$x$", "does not close with $$"),
        (r"$\frac{1}{$", r'in the formula "$\frac{1}{$", a } is missing'),
        (r"$\frac{1}$", r"\frac lacks an argument"),
        (r"$x^$", "^ lacks an argument"),
        (r"$x^2^3$", "two of ^"),
        (r"$x}$", "} is out of place"),
        (r"$a & b$", "& is out of place"),
        (r"$\left( x$", r"a \right is missing"),
        (r"$\input{secret}$", r"the command \input is unknown"),
        (r"$\text{\alpha}$", r"\alpha cannot stand inside \text"),
        (r"$\begin{tikzpicture}\end{tikzpicture}$", "the environment tikzpicture"),
        (r"$\begin{cases}1\end{matrix}$", r"closed by another \end"),
        pytest.param(ragged(1300), "more than 1,000 cells", id="one large matrix"),
        pytest.param(ragged(20) * 3, "more than 1,000 cells", id="many small matrices"),
        ("$ $", "there is nothing"),
        ("$" + "{" * 1000 + "$", "nested more than 12 deep"),
    ],
)
def test_a_faulty_formula_is_named_with_its_cause_and_shown_as_written(written, cause):
    with pytest.raises(BadInputError) as refusal:
        parse_text(written)
    assert cause in str(refusal.value)
    assert rich_text(written, "latex") == [Node("prose", written)]


def test_latex_that_would_be_printed_raw_is_noticed():
    assert all(map(looks_like_latex, [r"$\frac{3}{4}$", "Find $x$.", r"2\cdot 3", r"\(a\)"]))
    assert not any(map(looks_like_latex, ["$5 and $6", "5$ or 6$", r"A \ B", r"C:\tests", "3/4"]))
    for text in (r"\textbf{Find} $x$", r"$1$, $2$ \dots", r"50\% of $x$", r"5\,cm"):
        assert looks_like_latex(text, "latex")
    assert not looks_like_latex(r"Find $\frac{x}{2}$", "latex")


@pytest.mark.parametrize(
    ("answer", "parts"),
    [
        ("3/4 nebo 0,75", ["3/4", "0,75"]),
        (r"$\frac34$, or $0.75$ OR 75 %", [r"$\frac34$", "$0.75$", "75 %"]),
        (r"$1 \text{ or } 2$", [r"$1 \text{ or } 2$"]),
        ("2; 3, colour", ["2; 3, colour"]),
        ("", []),
        (None, []),
    ],
)
def test_an_answer_splits_into_its_alternatives(answer, parts):
    assert alternatives(answer) == parts
