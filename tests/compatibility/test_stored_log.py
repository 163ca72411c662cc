"""Logs of every released format must replay to the same results. Never regenerate a fixture."""

import json
from pathlib import Path
from typing import get_args

import msgspec

from contest.events.events import FORMAT, Event
from contest.events.record import GENESIS, Head
from contest.history.reading import Reading
from contest.projections import views
from contest.referee.codec import seal, verified

HERE = Path(__file__).parent


def lines_of(format):
    return (HERE / f"format-{format}.jsonl").read_bytes().splitlines()


def holds(actual, expected):
    """Equal, but for fields that `actual` has gained."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def test_a_log_of_each_format_replays_to_the_same_results():
    for format in range(1, FORMAT + 1):
        state = Reading(lines_of(format)).finish()
        results = {
            "standings": views.standings_view(state),
            "review": views.review_view(state),
            "teams": [views.team_view(state, number) for number in sorted(state.teams)],
        }
        expected = json.loads((HERE / f"format-{format}.expected.json").read_bytes())
        assert holds(json.loads(msgspec.json.encode(results)), expected)


def test_every_type_of_event_is_still_stored_as_the_same_bytes():
    lines, head = lines_of(FORMAT), GENESIS
    records = list(verified(lines))
    assert {type(record.event) for record in records} == set(get_args(Event))
    for line, record in zip(lines, records, strict=True):
        assert seal(head, record.time, record.by, record.command, record.event)[0] == line
        head = Head(record.seq, record.hash)
