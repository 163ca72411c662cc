import re

from contest.printouts.after.diplomas import diplomas
from contest.words import Words
from contest.words.spans import spans
from tests.support import pdf
from tests.support.hall import Hall


def diploma_of(name):
    return diplomas([Hall(teams=[name]).state], {}, Words("cs"))


def test_european_letters_maths_and_emoji_are_in_the_bundled_fonts():
    name = "Příliš žluťoučký Їжак Đặng π≤∠🦄"
    diploma = diploma_of(name)
    assert diploma.warnings == ()
    assert name in pdf.text(diploma.content)
    families = set(re.findall(rb"/BaseFont\s*/[A-Z]{6}\+([A-Za-z0-9]+)", diploma.content))
    bundled = b"SourceSans3 NotoEmoji LibertinusSerif NewCMMath DejaVuSansMono"
    assert b"SourceSans3" in families
    assert families <= set(bundled.split())


def test_a_character_that_no_font_has_is_a_box_and_a_warning():
    diploma = diploma_of("Draci 龍 a \U0010fffd")
    assert "Draci □ a □" in pdf.text(diploma.content)
    assert re.search(r"U\+9F8D.*U\+10FFFD", str(diploma.warnings[0]))


def test_control_characters_print_as_spaces_and_accents_are_joined():
    diploma = diploma_of("a\x00b\x1b\u202ec\nZ\u030celvy")
    assert "a b c Želvy" in pdf.text(diploma.content)
    assert diploma.warnings == ()


def test_runs_of_numbers_are_shortened():
    assert spans([10, 1, 2, 3, 4, 7, 9]) == "1–4, 7, 9, 10"
