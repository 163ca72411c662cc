"""What must hold in any state, worked out from the entries without the rules' own helpers."""

from collections import Counter

from contest.events.events import MoveMade, ProblemSwapped
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import PieceDrawn
from contest.projections import views
from contest.projections.public import public_standings
from contest.projections.review import review_list


def everything_shown(state):
    """Every view of the state, for comparing two."""
    return (
        views.standings_view(state),
        public_standings(state, state.time),
        views.clock_view(state, state.time),
        views.setup_view(state, "chief"),
        [views.team_view(state, number) for number in sorted(state.teams)],
        [views.desk_view(state, desk, state.time) for desk in state.layout.desks()],
        review_list(state),
        views.unchecked_view(state),
    )


def lines_of(grid):
    rows = [grid[at : at + 9] for at in range(0, 81, 9)]
    boxes = [
        "".join(row[left : left + 3] for row in rows[top : top + 3])
        for top in (0, 3, 6)
        for left in (0, 3, 6)
    ]
    return rows, [grid[at::9] for at in range(9)], boxes


def plain_score(grid):
    """A sheet's score under the default settings."""
    full = [sum("." not in line for line in lines) for lines in lines_of(grid)]
    diagonals = ("." not in grid[::10]) + ("." not in grid[8:73:8])
    return (81 - grid.count(".")) ** 2 + 400 * sum(full) + 600 * diagonals + 200 * all(full)


def check_invariants(state):
    standing = [e.event for seq, e in state.entries.items() if seq not in state.superseded]
    for number, team in state.teams.items():
        draws = [e for e in standing if e.team == number and isinstance(e, PieceDrawn)]
        swaps = [e for e in standing if e.team == number and isinstance(e, ProblemSwapped)]
        assert _all_differ(draw.problem for draw in draws), "a piece was drawn twice"
        assert _all_differ(swap.problem for swap in swaps), "a problem was traded in twice"
        assert _all_differ(swap.handed for swap in swaps if swap.handed), "a slip was handed twice"
        awarded = {problem for problem, award in state.voided.items() if award}
        assert set(team.solved()) & set(team.given_up()) <= awarded
        if not state.game.has_moves:
            points = sum(state.problems[problem].points for problem in team.solved())
            assert views.team_view(state, number).score == team.adjustment + points
            continue
        assert {draw.sheet for draw in draws} <= set(board_of(team).sheets)
        grids = {number: sheet.grid for number, sheet in board_of(team).sheets.items()}
        for sheet, grid in grids.items():
            for line in (line for lines in lines_of(grid) for line in lines):
                assert _all_differ(line.replace(".", "")), f"a digit repeats in {grid}"
            if not board_of(team).sheets[sheet].adopted:
                squares = [s for draw in draws if draw.sheet == sheet for s in draw.squares]
                cells = [(at // 9 + 1, at % 9 + 1, int(m)) for at, m in enumerate(grid) if m != "."]
                assert sorted(squares) == cells
        expected = team.adjustment + sum(map(plain_score, grids.values()))
        assert views.team_view(state, number).score == expected
    moves = [e for e in standing if isinstance(e, MoveMade) and e.turn]
    turns = Counter(e.turn for e in moves)
    in_time = Counter(e.turn for e in moves if not e.late)
    assert max(in_time.values(), default=0) <= state.setup.rules.draws_per_turn
    for desk in state.desks.values():
        assert _all_differ(desk.queue)
        assert desk.queue == tuple(n for n, wait in desk.waits.items() if wait.left_ms is None)
        assert all(turn.draws == turns[turn.seq] for turn in desk.turns.values())


def _all_differ(values):
    return max(Counter(values).values(), default=1) == 1
