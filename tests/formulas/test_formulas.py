import pytest

from contest.formulas import check_text, looks_like_latex, parse_text, rich_text
from contest.formulas.answers import alternatives, as_typed
from contest.formulas.macros import expand_macros, read_macros
from contest.formulas.tree import Node
from contest.words import Words
from tests.support.files import cause_of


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
        (r"Find $x + 1 now", r'the formula near "Find $x + 1 now" does not close with $'),
        (r"$$x$", "does not close with $$"),
        (r"$\frac{1}{$", r'near "$\frac{1}{$", a } is missing'),
        (r"$\frac{1}$", r"\frac lacks an argument"),
        (r"$x^$", "^ lacks an argument"),
        (r"$x^2^3$", "two of ^"),
        (r"$x}$", "} is out of place"),
        (r"$a & b$", "& is out of place"),
        (r"$\left( x$", r"a \right is missing"),
        (r"$\input{secret}$", r"the command \input is unknown"),
        (r"$\text{\alpha}$", r"\alpha belongs in a formula"),
        (r"$\begin{tikzpicture}\end{tikzpicture}$", "the environment tikzpicture"),
        (r"$\begin{cases}1\end{matrix}$", r"a \end{cases} is missing"),
        pytest.param(ragged(1300), "more than 1,000 cells", id="one large matrix"),
        pytest.param(ragged(20) * 3, "more than 1,000 cells", id="many small matrices"),
        (r"Viz \includegraphics{a}", r"the command \includegraphics is unknown"),
        (r"Je \frac12 dost?", r"\frac belongs in a formula"),
        (r"\emph{a", "a } is missing"),
        ("a} b", "} is out of place"),
        (r"\begin{itemize} a \item b\end{itemize}", r"a \item is missing"),
        (r"\begin{enumerate}[start=3]\item b\end{enumerate}", "[start=3] are not understood"),
        (r"\begin{tabular}{r@{,}l}1&5\end{tabular}", 'the columns "r@{,}l"'),
        (r"${1 \over 2 \over 3}$", r"\over is out of place"),
        pytest.param(r"\emph" * 700, "nested more than 12 deep", id="deep prose"),
        pytest.param(r"$\text{" * 600, "nested more than 12 deep", id="deep prose in formulas"),
        ("$ $", "is empty"),
        ("$" + "{" * 1000 + "$", "nested more than 12 deep"),
    ],
)
def test_a_faulty_formula_is_named_with_its_cause_and_shown_as_written(written, cause):
    assert cause in cause_of(parse_text, written)
    assert rich_text(written, "latex") == [Node("prose", written)]


def test_latex_that_would_be_printed_raw_is_noticed():
    assert all(map(looks_like_latex, [r"$\frac{3}{4}$", "Find $x$.", r"2\cdot 3", r"\(a\)"]))
    assert not any(map(looks_like_latex, ["$5 and $6", "5$ or 6$", r"A \ B", r"C:\tests", "3/4"]))


@pytest.mark.parametrize(
    ("answer", "parts"),
    [
        ("3/4 nebo 0,75", ["3/4", "0,75"]),
        (r"$\frac34$, or $0.75$ OR 75 %", [r"$\frac34$", "$0.75$", "75 %"]),
        (r"$1 \text{ or } 2$", [r"$1 \text{ or } 2$"]),
        (r"\[1 \text{ nebo } 2\]~nebo~\emph{a or b}", [r"\[1 \text{ nebo } 2\]", r"\emph{a or b}"]),
        (r"$\$1 \text{ or } 2$ or \$3", [r"$\$1 \text{ or } 2$", r"\$3"]),
        ("2; 3, colour", ["2; 3, colour"]),
        ("", []),
        (None, []),
    ],
)
def test_an_answer_splits_into_its_alternatives(answer, parts):
    assert alternatives(answer) == parts


def outline(nodes):
    """Prose as it is, and all else as `kind(…)`."""
    leaves = ("prose", "number", "operator", "variable", "upright", "text")
    return "".join(
        node.text
        if node.kind in leaves
        else outline(node.parts)
        if node.kind in ("row", "inline")
        else f"{node.text if node.kind == 'cell' else node.kind}({outline(node.parts)})"
        for node in nodes
    )


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"o~3, 10--19 --- ``a'' ,,b`` \uv{c}", "o\xa03, 10–19 — “a” „b“ „c“"),
        (r"12\,cm, 25\,\%, 1{,}5 \dots{} \v{c}\'\i", "12\u202fcm, 25\u202f%, 1,5 … čí"),
        ("50 % & #1_a\nb\n\nc\\\\\nd \\\\ e", "50 % & #1_a\nb\n\nc\nd \ne"),
        ("a\n\n\\smallskip\\noindent\nb\\par c", "a\n\nb\nc"),
        (r"\emph{a $x$} {\bf b\/} c \it{d} e", "italic(a x) bold(b) c italic(d e)"),
        ("a\n$$x$$\n$$y$$ b", "adisplay(x)display(y)b"),
        ("a\n\\begin{itemize}\n\\item b\n\\item[c)] d\n\\end{itemize}\ne", "aitem(•b)item(c)d)e"),
        (r"\begin{enumerate}[(i)]\item a\item b\end{enumerate}", "item((i)a)item((ii)b)"),
        (r"\begin{enumerate}[label=\Alph*.]\item a\end{enumerate}", "item(A.a)"),
        (
            r"\begin{enumerate}\item\begin{enumerate}\item a\end{enumerate}\end{enumerate}",
            "item(1.item((a)a))",
        ),
        ("\\item{a)} b\n\\item{b)} c\n\nd", "item(a)b)item(b)c)d"),
        (
            r"\begin{tabular}{l|r} a & $1$ \\ \hline \end{tabular}",
            "tabular(left right bottom(a)right left bottom(1))",
        ),
        (
            r"$\begin{array}{rr} +&7 \\ \cline{2-2} &8 \end{array}$",
            "table(right(+)right bottom(7)right()right top(8))",
        ),
        (
            r"$$\eqalign{x&=1\cr}$$ \begin{align*}y&=2\end{align*}",
            "display(table(right(x)left(=1)))display(table(right(y)left(=2)))",
        ),
        (
            r"${1 \over 2} + \boxed{?} \text{ a $x$ \textbf{b}}$",
            "fraction(12)+boxed(?) a x bold(b)",
        ),
    ],
)
def test_prose_is_read_as_its_author_meant(written, shown):
    assert outline(parse_text(written)) == shown
    assert check_text(written) == []


@pytest.mark.parametrize(
    ("formula", "numbers", "warning"),
    [
        ("0,75 + 1", ["0,75", "1"], None),
        ("(1{,}5)", ["1,5"], None),
        ("[1,5; 2]", ["1,5", "2"], None),
        (r"4,\!250,\!000", ["4,250,000"], None),
        ("2,7,11", ["2", "7", "11"], None),
        (r"0,1,\dots", ["0", "1"], None),
        ("(x,1,2)", ["1", "2"], None),
        ("A = (2,5)", ["2", "5"], "Write 2{,}5 for a number, or 2, 5 for a list"),
        ("(x-1,17)", ["1", "17"], "printed as a list"),
        (r"\{1,2\}", ["1", "2"], "printed as a list"),
        (r"3 \cdot (x - 1,5)", ["3", "1,5"], "printed as one number"),
        ("1,000,000", ["1,000,000"], "printed as one number"),
    ],
)
def test_a_comma_that_could_mean_either_gets_a_warning(formula, numbers, warning):
    (tree,) = parse_text(f"${formula}$")[0].parts
    assert [node.text for node in tree.parts or [tree] if node.kind == "number"] == numbers
    said = [Words().cause(each) for each in check_text(f"${formula}$")]
    assert [warning in each for each in said] == [True] * bool(warning)


@pytest.mark.parametrize("text", ["množina {1, 2}", "ABC ~ KLM", r"A \ B", "a\n% poznámka"])
def test_what_latex_would_hide_but_may_be_meant_is_printed_with_a_warning(text):
    assert parse_text(text) == [Node("prose", text)]
    assert [each.key for each in check_text(text)] == ["formulaFault.asWritten"]


def test_two_prices_that_make_a_formula_get_a_warning():
    assert [each.key for each in check_text("from $5 to $6")] == ["formulaFault.dollars"]


def test_what_no_slip_could_show_legibly_is_refused():
    terms = "+".join(map(str, range(100, 150)))
    assert check_text(f"${terms}$") == []
    assert "150 signs wide" in cause_of(check_text, rf"$\frac{{{terms}}}{{2}}$")
    assert "80 lines" in cause_of(check_text, r"$\begin{matrix}" + r"1\\" * 90 + r"\end{matrix}$")


def test_a_stored_text_with_unknown_prose_keeps_its_formulas():
    assert outline(rich_text(r"\foo{a} $\frac12$ \$", "latex")) == r"\foo{a} fraction(12) $"


def test_macros_take_arguments_and_use_one_another():
    macros = read_macros(r"""
        \usepackage[czech]{babel}
        \def\cm{\,\mathrm{cm}}  % 100 %
        \newcommand*\krat[2]{#1\cdot#2\cm}
        \DeclareMathOperator{\nsd}{NSD}
        \def\loop{\loop} \def\grow{aa\grow\grow}
    """)
    expanded = expand_macros(r"$\krat{2}x \nsd \cmx$ \\cm", macros, 99)
    assert expanded == r"$2\cdot x\,\mathrm{cm} \operatorname{NSD} \cmx$ \\cm"
    for endless in (r"\loop", r"\grow"):
        assert "calls itself" in cause_of(expand_macros, endless, macros, 99)
    assert "lacks an argument" in cause_of(expand_macros, r"$\krat2$", macros, 99)
    for source in (r"\newcommand{\a}[1][x]{#1}", r"\def\a{#1}", r"\def\a#1.{}", r"\let\a\b"):
        assert "not a simple macro" in cause_of(read_macros, source)
