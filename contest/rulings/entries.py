"""Rulings on entries: an amendment, a wrong answer key, a paper tally and the review list."""

from typing import Annotated, Any, Generic

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.commands import (
    Amend,
    C,
    CorrectProblem,
    EntryCommand,
    MarkReviewed,
    MarkSeen,
    SwapProblem,
    type_of,
)
from contest.events.events import AnswerChecked, ProblemSwapped, Vouch
from contest.events.limits import MAX_NAME, Number, Reason, Text
from contest.events.refusals import Code
from contest.projections.review import kinds_open_at
from contest.projections.state import State
from contest.projections.teams import Entry
from contest.referee.codec import codec_of
from contest.rulings.commands import check_formulas
from contest.rulings.plan import NoteKind, Ruling, RulingNote, RulingPlan

MAX_TALLY_ROWS = 200
MAX_SEQS = 5000
_NOT_KEPT = ("id", "device", "practice", "made_ms")
_LIFTING = [(Vouch.ON_PAPER,), (Vouch.OVERRULED,), (Vouch.ON_PAPER, Vouch.OVERRULED)]

Seqs = Annotated[tuple[Number, ...], Meta(max_length=MAX_SEQS)]


class AmendEntry(Ruling, tag="amend_entry", frozen=True, kw_only=True):
    """Change some fields of an entry, and keep the others. A null clears a field."""

    seq: Number
    changes: dict[str, Any] = msgspec.field(default_factory=dict)
    on_paper: bool = False
    reason: Reason

    def plan(self, plan: RulingPlan) -> None:
        if self.seq not in plan.state.entries:
            message = f"Seq {self.seq} is not an accepted entry of a desk."
            raise BadInputError(message, reason="not_an_entry", seq=self.seq)
        entry = plan.state.entries[self.seq]
        _amend(plan, entry, self.changes, self.reason, on_paper=self.on_paper)


def _amend(
    plan: RulingPlan, entry: Entry, changes: dict[str, Any], reason: str, *, on_paper: bool = False
) -> None:
    old = entry.command
    for name in changes:
        if name not in old.__struct_fields__ or name in (*_NOT_KEPT, "vouch"):
            message = f"That entry is a {type_of(old)}, which has no {name[:40]} to change."
            raise BadInputError(message, reason="field_unknown", field=name[:40])
    kept = msgspec.to_builtins(old)
    for name in _NOT_KEPT:
        kept.pop(name, None)
    differs = {name for name, value in changes.items() if value != kept.get(name)}
    # The vouches and the handed slip applied to the old team, so they are dropped.
    vouches = {Vouch.OVERRULED} if "team" not in differs else set()
    vouches |= {Vouch.ON_PAPER} if not differs & {"team", "problem"} else set()
    vouches = vouches & {*old.vouch} | ({Vouch.ON_PAPER} if on_paper else set())
    if "team" in differs:
        kept.pop("handed", None)
    # A move's entry holds the game's own types.
    kind = codec_of(plan.state.game).unions.of([type(old)])
    try:
        new = msgspec.convert(kept | changes | {"vouch": sorted(vouches)}, kind)
    except msgspec.ValidationError as error:
        raise BadInputError(f"Malformed command: {str(error)[:MAX_NAME]}") from None
    if differs & {"team", "problem"}:
        new = replace(new, made_ms=_made_ms(plan.state, entry, new.team))
    plan.add(Amend(seq=entry.seq, command=new, reason=reason))


def _made_ms(state: State, entry: Entry, team: int) -> int | None:
    """The old entry's time, unless it is on another room's clock than this team's."""
    room = state.teams[entry.event.team].registration.room
    is_same_room = team in state.teams and state.teams[team].registration.room == room
    return state.made_ms_of(entry) if is_same_room and state.format > 2 else None


class AcceptAnswers(Ruling, tag="accept_answers", frozen=True, kw_only=True):
    """The key was wrong: the checks `seqs` were right after all, and those `seen` stay as they
    are. `answer` corrects the key in the same step."""

    problem: Number
    seqs: Seqs = ()
    seen: Seqs = ()
    answer: Text | None = None
    reason: Reason

    def plan(self, plan: RulingPlan) -> None:
        state, problem = plan.state, self.problem
        known = state.problems.get(problem)
        if self.answer is not None and (known is None or known.answer != self.answer):
            correction = CorrectProblem(problem=problem, answer=self.answer, reason=self.reason)
            check_formulas(state, correction)
            plan.add(correction)
        seen, mended, solved_anyway = {*self.seen} - {*self.seqs}, [], []
        accepted: set[int] = set()
        for check in [self._wrong_check(plan, seq) for seq in sorted(set(self.seqs))]:
            number = check.event.team
            team = state.teams[number]
            if number in accepted or (
                team.is_solved(problem) and not state.is_unconfirmed(team, problem)
            ):
                solved_anyway += [] if number in accepted else [number]
                seen.add(check.seq)
                continue
            accepted.add(number)
            # The swap goes first: a problem that was given up cannot be checked as right.
            for entry in team.entries_about(problem):
                if isinstance(entry.event, ProblemSwapped) and not entry.event.solved:
                    _amend(plan, entry, {"solved": True}, self.reason, on_paper=True)
                    mended.append(number)
            if number in mended and not state.is_unconfirmed(state.teams[number], problem):
                seen.add(check.seq)  # With no checkers' desks, the swap alone shows it solved.
            else:
                _amend(plan, check, {"correct": True}, self.reason, on_paper=True)
        if seen:
            plan.add(MarkSeen(problem=problem, seqs=tuple(sorted(seen)), reason=self.reason))
        plan.note("give_up_mended", mended)
        plan.note("solved_anyway", solved_anyway)

    def _wrong_check(self, plan: RulingPlan, seq: int) -> Entry:
        entry = plan.state.entries.get(seq)
        if (
            entry is None
            or seq in plan.state.superseded
            or not isinstance(entry.event, AnswerChecked)
            or (entry.event.problem, entry.event.correct) != (self.problem, False)
        ):
            message = f"Seq {seq} is not a standing wrong check of problem {self.problem}."
            raise BadInputError(message, reason="not_a_wrong_check", seq=seq, problem=self.problem)
        return entry


class EnterTally(Ruling, Generic[C], tag="enter_tally", frozen=True, kw_only=True):
    """What a desk wrote down while its phone was dead, in order. It has already happened in the
    hall, so each row gets the vouches that it needs, and a note says so."""

    entries: Annotated[tuple[C, ...], Meta(min_length=1, max_length=MAX_TALLY_ROWS)]

    def plan(self, plan: RulingPlan) -> None:
        for row, typed in enumerate(self.entries, 1):
            entry = _with_slip(plan.state, typed)
            refusal = plan.refusal_of(_late(entry))
            lifting = (each for each in _LIFTING if not plan.refusal_of(_late(entry, *each)))
            needed = next(lifting, _LIFTING[-1]) if refusal else ()
            if plan.add(_late(entry, *needed)) and refusal:
                kind: NoteKind = "overruled" if Vouch.OVERRULED in needed else "on_paper"
                plan.notes.append(RulingNote(kind, [entry.team], row, Code(refusal.code)))


def _with_slip(state: State, entry: EntryCommand) -> EntryCommand:
    """Other desks went on recording meanwhile, so a problem that the team has had may be the very
    one that this swap handed out."""
    if not isinstance(entry, SwapProblem) or entry.handed or entry.team not in state.teams:
        return entry
    team = state.teams[entry.team]
    slips = (n for n in state.problems if n != entry.problem and not team.was_handed(n))
    handed = next((n for n in slips if n not in state.voidings or team.has_had(n)), None)
    return replace(entry, handed=handed)


def _late(entry: EntryCommand, *vouches: Vouch) -> EntryCommand:
    return replace(entry, vouch=(Vouch.ENTERED_LATE, *vouches))


class ReviewItems(Ruling, tag="review_items", frozen=True, kw_only=True):
    """Mark items as reviewed together. One that has left the list meanwhile is skipped."""

    seqs: Annotated[Seqs, Meta(min_length=1)]
    reason: Reason

    def plan(self, plan: RulingPlan) -> None:
        seqs = list(dict.fromkeys(self.seqs))
        still_open = [seq for seq in seqs if kinds_open_at(plan.state, seq)]
        for seq in still_open or seqs[:1]:  # If none is open, the refusal says so.
            plan.add(MarkReviewed(seq=seq, reason=self.reason))
