"""The sudoku's share of `contest chief`: sheets typed from paper are compared with the log."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.arguments import ASK, ContestId, OptionalReason, Options, Reason, numbers_in
from contest.cli.chief.confirming import carry_out, conclude, new_id, rule
from contest.cli.chief.session import open_session
from contest.cli.tables import show
from contest.errors import BadInputError
from contest.files.faults import Report, counted
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import AdoptPaper, SudokuSetup
from contest.games.sudoku2012.differences import Difference, difference_of, untyped_sheets
from contest.games.sudoku2012.rulings import (
    AdoptDiffering,
    CheckTypedSheets,
    SheetOnPaper,
    highest_likely_sheet,
)
from contest.games.sudoku2012.sheet import rows_of
from contest.games.sudoku2012.typed_sheets import TypedSheet, read_typed_sheets
from contest.projections.state import State
from contest.rulings.plan import RulingPlan


def paper_check(
    id: ContestId,
    file: Annotated[Path, Parameter(help="Grids, each under a heading such as `team 7 sheet 1`.")],
    /,
    *,
    adopt: Annotated[
        bool, Parameter(negative="", help="Also adopt each sheet that differs. Needs --reason.")
    ] = False,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Compare typed sheets with the log. Each that differs goes on the review list."""
    if adopt and not reason:
        raise BadInputError("--adopt needs a --reason, which goes into the log.")
    sheets = sorted(read_typed_sheets(file), key=lambda typed: (typed.team, typed.sheet))
    on_paper = [SheetOnPaper(each.team, each.sheet, tuple(rows_of(each.grid))) for each in sheets]
    ruling = CheckTypedSheets(id=new_id(), sheets=on_paper, reason=reason if adopt else None)
    with open_session(id) as session:
        state = session.state
        _require_known(state, sheets)
        report = [difference_of(state, typed.team, typed.sheet, typed.grid) for typed in sheets]
        untyped = untyped_sheets(state, {(typed.team, typed.sheet) for typed in sheets})
        if not options.json:
            show(*(line for each in report for line in _describe(each, bool(state.entries))))
        summary = _summary(report, untyped, adopt=adopt)
        outcome = carry_out(session, ruling, options, lambda _: [summary])
    return conclude(outcome, options, sheets=report, untyped=untyped)


def adopt(
    id: ContestId,
    team: Annotated[int | None, Parameter(help="The team's number.")] = None,
    sheet: Annotated[int | None, Parameter(help="The sheet's number.")] = None,
    /,
    *,
    all: Annotated[
        bool, Parameter(negative="", help="Every paper difference on the review list.")
    ] = False,
    problems: Annotated[
        str | None, Parameter(help="The pieces that the paper holds and the log lacks, as 3,7.")
    ] = None,
    release: Annotated[
        str | None, Parameter(help="Pieces that an earlier adoption named by mistake.")
    ] = None,
    reason: Reason,
    options: Options = ASK,
) -> int:
    """Let a sheet count as it was typed from paper, or all of them."""
    if (all and team is not None) or (not all and sheet is None):
        raise BadInputError("Name a team and its sheet, or pass --all.")
    if all and (problems or release):
        flag = "--problems" if problems else "--release"
        raise BadInputError(f"{flag} is for one sheet, so it cannot go with --all.")
    if team is not None and sheet is not None:
        named = numbers_in(problems) if problems else None
        released = numbers_in(release) if release else ()
        adoption = AdoptPaper(
            team=team, sheet=sheet, problems=named, released=released, reason=reason
        )
        return rule(id, options, adoption)

    def summary(plan: RulingPlan) -> list[str]:
        return [f"Adoption from paper of {counted(len(plan.commands), 'sheet')}."]

    with open_session(id) as session:
        ruling = AdoptDiffering(id=new_id(), reason=reason)
        return conclude(carry_out(session, ruling, options, summary), options)


def _require_known(state: State, sheets: Sequence[TypedSheet]) -> None:
    if not isinstance(state.setup, SudokuSetup):
        raise BadInputError(
            f"The game of {state.setup.id} is {state.setup.game!r}: it has no sheets."
        )
    report = Report()
    known = {number: set(board_of(team).sheets) for number, team in state.teams.items()}
    for typed in sheets:
        if typed.team not in known:
            report.fault(typed.place, f"there is no team {typed.team}")
            continue
        highest = max(known[typed.team], default=0)
        if 1 <= typed.sheet <= highest_likely_sheet(state, highest):
            known[typed.team].add(typed.sheet)
        else:
            cause = f"team {typed.team} cannot have a sheet {typed.sheet}, as its last is {highest}"
            report.fault(typed.place, f"{cause}. Type the ones between too, even if blank")
    report.raise_faults()


def _describe(sheet: Difference, cell_by_cell: bool) -> list[str]:
    """With no drawers' desks the log has no draws, so differing cells are not listed."""
    if sheet.issued and not sheet.cells:
        return []
    scores = f"{sheet.paper_score} points on paper, {sheet.log_score} in the log"
    news = "" if sheet.issued else " The log lacks this sheet, so it will be issued."
    cells = [
        f"  row {cell.row}, column {cell.column}: paper {cell.paper or 'empty'},"
        f" log {cell.log or 'empty'}{f' (seq {cell.seq})' if cell.seq else ''}"
        for cell in sheet.cells
        if cell_by_cell
    ]
    if sheet.repeats:
        repeats = "; ".join(f"row {row}, column {column}" for row, column in sheet.repeats)
        cells.append(f"  A digit repeats on paper, so it cannot be adopted: {repeats}.")
    which = f"Team {sheet.team}, sheet {sheet.sheet}"
    return [f"{which} differs in {counted(len(sheet.cells), 'cell')}: {scores}.{news}", *cells]


def _summary(report: list[Difference], untyped: list[tuple[int, int]], *, adopt: bool) -> str:
    differing = sum(bool(sheet.cells) for sheet in report)
    fate = "to be adopted" if adopt else "for the review list"
    summary = f"Paper check of {counted(len(report), 'sheet')}. Differing, {fate}: {differing}."
    if untyped:
        some = ", ".join(f"{team}/{sheet}" for team, sheet in untyped[:10])
        more = f" and {len(untyped) - 10} more" if untyped[10:] else ""
        summary += f" Drawn on and never typed (team/sheet): {some}{more}."
    return summary


COMMANDS = (paper_check, adopt)
