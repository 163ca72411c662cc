"""Vectors for a desk's offline rules, written by the Python rules.

Each is an outage: the views that a desk last got, and then a run of its own commands, each with
the verdict that the referee gave and the team and the desk as they were afterwards.
"""

from random import Random

from msgspec import to_builtins

from contest.events.commands import type_of
from contest.events.setup import role_of
from contest.projections import views
from contest.projections.station import team_facts, visits_view
from contest.referee.offline import OfflineReferee
from tests.support.chaos import random_command, random_setup
from tests.support.hall import command

DURATION_S = 600
STEPS = 14
KINDS = {
    "checker": ["check_answer"],
    "swapper": ["swap_problem"],
    "drawer": ["draw_piece"] * 5 + ["issue_sheet"],
}


def outages(seed, count=6):
    """Spread over one random contest, to its end and beyond."""
    random = Random(seed)
    referee, time = OfflineReferee(random_setup(random, DURATION_S)), 0
    if seed % 4 == 0:  # Few slips are left to hand out.
        for problem in list(referee.state.problems)[referee.state.setup.rules.hand + 1 :]:
            referee.submit("chief", command("void_problem", problem=problem, reason="r"), time)
    for _ in range(count):
        for _ in range(40):
            time += random.randint(0, 5000)
            by, fields = random_command(random, referee.state)
            if fields["type"] not in ("finalise", "end_practice") or random.random() < 0.1:
                referee.submit(by, command(**fields), time)
        if random.random() < 0.3:
            voiding = {"problem": random.randint(1, 12), "award": random.random() < 0.5}
            referee.submit("chief", command("void_problem", reason="r", **voiding), time)
        if desks := referee.state.layout.desks():
            outage, time = _outage(random, referee, random.choice(desks), time)
            yield to_builtins({"seed": seed, **outage}, str_keys=True)


def _outage(random, referee, desk, time):
    referee.pass_time(time)
    state = referee.state
    for team in random.sample(list(state.teams), 2):
        referee.submit("chief", command("join_queue", team=team, desk=desk), time)
    own = views.desk_view(state, desk, time)
    outage = {
        "setup": views.setup_view(state, desk),
        "station": {"desk": own, "visits": visits_view(state, own)},
        "teams": {
            n: to_builtins(views.team_view(state, n, desk))
            | to_builtins(team_facts(state, n, desk))
            for n in state.teams
        },
        "steps": [],
    }
    ids = {}  # Of the entries made during the outage, by seq.
    for _ in range(STEPS):
        time += random.choice([0, 1000, 1000, 5000, 20_000])
        referee.pass_time(time)
        step = _command_at(random, state, desk, time, ids)
        sent = command(**step["command"], **({"seq": step["of"]["seq"]} if step["of"] else {}))
        clock = state.clock.rooms[state.layout.room_of(desk)]
        moment = {
            "elapsedMs": clock.elapsed_at(time),
            "isOver": clock.is_over,
            "phase": clock.phase,
        }
        outcome = referee.submit(desk, sent, time)
        ids[outcome.seq] = sent.id
        refusal = {"code": outcome.code, "lifted_by": outcome.lifted_by, "cells": outcome.cells}
        given = to_builtins(outcome).get("problem") or outcome.sheet
        step |= {"id": sent.id, "moment": moment, "given": given}
        step["refusal"] = None if outcome.ok else refusal
        step["team"] = views.team_view(state, step["team"], desk)
        now = views.desk_view(state, desk, time)
        step["desk"] = {"queue": now.queue, "turn": now.turn}
        outage["steps"].append(step)
    return outage, time


def _command_at(random, state, desk, time, ids):
    """An entry, or a correction that the desk's screen would offer."""
    role = role_of(desk)
    own = [n for n, team in state.teams.items() if getattr(team.registration, role, desk) == desk]
    team = random.choice(own if own and random.random() < 0.95 else list(state.teams))
    standing = [e for e in state.sent_by(desk) if e.seq not in state.superseded][:3]
    old = random.choice(standing) if standing and random.random() < 0.3 else None
    if not old or old.event.team not in own or state.teams[old.event.team].board.locks(old.event):
        old = None
    kind = type_of(old.command) if old else random.choice(KINDS[role])
    entry = _entry(random, state, kind, team)
    of = old and {
        "seq": old.seq,
        "id": ids.get(old.seq),
        "entry": old.command,
        "madeMs": state.made_ms_of(old),
        "given": old.event.sheet if kind == "issue_sheet" else getattr(old.event, "handed", None),
    }
    if old and old is standing[0] and time - old.time < 120_000 and random.random() < 0.6:
        undo = {"type": "undo", "reason": "r", "vouch": random.choice([[], ["entered_late"]])}
        return {"command": undo, "of": of, "team": old.event.team}
    if old and kind != "issue_sheet":
        amendment = {"type": "amend", "reason": "r", "command": entry | {"made_ms": of["madeMs"]}}
        return {"command": amendment, "of": of, "team": team}
    return {"command": entry, "of": None, "team": team}


def _entry(random, state, kind, number):
    team = state.teams[number]

    def problem(likely):
        return random.choice(likely if likely and random.random() < 0.8 else list(state.problems))

    vouches = [each for each in ("its_turn", "queued_in_time", "on_paper") if random.random() < 0.2]
    fields = {"type": kind, "team": number, "vouch": vouches}
    if kind == "check_answer":
        return fields | {"problem": problem(team.hand()), "correct": random.random() < 0.6}
    if kind == "swap_problem":
        fields |= {"handed": problem(())} if random.random() < 0.2 else {}
        return fields | {"problem": problem(team.hand()), "solved": random.random() < 0.6}
    if kind == "draw_piece":
        fields |= {
            "problem": problem(team.unspent()),
            "sheet": random.choice([1, 1, 1, 2, 3]),
            "row": random.randint(-1, 9),
            "column": random.randint(-1, 9),
            "rotation": random.choice([0, 90, 180, 270]),
        }
        fields |= {"joker": random.randint(1, 9)} if random.random() < 0.5 else {}
    return fields
