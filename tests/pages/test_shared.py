"""The modules that all pages share, run in the browser."""

import pytest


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


def test_rendering_again_keeps_the_focus_and_what_was_typed(run):
    body = """const root = document.body.appendChild(document.createElement("div"));
        m.render(root, m.h("input.name"), m.h("p", "one"));
        const input = root.firstChild;
        input.focus();
        input.value = "typed";
        m.render(root, m.h("h1", "<b>new</b>"), m.h("input.name"), m.h("p", "two"));
        return [document.activeElement === input, input.value, root.textContent]"""
    assert run("shared/dom", body) == [True, "typed", "<b>new</b>two"]
