"""Random days, against the rules in their plainest form: the world is what the standing moves and
the rounds make it, played from the start in the order of their records."""

from random import Random

import msgspec
import pytest

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.events.world import Moved, RoundPlayed
from contest.plugin.world import Now, Refusal, World
from contest.projections import world as played
from contest.projections.fold import apply
from contest.referee.codec import verified
from contest.referee.folding import begin, fold
from tests.support.hall import Hall
from tests.support.trial_games import Plots, installing

STEPS = ["north", "south", "east", "west"]
MAZE = {
    "map": ["...", ".#.", "..."],
    "start": [1, 1],
    "round_ms": 5000,
    "monsters": [{"start": [3, 3], "route": "NNSS"}],
    "items": [{"at": [1, 2], "boost": True}, {"at": [2, 1], "appears_ms": 50_000, "points": 7}],
    "frozen_for_ms": 12_000,
    "hunt_steps": 3,
}
GAMES = {
    "plots": ({}, ["release", *({"type": "claim", "plot": n} for n in (1, 2, 3))]),
    "water-2018": ({"flows": [[9, 5], [3, 7]], "start": [1, 1]}, [*STEPS, "add_power"]),
    "maze-2023": (MAZE, [*STEPS, "hunt"]),
}


def play_a_day(name, random):
    world, moves = GAMES[name]
    hall = Hall(game=name, teams=4, world=world, rules={"duration_ms": 400_000})
    for _ in range(250):
        hall.seconds += random.choice([0, 0, 1, 5])
        team, problem = random.randint(1, 5), random.randint(1, 6)
        seq = random.choice(list(hall.state.entries)[-random.choice([2, 200]) :] or [1])
        vouch = random.sample(["its_turn", "on_paper", "queued_in_time", "entered_late"], 2)
        amended = {"type": "make_move", "team": team, "vouch": vouch}
        amended["move"] = next(
            (
                each.command.move
                for each in hall.state.entries.values()
                if type(each.event) is Moved
            ),
            None,
        )
        match random.randrange(24):
            case 0 | 1 | 2:
                hall.send("check_answer", team=team, problem=problem, correct=True)
            case 3 | 4:
                hall.send("undo", seq=seq, reason="x", with_dependents=random.random() < 0.5)
            case 5 if amended["move"]:
                hall.send("amend", seq=seq, reason="x", command=msgspec.to_builtins(amended))
            case 6:
                hall.send(random.choice(["withdraw_team", "reinstate"]), team=team, reason="x")
            case 7:
                hall.send(random.choice(["pause_clock", "resume_clock", "resume_clock"]))
            case 8:
                hall.send("add_team", team=5, name="Late")
            case 9:
                hall.send("void_problem", problem=problem + 3, award=True, reason="x")
            case 10:
                hall.send("overrule", seq=hall.state.seq, reason="x")
            case _:
                hall.move(team, random.choice(moves), vouch=vouch)
    return hall


def played_plainly(lines, end):
    first, *records = verified(lines)
    state, game, settings = begin(first), end.game, end.setup.world
    rounds = 0

    def now():
        teams = dict(sorted(state.teams.items()))
        in_play = [number for number, team in teams.items() if not team.withdrawn]
        solved = {number: team.solved() for number, team in teams.items()}
        time = state.clock.elapsed_at(state.time)
        return Now(time, state.clock.is_over, rounds, in_play, solved, state.seed)

    world = World(settings, {}, game.start(settings, now()))
    for record in records:
        for team in state.teams.keys() - world.players.keys():
            world = world.with_player(team, game.join(world, team, now()))
        apply(state, record)
        entry = state.entries.get(record.seq)
        if isinstance(record.event, RoundPlayed):
            rounds += 1
            world = game.round(world, now())
        elif entry and isinstance(entry.event, Moved) and record.seq not in end.superseded:
            world = game.move(world, entry.command.team, entry.command.move, now())
            assert not isinstance(world, Refusal)
    return world


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", GAMES)
def test_checkpoints_and_corrections_give_the_world_of_a_plain_replay(name, seed, monkeypatch):
    monkeypatch.setattr(played, "STEPS_PER_CHECKPOINT", 7)
    with installing(Plots):
        hall = play_a_day(name, Random(seed))
        state, lines = hall.state, hall.referee.lines
        assert any(
            type(state.entries[s].event) is Moved for s in state.superseded if s in state.entries
        )
        assert state.worlds[""].snapshot.world == played_plainly(lines, state)
        assert fold(lines) == state
        assert read_audit(LogReader(lines)).findings == []
