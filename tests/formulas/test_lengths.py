import pytest

from contest.errors import WordedError
from contest.formulas import parse_text


def spaces(nodes):
    return [s for n in nodes for s in ([float(n.text)] if n.kind == "space" else spaces(n.parts))]


def test_a_space_and_a_blank_have_their_width_up_to_a_limit():
    assert spaces(parse_text(r"$a\hspace{2em}b\hspace*{99cm}c = \rule{3em}{0.4pt}$")) == [2, 20, 3]


def test_what_is_no_length_is_refused():
    with pytest.raises(WordedError) as raised:
        parse_text(r"$a\hspace{wide}b$")
    assert raised.value.key == "formulaFault.notALength"
