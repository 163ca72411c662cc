"""Rulings on a contest that needs no Redis."""

import json

from contest.rulings.submit import parse_ruling, plan_of
from tests.support.hall import body


def plan(hall, ruling, **fields):
    """`ruling` is a ruling, or its type."""
    if isinstance(ruling, str):
        ruling = parse_ruling(hall.state.game, json.dumps(body(ruling, **fields)).encode())
    return plan_of(hall.state, max(hall.state.time, round(hall.seconds * 1000)), ruling)


def refusals(plan):
    return [record.event.code for record in plan.records if hasattr(record.event, "code")]


def notes(plan):
    return [(note.kind, note.teams) for note in plan.notes]


def rule(hall, ruling, **fields):
    """Carry out a ruling that must be accepted, and return its plan."""
    made = plan(hall, ruling, **fields)
    outcomes = [hall.referee.submit("chief", c, round(hall.seconds * 1000)) for c in made.commands]
    assert all(outcome.ok for outcome in outcomes), outcomes
    return made
