"""shared/formulas.js, in the browser."""

import msgspec

from contest.formulas import parse_text
from tests.support.browser import PHONE

SHOW = """async (text) => {
    const { loadMathsFont, rich } = await import('/static/shared/formulas.js');
    await loadMathsFont();
    const line = document.body.appendChild(document.createElement('p'));
    line.append(...rich(text));
    const top = (element) => element.getBoundingClientRect().top;
    return {
        text: line.textContent,
        tags: [...new Set([...line.querySelectorAll('*')].map((each) => each.localName))],
        tops: [...line.querySelectorAll('mn')].map(top),
    };
}"""


def test_a_formula_is_typeset_and_text_in_or_around_it_stays_text(devices, server):
    page = devices.open(f"{server.url}/c/none/hall")
    written = r"<b>Find</b> $\frac{3}{4} \text{<img src=x onerror=alert(1)>}$"
    shown = page.evaluate(SHOW, msgspec.to_builtins(parse_text(written)))
    assert " ".join(shown["text"].split()) == "<b>Find</b> 34<img src=x onerror=alert(1)>"
    assert shown["tags"] == ["span", "math", "mfrac", "mn", "mtext"]
    numerator, denominator = shown["tops"]
    assert numerator < denominator - 10
    assert page.evaluate(SHOW, "$a$") == {"text": "$a$", "tags": [], "tops": []}


def test_a_long_formula_breaks_on_a_phone(devices, server):
    page = devices.open(f"{server.url}/c/none/hall", PHONE)
    written = "$" + " + ".join(map(str, range(100, 130))) + "$"
    tops = page.evaluate(SHOW, msgspec.to_builtins(parse_text(written)))["tops"]
    assert tops[-1] > tops[0] + 20
