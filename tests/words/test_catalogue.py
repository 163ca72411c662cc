import re
import shutil
import subprocess
import sys
from typing import get_args

import pytest

from contest.errors import BadInputError
from contest.events.commands import type_of
from contest.events.events import Vouch
from contest.rules.advice import Advice
from contest.rulings.plan import NoteKind
from contest.words import PLACEHOLDER, Words, languages, read_texts
from tests.support.games import CODES, HANDLERS
from tests.support.word_uses import (
    BUILT,
    PACKAGE,
    error_codes,
    is_used,
    keys_by_name,
    keys_spelt_out,
)

FOLDERS = [PACKAGE / "words", PACKAGE / "words/world", *sorted(PACKAGE.glob("games/*/words"))]
ERROR_SECTIONS = ("error.", "refusal.", "alarm.")
ALL_KEYS = {key for folder in FOLDERS for key in read_texts(folder / "en.toml")}


def blanks(text):
    if isinstance(text, list):
        return [blanks(each) for each in text]
    return {name for name, _, _ in PLACEHOLDER.findall(text)}


def sentences(folder, language):
    texts = read_texts(folder / f"{language}.toml")
    return {key: text for key, text in texts.items() if not key.startswith("language.")}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
@pytest.mark.parametrize("language", languages())
def test_every_language_has_the_same_keys_and_placeholders(folder, language):
    own, english = sentences(folder, language), sentences(folder, "en")
    assert {k: blanks(t) for k, t in own.items()} == {k: blanks(t) for k, t in english.items()}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
@pytest.mark.parametrize("language", languages())
def test_every_placeholder_is_well_formed_and_has_all_its_plural_forms(folder, language):
    forms_needed = len(Words(language).section("language")["plural_rules"]) + 1
    faulty = [
        key
        for key, text in sentences(folder, language).items()
        if "{" in PLACEHOLDER.sub("", str(text))
        or any(
            style not in ("", "number", "signed", "ordinal")
            or (forms and forms.count("|") + 1 != forms_needed)
            for _, style, forms in PLACEHOLDER.findall(str(text))
        )
    ]
    assert faulty == []


def test_no_key_is_unused():
    assert sorted(key for key in ALL_KEYS if not is_used(key)) == []
    assert sorted(BUILT - (ALL_KEYS - keys_by_name())) == []


def test_a_key_that_is_invented_from_the_catalogues_own_names_counts_as_unused():
    sections, _, names = map(set, zip(*(key.rpartition(".") for key in ALL_KEYS), strict=True))
    invented = {f"{section}.{name}" for section in sections for name in names} - ALL_KEYS - sections
    assert len(invented) > 100_000
    # A form may ask for any command and field.
    by_struct = ("chief.fields.", "chief.rulings.")
    assert sorted(key for key in invented if is_used(key) and not key.startswith(by_struct)) == []


def test_every_key_that_the_code_spells_out_exists():
    asked = set(keys_spelt_out())
    assert len(asked) > 300
    assert sorted(asked - ALL_KEYS) == []


def test_every_refusal_command_vouch_and_note_has_words():
    keys = [
        *(f"deed.{type_of(command)}" for command in HANDLERS),
        *(f"warning.{kind}" for kind in Advice),
        *(f"vouch.{vouch}" for vouch in Vouch),
        *(f"note.{kind}" for kind in get_args(NoteKind)),
    ]
    assert [key for key in keys if key not in ALL_KEYS] == []
    assert [c for c, game in CODES.items() if not Words("cs", game.name).has(f"refusal.{c}")] == []


def test_every_error_that_can_reach_a_page_has_words():
    worded = {key.partition(".")[2] for key in ALL_KEYS if key.startswith(ERROR_SECTIONS)}
    assert len(error_codes()) > 20
    assert sorted(error_codes() - worded) == []


def test_the_core_words_know_no_game():
    game = re.compile(r"\b(pieces?|(?<!answer )sheets?|drawers?|jokers?|sudoku)\b", re.IGNORECASE)
    core = sentences(FOLDERS[0], "en")
    for of_a_workbook in ("noun.sheet", "fault.sheets_alike", "fault.sheet_missing"):
        del core[of_a_workbook]
    assert [key for key, text in core.items() if game.search(PLACEHOLDER.sub("", str(text)))] == []


def test_a_game_overrides_a_core_sentence_only_in_that_game():
    assert "draw" in Words("en", "sudoku-2012").say("refusal.not_overrulable")
    assert "draw" not in Words("en", "none").say("refusal.not_overrulable")


def test_numbers_agree_with_their_words():
    said = [Words("cs").say("print.common.points", points=n) for n in (0, 1, -1, 4, 5, 22, 4101)]
    expected = ["0 bodů", "1 bod", "-1 bod", "4 body", "5 bodů", "22 bodů", "4 101 bodů"]
    assert said == [text.replace(" ", "\N{NO-BREAK SPACE}") for text in expected]
    places = [Words("en").say("print.common.place", rank=n) for n in (1, 2, 3, 4, 11, 22, 113)]
    assert places == [f"{n} place" for n in ("1st", "2nd", "3rd", "4th", "11th", "22nd", "113th")]


def test_a_value_is_never_read_as_a_template():
    assert "{reason} {n|a|b}" in Words().say("history.reason", reason="{reason} {n|a|b}")


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(BadInputError, match="cs, en"):
        Words("xx")


def test_a_third_language_is_one_new_file_of_each_pair(tmp_path):
    """Polish differs from both: 22 takes the form of 2, and 12 that of 5."""
    shutil.copytree(PACKAGE, tmp_path / "contest", ignore=shutil.ignore_patterns("fonts", "static"))
    for czech in list(tmp_path.rglob("cs.toml")):
        text = czech.read_text("utf-8").replace('"[2-4]"', '"(.*[^1])?[2-4]"')
        czech.with_stem("pl").write_text(text.replace("bod|body|bodů", "one|few|many"), "utf-8")
    script = (
        "from contest.words import Words, for_pages; print(*for_pages(),"
        "*(Words('pl').say('print.common.points', points=n).split()[1] for n in (1, 12, 22)))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said.split() == ["cs", "en", "pl", "one", "many", "few"]
