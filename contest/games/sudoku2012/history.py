"""The sudoku in a log's history: its records in words, and a score down to each cell's draw."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

from contest.events.commands import Command
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import (
    CheckPaper,
    DrawPiece,
    IssueSheet,
    PaperAdopted,
    PieceDrawn,
)
from contest.games.sudoku2012.score import parts_of
from contest.games.sudoku2012.sheet import SIZE, Grid, rows_of, squares_in
from contest.history.game_part import ExplainedPart
from contest.history.steps import Step
from contest.history.timeline import Line, lines_of
from contest.projections.state import State
from contest.words import Language, Words


class Part(Struct, frozen=True):
    """`number` counts the filled cells, or names the row, column, box or diagonal."""

    kind: str
    number: int | None
    points: int
    text: str


class SheetExplanation(ExplainedPart, frozen=True):
    """`cells` has, row by row, the `seq` of the one of `draws` that filled each cell."""

    sheet: int
    grid: list[str]
    adopted: bool
    parts: list[Part]
    cells: list[list[int | None]]
    draws: list[Line]  # The standing draws, and the adoption if there was one.


def details(command: Command, facts: Mapping[str, object], words: Words) -> Iterator[str]:
    match command:
        case IssueSheet() if "sheet" in facts:
            yield words.say("history.sheet", sheet=facts["sheet"])
        case DrawPiece():
            if command.rotation:
                yield words.say("history.turned", rotation=command.rotation)
            if command.joker:
                yield words.say("history.joker", joker=command.joker)
        case CheckPaper() if isinstance(cells := facts.get("differences"), tuple):
            verdict = "history.paper_differs" if cells else "history.paper_agrees"
            yield words.say(verdict, count=len(cells))


def explain(
    state: State, number: int, story: Sequence[Step], language: Language
) -> list[SheetExplanation]:
    sheets = sorted(board_of(state.teams[number]).sheets)
    return [sheet_of(state, number, sheet, story, language) for sheet in sheets]


def sheet_of(
    state: State, team: int, number: int, story: Sequence[Step], language: Language = "en"
) -> SheetExplanation:
    sheet, words = board_of(state.teams[team]).sheets[number], Words(language, state.setup.game)
    fillers = [
        (step, event)
        for step in story
        if isinstance(event := _made_by(step), PieceDrawn | PaperAdopted)
        and (event.team, event.sheet) == (team, number)
        and step.record.seq not in state.superseded
        and not state.was_practice(step.record.seq)
    ]
    return SheetExplanation(
        sheet=number,
        score=sheet.score.score,
        grid=rows_of(sheet.grid),
        adopted=sheet.adopted,
        parts=[
            Part(kind, n, points, words.say(f"score_part.{kind}", number=n))
            for kind, n, points in parts_of(sheet.score, sheet.scoring)
        ],
        cells=_cells(sheet.grid, fillers),
        draws=lines_of(state, team, [step for step, _ in fillers], (), language),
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


def as_text(
    sheets: Sequence[SheetExplanation],
    pieces: Sequence[int],
    table: Callable[[Sequence[Line]], list[str]],
) -> Iterator[str]:
    """The explanation for a terminal. `table` lays out records."""
    used = [sheet for sheet in sheets if sheet.score or sheet.draws]
    for sheet in used:
        yield from ("", f"Sheet {sheet.sheet}" + (", adopted from paper" if sheet.adopted else ""))
        digits = _grid(sheet.grid)
        seqs = _grid([[str(seq or ".") for seq in row] for row in sheet.cells])
        yield f"  {'Digits':<{len(digits[0])}}     The seq that filled each cell"
        yield from (f"  {left}     {right}" for left, right in zip(digits, seqs, strict=True))
        yield ""
        yield from (f"  {part.points:>6}  {part.text}" for part in sheet.parts)
        yield from (f"  {sheet.score:>6}  in all", "")
        yield from (f"  {line}" for line in table(sheet.draws))
    if blank := [str(sheet.sheet) for sheet in sheets if sheet not in used]:
        yield from ("", f"Blank sheets: {', '.join(blank)}")
    if pieces:
        yield from ("", f"Pieces earned and not drawn: {', '.join(map(str, pieces))}")


def _grid(rows: Sequence[Sequence[str]]) -> list[str]:
    width = max(len(cell) for row in rows for cell in row)
    lines = [
        " | ".join(" ".join(cell.rjust(width) for cell in row[n : n + 3]) for n in (0, 3, 6))
        for row in rows
    ]
    rule = "".join("+" if mark == "|" else "-" for mark in lines[0])
    return [*lines[:3], rule, *lines[3:6], rule, *lines[6:]]
