"""Problems as an organiser writes them: with formulas, or in a PDF of their own with figures."""

from hashlib import sha256

from msgspec.structs import replace

from tests.support import pdf

TEXTS = [
    r"Kolik je $\frac{3}{4} + \frac{1}{6}$? Výsledek zapište jako zlomek v základním tvaru.",
    r"V trojúhelníku $ABC$ je $|\angle BAC| = 30^\circ$ a $|AB| = 2\sqrt{3}$ cm. Určete $v_b$.",
    r"Najděte poslední číslici čísla $2^{10} \cdot 3^{2026}$.",
    r"Vyřešte soustavu $$\begin{cases} 2x + y = 7 \\ x - y = 0{,}5 \end{cases}$$ a zadejte $x$.",
]
LONG_TEXT = "Na louce se pase stádo koz a hus, a každé z nich má jiný počet nohou. " * 16
_TRIANGLE = "#polygon(stroke: 0.7pt, (0mm, {0}mm), (50mm, {0}mm), (18mm, 0mm))"


def with_texts(setup, **special):
    """Every problem gets a text with formulas, or the one that `special` has as `p<number>`."""
    problems = [
        replace(
            problem,
            text=special.get(f"p{problem.number}", TEXTS[(problem.number - 1) % len(TEXTS)]),
            answer=r"$\frac{3}{4}$ nebo 0,75" if problem.number == 1 else problem.answer,
        )
        for problem in setup.problems
    ]
    return replace(setup, problems=tuple(problems), formulas="latex")


def own_pdf(word, problems, figures=()):
    """Numbered A4 pages, as LaTeX would set them. `figures` have their heights in mm."""
    pages = [
        f"{word} {n}. Find $x$ if $display(x/{n} = sqrt(2))$. #lorem(30)\n\n"
        + (_TRIANGLE.format(figures[n]) if n in figures else "")
        for n in range(1, problems + 1)
    ]
    return pdf.made(*pages, setup='#set page(numbering: "1")')


def with_pdfs(setup, figures=()):
    """The set-up, and its statements and solutions by their hashes."""
    count = len(setup.problems)
    contents = own_pdf("Statement", count, figures), own_pdf("Solution", count)
    files = {sha256(content).hexdigest(): content for content in contents}
    statements, solutions = files
    return replace(setup, statements=statements, solutions=solutions), files
