"""The modules that all pages share, run in the browser."""

import pytest

from contest.games.sudoku2012.sheet import placed
from tests.support.hall import PIECES


@pytest.fixture
def run(devices, server):
    """Runs a function's body with a shared module as `m`."""
    page = devices.open(f"{server.url}/c/none/desk", language="cs")

    def run(module, body, given=None):
        load = f"const m = await import('/static/{module}.js');"
        return page.evaluate(f"async (given) => {{ {load} {body} }}", given)

    return run


def test_the_pages_are_tested_outside_a_secure_context(run):
    assert run("shared/api", "return [isSecureContext, m.newId().length]") == [False, 20]


def test_a_page_places_a_piece_as_the_rules_do(run):
    cases = [[piece, rotation] for piece in PIECES for rotation in (0, 90, 180, 270)]
    found = run(
        "games/sudoku-2012/grid",
        """return given.map(([piece, rotation]) =>
            m.placed(piece, {rotation, row: 0, column: 8, joker: 3})
             .filter(([r, c]) => m.isInside(r, c)).map(([r, c, mark]) => [r, c, +mark]))""",
        cases,
    )
    assert found == [[list(s) for s in placed(*case, 0, 8, 3)] for case in cases]


def test_rendering_again_keeps_the_focus_and_what_was_typed(run):
    body = """const root = document.body.appendChild(document.createElement("div"));
        m.render(root, m.h("input.name"), m.h("p", "one"));
        const input = root.firstChild;
        input.focus();
        input.value = "typed";
        m.render(root, m.h("h1", "<b>new</b>"), m.h("input.name"), m.h("p", "two"));
        return [document.activeElement === input, input.value, root.textContent]"""
    assert run("shared/dom", body) == [True, "typed", "<b>new</b>two"]
