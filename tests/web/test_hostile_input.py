"""Whatever is sent, the answer is below 500 and the log can still be read."""

import json
import os

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contest.audit.reader import LogReader
from contest.errors import BadInputError
from contest.events import limits
from contest.projections.standings import standings_of
from contest.referee.codec import verified
from contest.store.credentials import Sender, key_for, sender_of
from tests.support.games import CODEC
from tests.support.hall import Hall, body
from tests.web.test_who_may import COMMANDS

EXAMPLES = 5000 if os.environ.get("FAULTS") == "long" else 150
ODD_TEXTS = [
    "two\nlines\r\n\ndata: forged\n\n",
    "\u2028\u2029\x85\x0b\x0c\x1c",
    "\x00\x1b[2J\x7f",
    "\ufeff\ufffe\U0010ffff\u202e",
    '","hash":"' + "0" * 40 + '"}',
    "\\ud800 %b %d {0} 😀 z̵̢̛",
]
ADJUST = '{"type":"adjust_score","id":"a","team":1,"reason":"r","points":%s}'
MALFORMED = [
    *(
        ADJUST % n
        for n in ("9" * 5000, limits.MAX_NUMBER + 1, "1e400", "NaN", "1.5", "true", '"1"')
    ),
    ADJUST % ("[" * 100_000),
    '{"x":' + "[" * 100_000,
    '{"command":' * 5000,
    (ADJUST % 1).replace('"r"', r'"\ud800"'),
    (ADJUST % 1).replace('"r"', json.dumps("x" * (limits.MAX_TEXT + 1))),
    (ADJUST % 1).replace('"a"', json.dumps("x" * (limits.MAX_ID + 1))),
    (ADJUST % 1).replace('"id":"a",', ""),
    (ADJUST % 1).replace("points", "pionts"),
    (ADJUST % 1) * 2,
    (ADJUST % 1).encode().replace(b'"r"', b'"\xff"'),
    (ADJUST % 1).encode().replace(b"reason", b"\xed\xa0\x80"),
    (ADJUST % 1).encode("utf-16"),
    json.dumps(body("check_paper", team=1, sheet=1, grid=["12345678\n"] * 9)),
    *("", "null", "[]", '{"type":null}'),
]


def test_odd_text_is_kept_exactly_in_the_export_and_the_stream(api):
    for text in ODD_TEXTS:
        first = api.do("rename_team", id=text, team=1, name=f"a{text}", reason=text)
        assert api.do("rename_team", id=text, team=1, name=f"a{text}", reason=text) == first
    lines = api.get("/events").content.splitlines()
    assert [record.command.reason for record in verified(lines) if record.seq > 2] == ODD_TEXTS
    with api.follow("/events") as stream:
        assert [next(stream)[1] for _ in lines] == [json.loads(line) for line in lines]
    with api.follow("/teams/1") as stream:
        assert next(stream)[1]["name"] == f"a{ODD_TEXTS[-1]}"


def test_the_largest_numbers_add_up_and_replay(api):
    most = limits.MAX_NUMBER
    for _ in range(5):
        api.do("adjust_score", team=1, points=most, reason="x" * limits.MAX_TEXT)
    place = {"sheet": 1, "row": most, "column": -most, "rotation": 90, "vouch": ["on_paper"]}
    assert api.send("draw_piece", team=1, problem=1, **place).json()["code"] == "off_sheet"
    replayed = LogReader(api.get("/events").content.splitlines()).finish()
    assert standings_of(replayed)[0].score == 5 * most


def test_a_malformed_command_gets_a_short_400_and_is_not_recorded(api):
    for content in MALFORMED:
        reply = api.http.post("/commands", content=content, headers=api.headers("chief"))
        assert (reply.status_code, reply.json()["code"]) == (400, "malformed"), content[:80]
        assert len(reply.json()["message"]) < 300
    assert api.get("/standings").json()["seq"] == 2


numbers = st.sampled_from([0, 1, 2, 3, -1, 90, 10**6, limits.MAX_NUMBER, -limits.MAX_NUMBER, 2**64])
texts = st.sampled_from([*ODD_TEXTS, "", "chief", "drawer", "drawer-1", "checker-1", "drawer-0"])
values = numbers | texts | st.none() | st.booleans() | st.lists(numbers | texts, max_size=3)


@st.composite
def near_commands(draw):
    """A good command with a field or two changed, which gets much further than noise does."""
    name = draw(st.sampled_from(sorted(COMMANDS)))
    command = body(name, **COMMANDS[name][1])
    for field in draw(st.lists(st.sampled_from(sorted(command.keys() - {"type"})), max_size=2)):
        command[field] = draw(numbers if isinstance(command[field], int) else values)
    return json.dumps(command).encode()


@settings(max_examples=EXAMPLES)
@given(st.lists(near_commands(), min_size=10, max_size=30))
def test_no_accepted_command_makes_the_log_unreadable(bodies):
    hall = Hall()
    for content in bodies:
        try:
            command = CODEC.parse_command(content)
        except BadInputError:
            continue
        hall.referee.submit("chief", command, 0)
    replayed = LogReader(b"\n".join(hall.referee.lines).splitlines()).finish()
    assert (replayed.head, standings_of(replayed)) == (hall.state.head, standings_of(hall.state))


@settings(max_examples=EXAMPLES)
@given(near_commands(), st.integers(0, 150), st.integers(0, 3), st.binary(max_size=4))
def test_a_damaged_body_is_a_command_or_bad_input(content, at, cut, noise):
    try:
        command = CODEC.parse_command(content[:at] + noise + content[at + cut :])
    except BadInputError as error:
        str(error).encode()  # It must be fit to send.
    else:
        assert CODEC.parse_command(msgspec.json.encode(command)) == command


@settings(max_examples=EXAMPLES)
@given(st.integers(0, 40), st.integers(0, 2), st.text(max_size=2) | st.sampled_from("01.-\n"))
def test_no_edit_of_a_key_is_a_key(at, cut, noise):
    key = key_for(b"secret", Sender("drawer-1", 0))
    edited = key[:at] + noise + key[at + cut :]
    assert sender_of(b"secret", edited) == (Sender("drawer-1", 0) if edited == key else None)


@pytest.mark.parametrize(
    "header", [b"", b"Bearer", b"Bearer \xff\xfe", b"Bearer " + b"a." * 9000], ids=len
)
def test_an_odd_authorization_header_is_401(api, header):
    assert api.http.get("/clock", headers={"Authorization": header}).status_code == 401
