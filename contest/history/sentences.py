"""A record in plain words."""

from collections.abc import Iterator

from msgspec.structs import asdict

from contest.events import commands, events
from contest.events.commands import Command, EntryCommand
from contest.events.events import Event
from contest.events.record import Record
from contest.events.refusals import WORDS, Words
from contest.history import phrases
from contest.history.phrases import Language, say
from contest.projections.state import State


def tell(state: State, record: Record, language: Language, team: int | None = None) -> str:
    """`state` is any from the record on. Entries of other teams than `team` say whose they are."""
    return " ".join(
        part if part.endswith(".") else f"{part}."
        for part in _Teller(state, language, team).sentences(record)
    )


class _Teller:
    def __init__(self, state: State, language: Language, team: int | None) -> None:
        self._state = state
        self._language: Language = language
        self._team = team

    def sentences(self, record: Record) -> Iterator[str]:
        command, event, language = record.command, record.event, self._language
        if command is None:
            yield say(phrases.TIME_RAN_OUT, language)
            return
        is_refused = isinstance(event, events.Refused)
        deed = self._deed(command, None if is_refused else event)
        yield say(phrases.REFUSED, language, deed=deed) if is_refused else deed
        if isinstance(command, commands.Amend):
            entry = self._deed(command.command, getattr(event, "entry", None))
            yield say(phrases.NOW_READS, language, entry=entry)
        if isinstance(event, events.EntriesUndone) and event.seqs[1:]:
            seqs = ", ".join(map(self._target, event.seqs[1:]))
            yield say(phrases.WITH_DEPENDENTS, language, seqs=seqs)
        if isinstance(event, events.Refused):
            yield say(WORDS[event.code], language)
        if vouches := getattr(getattr(command, "command", command), "vouch", ()):
            said = (say(phrases.VOUCHES[vouch], language) for vouch in dict.fromkeys(vouches))
            yield say(phrases.VOUCHED, language, vouches=", ".join(said))
        if reason := getattr(command, "reason", None):
            yield say(phrases.REASON, language, reason=reason)

    def _deed(self, command: Command, event: Event | None) -> str:
        # Where a forged event departs from its command, the event is what counted.
        facts = asdict(command) | (asdict(event) if event else {})
        words = phrases.DEEDS[type(command)]
        if isinstance(command, commands.SwapProblem) and not facts["solved"]:
            words = phrases.GIVE_UP
        elif isinstance(command, commands.CloseDesk) and not command.desk:
            words = phrases.CLOSE_ALL
        target = self._target(facts["seq"]) if "seq" in facts else None
        deed = say(words, self._language, **facts, target=target)
        details = [say(each, self._language, **facts) for each in _details(command, facts)]
        if isinstance(event, events.PaperChecked):
            verdict = phrases.PAPER_DIFFERS if event.differences else phrases.PAPER_AGREES
            details.append(say(verdict, self._language, count=len(event.differences)))
        if "team" in facts and facts["team"] != self._team and "seq" not in facts:
            details.append(say(phrases.OF_TEAM, self._language, **facts))
        return ", ".join([deed, *details])

    def _target(self, seq: int) -> str:
        if entry := self._state.entries.get(seq):
            return f"#{seq} ({self._deed(entry.command, entry.event)})"
        if refused := self._state.refused.get(seq):
            return f"#{seq} ({self._deed(refused, None)})"
        return f"#{seq}"


def _details(command: Command, facts: dict[str, object]) -> Iterator[Words]:
    if not isinstance(command, EntryCommand):
        return
    match command:
        case commands.CheckAnswer():
            yield phrases.RIGHT if facts["correct"] else phrases.WRONG
            if facts["answer"]:
                yield phrases.TYPED
        case commands.SwapProblem() if facts["handed"]:
            yield phrases.HANDED
        case commands.SwapProblem() if "desk" in facts:
            yield phrases.NONE_HANDED
        case commands.IssueSheet() if "sheet" in facts:
            yield phrases.SHEET
        case commands.DrawPiece():
            if command.rotation:
                yield phrases.TURNED
            if command.joker:
                yield phrases.JOKER
    if facts.get("last"):
        yield phrases.LAST_VISIT
