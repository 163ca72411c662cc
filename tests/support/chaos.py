"""Seeded random contests and commands. They look at the state, so that many are accepted."""

import msgspec

from contest.events.setup import Desks, Hall
from contest.games.sudoku2012.sheet import rows_of
from contest.projections.roster import current_setup
from tests.support.hall import PIECES, sample_setup

VOUCHES = ["its_turn", "queued_in_time", "on_paper", "entered_late"]
ENTRIES = {"check_answer": 10, "swap_problem": 5, "draw_piece": 14, "issue_sheet": 2}
CLOCKS = ("start_clock", "pause_clock", "resume_clock", "end_play", "extend_clock", "set_clock")
WEIGHTS = ENTRIES | {
    "join_queue": 4,
    "leave_queue": 1,
    "ask_for_working": 0.5,
    "undo": 3,
    "amend": 3,
    "overrule": 2,
    "adjust_score": 0.5,
    "check_paper": 0.7,
    "adopt_paper": 0.3,
    "mark_reviewed": 0.5,
    "extend_clock": 0.7,
    "close_desk": 1,
    "finalise": 0.5,
    "reopen": 1,
    "pause_clock": 0.3,
    "resume_clock": 1,
    "end_play": 0.1,
    "start_clock": 0.2,
    "disqualify": 0.1,
    "reinstate": 0.5,
    "withdraw_team": 0.1,
    "add_team": 0.1,
    "rename_team": 0.1,
    "move_teams": 0.3,
    "move_problems": 0.3,
    "correct_answer": 0.1,
    "replace_key": 0.1,
    "set_clock": 0.2,
    "thaw": 0.3,
    "start_practice": 0.1,
    "end_practice": 0.3,
    "check_card": 0.5,
    "mark_seen": 0.1,
    "edit_team": 0.3,
    "correct_problem": 0.2,
    "void_problem": 0.3,
    "unvoid_problem": 0.5,
    "change_settings": 0.1,
    "arrange_rooms": 0.1,
    "change_problem_list": 0.1,
    "record_files": 0.1,
    "discard_check": 0.2,
    "announce": 0.3,
    "retract": 0.1,
    "acknowledge": 0.2,
    "call_for_help": 0.3,
    "close_call": 0.2,
    "check_in": 0.2,
}


def random_setup(random, duration_s=600, **fixed):
    """`fixed` overrides the choice of `rooms`, `teams` or `game`."""
    rooms, game = (
        random.choice([(), ("M1", "Brno 2")]),
        random.choice(["none", *["sudoku-2012"] * 5]),
    )
    chosen = {"rooms": rooms, "teams": 4 if rooms else 3, "game": game} | fixed
    has_moves = chosen["game"] != "none"
    rules = {
        "duration_ms": duration_s * 1000,
        "turn_lapse_ms": duration_s * 1000 // 20,
        "hand": random.randint(3, 7),
        "give_ups": random.randint(0, 3),
        "draws_per_turn": random.randint(1, 3),
        "queues": random.choice(["vouched", "recorded"]),
        "paper_check": random.choice(["optional", "required"]),
    }
    sheets = {"sheets": random.randint(1, 2), "blank_sheets": random.randint(0, 1)}
    checkers, swappers = random.randint(0, 2), random.randint(0 if has_moves else 1, 2)
    return sample_setup(
        desks=Desks(checkers=checkers, swappers=swappers, drawers=2 * has_moves),
        rules=rules | sheets if has_moves else rules,
        scoring={"ties": random.choice(["shared", "problems"])},
        hall=Hall(
            standings="live",
            freeze_ms=random.choice([0, duration_s * 200]),
            until=random.choice(["final", "reveal"]),
        ),
        **chosen,
    )


def random_command(random, state, weights=WEIGHTS):
    """Returns a sender whose role may send it, and the command's fields without an id."""
    kind = random.choices(list(weights), list(weights.values()))[0]
    if (
        any(clock.phase == "ready" for clock in state.clock.rooms.values())
        and random.random() < 0.5
    ):
        may_practise = "start_practice" in weights and not state.practices
        kind = "start_practice" if may_practise and random.random() < 0.2 else "start_clock"
    number = random.choice(list(state.teams))
    team = state.teams[number]
    if kind in ENTRIES:
        desk, fields = _entry(random, state, kind, number)
        return (desk if desk and random.random() < 0.9 else "chief"), fields
    desk = random.choice(state.layout.desks())
    room = random.choice(list(state.layout.rooms))
    seq = random.choice([*list(state.entries)[-6:], random.randint(1, state.seq)])
    owner = state.entries[seq].by if seq in state.entries and random.random() < 0.5 else "chief"
    grids = _grids(team)
    sheet = random.choice([*grids, 9])
    by, fields = "chief", {}
    lead = state.layout.rooms[room].lead if room and state.seq % 2 else "chief"
    match kind:
        case "join_queue" | "leave_queue":
            fields = {
                "team": number,
                "desk": random.choice([desk, team.registration.drawer or desk]),
            }
        case "ask_for_working":
            fields = {"team": number, "problem": _problem(random)}
        case "undo":
            fields = {"seq": seq, "reason": "r", "with_dependents": random.random() < 0.5}
            by, fields["vouch"] = owner, random.choice([[], [], ["entered_late"]])
        case "amend":
            old = state.entries.get(seq)
            old_kind = old.command.__struct_config__.tag if old else "check_answer"
            number = old.event.team if old and random.random() < 0.7 else number
            new = _entry(random, state, old_kind, number)[1]
            by, fields = owner, {"seq": seq, "reason": "r", "command": new}
        case "overrule":
            fields = {"seq": random.choice([*list(state.refused)[-4:], seq]), "reason": "r"}
        case "adjust_score":
            fields = {"team": number, "points": random.randint(-50, 50), "reason": "r"}
        case "check_paper":
            grid = grids.get(sheet, "." * 81)
            at = random.randrange(81)
            typed = grid[:at] + random.choice(".123456789") + grid[at + 1 :]
            fields = {"team": number, "sheet": sheet, "grid": rows_of(typed)}
        case "adopt_paper":
            fields = {"team": number, "sheet": sheet, "reason": "r", "problems": team.unspent()[:1]}
        case "mark_reviewed":
            fields = {"seq": random.choice([*(at for at, _ in state.flagged), seq]), "reason": "r"}
        case "extend_clock":
            tenth_s = max(1, state.setup.rules.duration_ms // 10_000)
            fields = {"seconds": random.choice([-1, 1, 2]) * tenth_s}
        case "close_desk":
            by, fields = random.choice([(desk, {"desk": desk}), ("chief", {})])
        case "finalise":
            fields = random.choice([{}, {"reason": "r"}])
        case "disqualify" | "reinstate" | "withdraw_team":
            fields = {"team": number, "reason": "r"}
        case "add_team" | "rename_team":
            fields = {"team": random.randint(1, 5), "name": "Šťovík"}
            fields |= {"room": room} if kind == "add_team" else {}
        case "move_teams":
            fields = {"teams": [number], "desk": desk}
        case "move_problems":
            fields = {"problems": [_problem(random)], "desk": desk}
        case "correct_answer":
            fields = {"problem": _problem(random), "answer": "3/4"}
        case "replace_key":
            fields = {"desk": desk}
        case "set_clock":
            fields = {"seconds_left": random.randint(0, state.setup.rules.duration_ms // 2000)}
        case "check_card":
            fields = {"team": number, "solved": team.solved()[random.randint(0, 1) :]}
        case "mark_seen":
            fields = {"problem": _problem(random), "seqs": [seq]}
        case "edit_team":
            fields = {
                "team": number,
                "room": room,
                "guest": random.random() < 0.3,
                "category": room,
            }
        case "correct_problem":
            piece = {"piece": random.choice(PIECES)} if state.game.has_moves else {"points": 3}
            fields = {"problem": _problem(random), "answer": "1/2", **piece}
        case "void_problem":
            fields = {"problem": _problem(random), "award": random.random() < 0.5, "reason": "r"}
        case "unvoid_problem":
            fields = {"problem": _problem(random, list(state.voidings)), "reason": "r"}
        case "change_settings":
            fields = {"settings": random.choice([{"hall.freeze_ms": 1000}, {"rules.hand": 5}])}
        case "arrange_rooms":
            fields = _renamed_rooms(state)
        case "change_problem_list":
            added = {"number": len(state.problems) + 1, "piece": state.problems[1].piece}
            fields = {"keep": len(state.problems), "added": [added]}
        case "record_files":
            fields = {"setup": msgspec.to_builtins(current_setup(state))}
        case "discard_check":
            fields = {
                "team": number,
                "seq": team.card.seq if team.card else seq,
                "reason": "Not its",
            }
        case "announce":
            by, fields = lead, {"text": "Ticho!", "to": random.choice(["teams", "staff"])}
        case "retract" | "acknowledge":
            by, fields = lead, {"seq": random.choice([*state.messages.announcements, seq])}
        case "call_for_help":
            by, fields = desk, random.choice([{}, {"team": number, "text": "Pomoc"}])
        case "close_call":
            by, fields = lead, {"seq": random.choice([*state.messages.calls, seq])}
        case "check_in":
            by, fields = lead, {"teams": [number], "present": random.random() < 0.7}
    if room and kind in CLOCKS and random.random() < 0.7:
        by, fields["room"] = random.choice(["chief", state.layout.rooms[room].lead]), room
    return by, {"type": kind, **fields}


def _renamed_rooms(state):
    setup = msgspec.to_builtins(current_setup(state))
    return {
        "desks": setup["desks"],
        "rooms": [room | {"name": room["name"][::-1]} for room in setup["rooms"]],
        "teams": [
            {
                "team": t["number"],
                "room": t["room"][::-1],
                "swapper": t["swapper"],
                "drawer": t["drawer"],
            }
            for t in setup["teams"]
        ],
    }


def _grids(team):
    return {view.sheet: "".join(view.grid) for view in team.board.view()}


def _problem(random, likely=()):
    if likely and random.random() < 0.8:
        return random.choice(likely)
    return random.randint(1, len(PIECES))


def _entry(random, state, kind, number):
    team = state.teams[number]
    desk, fields = team.registration.drawer, {}
    if kind == "check_answer":
        fields = {"problem": _problem(random, team.hand()), "correct": random.random() < 0.7}
        desk = state.layout.checker_of(team.registration.room, fields["problem"])
    elif kind == "swap_problem":
        problem = _problem(random, team.hand())
        fields = {"problem": problem, "solved": team.is_solved(problem) or random.random() < 0.5}
        fields |= {"handed": _problem(random)} if random.random() < 0.2 else {}
        desk = team.registration.swapper
    elif kind == "draw_piece":
        fields = {
            "problem": _problem(random, team.unspent()),
            "sheet": random.choice(list(_grids(team)) or [1]),
            "row": random.randint(-1, 9),
            "column": random.randint(-1, 9),
            "rotation": random.choice([0, 90, 180, 270]),
            "joker": random.choice([None, *range(1, 10)]),
        }
    vouch = [vouch for vouch in VOUCHES if random.random() < 0.12]
    if vouch and random.random() < 0.7:
        now_ms = state.clock_of(team).elapsed_at(state.time)
        fields["made_ms"] = max(0, now_ms + random.choice([0, 0, -1, -5000, -60_000, 5000]))
    return desk, {"type": kind, "team": number, "vouch": vouch, **fields}
