"""Seeded random contests and commands. They look at the state, so that many are accepted."""

from contest.events.setup import Desks, Hall
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import SudokuRules
from contest.games.sudoku2012.score import Scoring
from contest.games.sudoku2012.sheet import rows_of
from tests.support.hall import PIECES, sample_setup

VOUCHES = ["its_turn", "queued_in_time", "on_paper", "entered_late"]
ENTRIES = {"check_answer": 10, "swap_problem": 5, "draw_piece": 14, "issue_sheet": 2}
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
}


def random_setup(random, duration_s=600):
    rules = SudokuRules(
        duration_ms=duration_s * 1000,
        turn_lapse_ms=duration_s * 1000 // 20,
        hand=random.randint(3, 7),
        give_ups=random.randint(0, 3),
        sheets=random.randint(1, 2),
        blank_sheets=random.randint(0, 1),
        draws_per_turn=random.randint(1, 3),
        queues=random.choice(["vouched", "recorded"]),
    )
    return sample_setup(
        desks=Desks(checkers=random.randint(0, 2), swappers=random.randint(0, 2), drawers=2),
        rules=rules,
        scoring=Scoring(ties=random.choice(["shared", "problems"])),
        hall=Hall(standings="live", freeze_ms=random.choice([0, duration_s * 200])),
    )


def random_command(random, state):
    """Returns a sender whose role may send it, and the command's fields without an id."""
    kind = random.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
    if state.clock.phase == "ready" and random.random() < 0.5:
        kind = "start_clock"
    number = random.choice(list(state.teams))
    team = state.teams[number]
    if kind in ENTRIES:
        desk, fields = _entry(random, state, kind, number)
        return (desk if desk and random.random() < 0.9 else "chief"), fields
    desk = random.choice(state.setup.desks.ids())
    seq = random.choice([*list(state.entries)[-6:], random.randint(1, state.seq)])
    owner = state.entries[seq].by if seq in state.entries and random.random() < 0.5 else "chief"
    sheet = random.choice([*board_of(team).sheets, 9])
    by, fields = "chief", {}
    match kind:
        case "join_queue" | "leave_queue":
            fields = {"team": number, "desk": random.choice([desk, team.registration.drawer])}
        case "ask_for_working":
            fields = {"team": number, "problem": _problem(random)}
        case "undo":
            by, fields = (
                owner,
                {"seq": seq, "reason": "r", "with_dependents": random.random() < 0.5},
            )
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
            grid = board_of(team).sheets[sheet].grid if sheet in board_of(team).sheets else "." * 81
            at = random.randrange(81)
            typed = grid[:at] + random.choice(".123456789") + grid[at + 1 :]
            fields = {"team": number, "sheet": sheet, "grid": rows_of(typed)}
        case "adopt_paper":
            fields = {"team": number, "sheet": sheet, "reason": "r"}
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
        case "move_teams":
            fields = {"teams": [number], "desk": desk}
        case "move_problems":
            fields = {"problems": [_problem(random)], "desk": desk}
        case "correct_answer":
            fields = {"problem": _problem(random), "answer": "3/4"}
        case "replace_key":
            fields = {"desk": desk}
    return by, {"type": kind, **fields}


def _problem(random, likely=()):
    if likely and random.random() < 0.8:
        return random.choice(likely)
    return random.randint(1, len(PIECES))


def _entry(random, state, kind, number):
    team = state.teams[number]
    desk, fields = team.registration.drawer, {}
    if kind == "check_answer":
        fields = {"problem": _problem(random, team.hand()), "correct": random.random() < 0.7}
        desk = state.problems[fields["problem"]].checker
    elif kind == "swap_problem":
        problem = _problem(random, team.hand())
        fields = {"problem": problem, "solved": team.is_solved(problem) or random.random() < 0.5}
        fields |= {"handed": _problem(random)} if random.random() < 0.2 else {}
        desk = team.registration.swapper
    elif kind == "draw_piece":
        fields = {
            "problem": _problem(random, team.unspent()),
            "sheet": random.choice(list(board_of(team).sheets)),
            "row": random.randint(-1, 9),
            "column": random.randint(-1, 9),
            "rotation": random.choice([0, 90, 180, 270]),
            "joker": random.choice([None, *range(1, 10)]),
        }
    vouch = [vouch for vouch in VOUCHES if random.random() < 0.12]
    return desk, {"type": kind, "team": number, "vouch": vouch, **fields}
