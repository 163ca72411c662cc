"""A team's score, taken apart down to the draw that filled each cell."""

from collections.abc import Sequence

from msgspec import Struct

from contest.events.events import PaperAdopted, PieceDrawn, ScoreAdjusted
from contest.games.sudoku2012.score import Scoring, SheetScore, score_sheet
from contest.games.sudoku2012.sheet import SIZE, Grid, rows_of, squares_in
from contest.history.moments import Moment
from contest.history.reading import Reading
from contest.history.steps import Step, read_story
from contest.history.timeline import Line, lines_of, team_in
from contest.projections.standings import ranked, score_of
from contest.projections.state import State
from contest.words import Language, Words


class Part(Struct, frozen=True):
    """`number` counts the filled cells, or names the row, column, box or diagonal."""

    kind: str
    number: int | None
    points: int
    text: str


class SheetExplanation(Struct, frozen=True):
    """`cells` has, row by row, the `seq` of the one of `draws` that filled each cell."""

    sheet: int
    score: int
    grid: list[str]
    adopted: bool
    parts: list[Part]
    cells: list[list[int | None]]
    draws: list[Line]  # The standing draws, and the adoption if there was one.


class Explanation(Struct, frozen=True):
    """The sheets' scores and the adjustments' points add up to `score`."""

    seq: int
    head: str
    team: int
    name: str
    rank: int | None
    score: int
    disqualified: bool
    withdrawn: bool
    sheets: list[SheetExplanation]
    adjustments: list[Line]
    pieces: list[int]  # Earned and never drawn, so worth nothing.


def read_explanation(
    reading: Reading, team: int, moment: Moment | None = None, language: Language = "en"
) -> Explanation:
    story = read_story(reading, team, moment)
    explanation = explanation_of(reading.state, team, story, language)
    reading.finish()
    return explanation


def explanation_of(
    state: State, number: int, story: Sequence[Step], language: Language = "en"
) -> Explanation:
    """`story` is the team's steps up to `state`."""
    team, scoring = team_in(state, number), state.setup.scoring
    adjustments = [step for step in story if isinstance(step.record.event, ScoreAdjusted)]
    ranks = (rank for rank, other in ranked(state.teams.values(), scoring) if other is team)
    return Explanation(
        seq=state.seq,
        head=state.hash,
        team=number,
        name=team.registration.name,
        rank=next(ranks, None),
        score=score_of(team, scoring),
        disqualified=team.disqualified,
        withdrawn=team.withdrawn,
        sheets=[sheet_of(state, number, sheet, story, language) for sheet in sorted(team.sheets)],
        adjustments=lines_of(state, number, adjustments, (), language),
        pieces=team.pieces(),
    )


def sheet_of(
    state: State, number: int, sheet: int, story: Sequence[Step], language: Language = "en"
) -> SheetExplanation:
    team, scoring = state.teams[number], state.setup.scoring
    grid = team.sheets[sheet]
    fillers = [
        (step, event)
        for step in story
        if isinstance(event := _made_by(step), PieceDrawn | PaperAdopted)
        and (event.team, event.sheet) == (number, sheet)
        and step.record.seq not in state.superseded
    ]
    score = score_sheet(grid, scoring)
    return SheetExplanation(
        sheet=sheet,
        score=score.score,
        grid=rows_of(grid),
        adopted=sheet in team.adopted,
        parts=_parts(score, scoring, language),
        cells=_cells(grid, fillers),
        draws=lines_of(state, number, [step for step, _ in fillers], (), language),
    )


def _made_by(step: Step) -> object:
    return getattr(step.record.event, "entry", step.record.event)


def _cells(
    grid: Grid, fillers: Sequence[tuple[Step, PieceDrawn | PaperAdopted]]
) -> list[list[int | None]]:
    """A cell that the paper confirms still leads to its draw."""
    first_filled = {
        square: step.record.seq
        for step, event in reversed(fillers)
        for square in (event.squares if isinstance(event, PieceDrawn) else squares_in(event.grid))
    }
    cells: list[list[int | None]] = [[None] * SIZE for _ in range(SIZE)]
    for row, column, digit in squares_in(grid):
        cells[row - 1][column - 1] = first_filled.get((row, column, digit))
    return cells


def _parts(score: SheetScore, scoring: Scoring, language: Language) -> list[Part]:
    parts: list[tuple[str, int | None, int]] = [("cells", score.filled, score.cell_points)]
    parts += [("row", n, scoring.unit) for n in score.rows]
    parts += [("column", n, scoring.unit) for n in score.columns]
    parts += [("box", n, scoring.unit) for n in score.boxes]
    parts += [("diagonal", n, scoring.diagonal) for n in score.diagonals]
    if score.all_three_points:
        parts.append(("all_three", None, score.all_three_points))
    return [
        Part(kind, n, points, Words(language).say(f"score_part.{kind}", number=n))
        for kind, n, points in parts
    ]
