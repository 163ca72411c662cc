import pytest

from contest.words import Words
from contest.words.collation import sort_key


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("cs", ["6.", "10.", "Cvikov", "Česká Lípa", "Hradec", "Cheb", "Ústí", "Uzel", "Žatec"]),
        ("cs", ["M 2", "M2", "m9", "M10", "Mladší", "mladší", "Řím", "Sušice", "Štětí"]),
        ("en", ["6.", "10.", "Česká Lípa", "Cheb", "Cvikov", "Hradec"]),
    ],
)
def test_names_follow_the_alphabet_and_numbers_their_value(language, names):
    assert sorted(set(names), key=sort_key(Words(language))) == names
