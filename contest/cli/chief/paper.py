"""The paper check: typed sheets are compared with the log, and may be adopted in its place."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.ruling import ASK, OptionalReason, Options, Reason, Send, conclude, rule
from contest.cli.chief.session import ContestId, command, take_seat
from contest.cli.tables import show
from contest.errors import BadInputError
from contest.events.events import ReviewKind
from contest.files.faults import Report, counted
from contest.games.sudoku2012.board import board_of
from contest.games.sudoku2012.commands import SudokuRules
from contest.games.sudoku2012.differences import Difference, difference_of, untyped_sheets
from contest.games.sudoku2012.sheet import rows_of
from contest.games.sudoku2012.typed_sheets import TypedSheet, read_typed_sheets
from contest.projections.review import review_list
from contest.projections.state import State

_ISSUED_ON_PAPER = "The collected paper shows that this sheet was issued."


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

    def plan(state: State, send: Send) -> None:
        for typed in sheets:
            _check(state, send, typed, reason if adopt else None)

    with take_seat(id) as seat:
        state = seat.state
        _require_known(state, sheets)
        report = [difference_of(state, typed.team, typed.sheet, typed.grid) for typed in sheets]
        untyped = untyped_sheets(state, {(typed.team, typed.sheet) for typed in sheets})
        if not options.json:
            show(*(line for each in report for line in _describe(each, bool(state.entries))))
        summary = _summary(report, untyped, adopt=adopt)
        result = rule(seat, plan, options, summary)
    return conclude(result, options, sheets=report, untyped=untyped)


def adopt(
    id: ContestId,
    team: Annotated[int | None, Parameter(help="The team's number.")] = None,
    sheet: Annotated[int | None, Parameter(help="The sheet's number.")] = None,
    /,
    *,
    all: Annotated[
        bool, Parameter(negative="", help="Every paper difference on the review list.")
    ] = False,
    reason: Reason,
    options: Options = ASK,
) -> int:
    """Let a sheet count as it was typed from paper, or all of them."""
    if (all and team is not None) or (not all and sheet is None):
        raise BadInputError("Name a team and its sheet, or pass --all.")
    with take_seat(id) as seat:
        chosen, summary = [(team, sheet)], None
        if all:
            items = review_list(seat.state)
            chosen = [(i.team, i.sheet) for i in items if i.kind is ReviewKind.PAPER_DIFFERENCE]
            summary = f"Adoption from paper of {counted(len(chosen), 'sheet')}."

        def plan(_: State, send: Send) -> None:
            for number, each in chosen:
                send(command("adopt_paper", team=number, sheet=each, reason=reason))

        return conclude(rule(seat, plan, options, summary), options)


def _check(state: State, send: Send, typed: TypedSheet, adoption_reason: str | None) -> None:
    """What the log already holds is not sent again, so a run that was cut short can be repeated."""
    team, which = state.teams[typed.team], {"team": typed.team, "sheet": typed.sheet}
    sheet = board_of(team).sheets.get(typed.sheet)
    paper, logged = (sheet.paper, sheet.grid) if sheet else (None, None)
    if logged is None:
        _issue_up_to(state, send, typed)
    if paper is None or paper.grid != typed.grid:
        send(command("check_paper", grid=rows_of(typed.grid), **which))
    if adoption_reason and logged != typed.grid:
        send(command("adopt_paper", reason=adoption_reason, **which))


def _issue_up_to(state: State, send: Send, typed: TypedSheet) -> None:
    """With no drawer to enter it, an issue is mostly refused, and the paper overrules that."""
    for _ in range(typed.sheet):
        if typed.sheet in board_of(state.teams[typed.team]).sheets:
            return
        outcome = send(command("issue_sheet", team=typed.team))
        if not outcome.ok:
            outcome = send(command("overrule", seq=outcome.seq, reason=_ISSUED_ON_PAPER))
        if not outcome.ok:
            return


def _require_known(state: State, sheets: Sequence[TypedSheet]) -> None:
    """A team may have used more sheets than the log knows of, but few of them are left blank."""
    report, rules = Report(), state.setup.rules
    assert isinstance(rules, SudokuRules)
    known = {number: set(board_of(team).sheets) for number, team in state.teams.items()}
    for typed in sheets:
        if typed.team not in known:
            report.fault(typed.place, f"there is no team {typed.team}")
            continue
        highest = max(known[typed.team], default=0)
        if 1 <= typed.sheet <= highest + rules.blank_sheets + 1:
            known[typed.team].add(typed.sheet)
        else:
            cause = f"team {typed.team} cannot have a sheet {typed.sheet}, as its last is {highest}"
            report.fault(typed.place, f"{cause}. Type the ones between too, even if blank")
    report.raise_faults()


def _describe(sheet: Difference, cell_by_cell: bool) -> list[str]:
    """In a hall with no stations every filled cell differs, which is no news."""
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
