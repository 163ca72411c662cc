"""The pages' formatter, run in the browser."""

import pytest

from contest.words import PLACEHOLDER, Words, for_pages, languages

NUMBERS = [0, 1, 2, 3, 5, 12, 22, -1, -3, 113, 4101, 1234567]
STYLES = "{n:number} {n:signed} {n:ordinal}"


@pytest.fixture
def run(devices, server):
    page = devices.open(f"{server.url}/c/none/desk")
    load = """const m = await import("/static/shared/words.js");
        const catalogue = (await import("/static/shared/catalogue.js")).default;"""
    return lambda body, given: page.evaluate(f"async (given) => {{ {load} {body} }}", given)


def test_a_page_words_every_text_as_python_does(run, monkeypatch):
    body = """const [language, cases, styles] = given;
        catalogue[language].texts["shared.styles"] = styles;
        m.setLanguage(language);
        m.useGame("sudoku-2012");
        return cases.map(([section, name, values]) => m.words(section)(name, values));"""
    for language in languages():
        words = Words(language, "sudoku-2012")
        monkeypatch.setitem(words._texts, "shared.styles", STYLES)
        cases = [
            (*key.split(".", 1), {name: n for name, _, _ in PLACEHOLDER.findall(text)})
            for key in [*for_pages()[language]["texts"], "shared.styles"]
            if isinstance(text := words._texts[key], str)
            for n in (NUMBERS if "|" in text or text == STYLES else [7])
        ]
        said = [words.say(f"{section}.{name}", **values) for section, name, values in cases]
        assert run(body, [language, cases, STYLES]) == said


def test_an_error_is_shown_in_the_catalogues_words_and_never_in_the_servers(run):
    message = "Expected `int` >= 1 - at `$.team`"
    errors = [{"code": code, "message": message} for code in ("malformed", "not_in_hand", "novel")]
    czech = Words("cs")
    assert run('m.setLanguage("cs"); return given.map(m.errorText)', errors) == [
        czech.say("error.malformed"),
        czech.say("refusal.not_in_hand"),
        czech.say("error.unknown", code="novel"),
    ]
