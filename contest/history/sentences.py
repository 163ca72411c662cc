"""A record in plain words."""

from collections.abc import Iterator

from msgspec.structs import asdict

from contest.audit.moments import clock_text
from contest.events import commands, events
from contest.events.commands import Command, type_of
from contest.events.events import Event
from contest.events.messages import Announce, CallForHelp, CheckIn
from contest.events.record import Record
from contest.events.setup import role_of
from contest.events.world import FailedRoundsPlayed, MakeMove, RoundPlayed
from contest.projections.state import State
from contest.words import Language, Words
from contest.words.moves import move_in_words
from contest.words.spans import spans

_EDITABLE = ("name", "school", "category", "room")


def tell(state: State, record: Record, language: Language, team: int | None = None) -> str:
    """`state` is any from the record on. Entries of other teams than `team` say whose they are."""
    return " ".join(
        part if part.endswith(".") else f"{part}."
        for part in _Teller(state, language, team).sentences(record)
    )


class _Teller:
    def __init__(self, state: State, language: Language, team: int | None) -> None:
        self._state = state
        self._words = Words(language, state.setup.game)
        self._say = self._words.say
        self._game = state.game.history()
        self._team = team

    def sentences(self, record: Record) -> Iterator[str]:
        command, event, say = record.command, record.event, self._say
        if command is None:
            if isinstance(event, RoundPlayed):
                yield say(f"history.round_{'failed' if event.failure else 'played'}", n=event.round)
            else:
                yield say("history.time_ran_out")
            return
        is_refused = isinstance(event, events.Refused)
        deed = self._deed(command, None if is_refused else event)
        yield say("history.refused", deed=deed) if is_refused else deed
        if isinstance(command, commands.Amend):
            entry = self._deed(command.command, getattr(event, "entry", None))
            yield say("history.now_reads", entry=entry)
        if isinstance(event, events.EntriesUndone) and event.seqs[1:]:
            seqs = ", ".join(map(self._target, event.seqs[1:]))
            yield say("history.with_dependents", seqs=seqs)
        if isinstance(event, FailedRoundsPlayed) and event.seqs:
            yield say("history.moves_undone", seqs=", ".join(map(self._target, event.seqs)))
        if isinstance(event, events.Refused):
            yield say(f"refusal.{event.code}")
            if event.late_ms is not None:
                yield say("history.how_late", time=clock_text(event.late_ms))
        if vouches := getattr(getattr(command, "command", command), "vouch", ()):
            said = (say("history.quoted", text=say(f"vouch.{v}")) for v in dict.fromkeys(vouches))
            yield say("history.vouched", vouches=", ".join(said))
        if reason := getattr(command, "reason", None):
            yield say("history.reason", reason=reason)

    def _deed(self, command: Command, event: Event | None) -> str:
        # Where a forged event departs from its command, the event is what counted.
        facts = asdict(command) | (asdict(event) if event else {})
        key = f"deed.{type_of(command)}"
        if isinstance(command, commands.SetClock):
            facts["left"] = clock_text(command.seconds_left * 1000)
        if isinstance(command, CheckIn):
            facts["teams"] = spans(command.teams)
        if isinstance(command, MakeMove):
            facts["move"] = move_in_words(command.move, self._words)
        layout = self._state.layout
        if (
            isinstance(desk := facts.get("desk"), str)
            and layout.has_rooms
            and layout.has_desk(desk)
        ):
            local = self._words.desk(role_of(desk), layout.local_number(desk))
            facts["desk"] = f"{layout.room_of(desk)}, {local.lower()}"
        if isinstance(command, commands.SwapProblem) and not facts["solved"]:
            key = "history.give_up"
        elif isinstance(command, commands.CloseDesk) and not command.desk:
            key = "history.close_all"
        elif isinstance(command, CheckIn) and not facts["present"]:
            key = "history.check_in_taken_back"
        elif isinstance(command, commands.AskForWorking) and not command.asked:
            key = "history.working_taken_back"
        target = self._target(facts["seq"]) if "seq" in facts else None
        deed = self._say(key, **facts, target=target)
        details = [self._say(each, **facts) for each in _details(command, facts)]
        if self._game:
            details += self._game.details(command, facts, self._words)
        if isinstance(command, commands.EditTeam):
            told = [name for name in _EDITABLE if facts[name] is not None]
            details += [self._say(f"history.new_{name}", value=facts[name]) for name in told]
        if facts.get("team") not in (None, self._team) and "seq" not in facts:
            details.append(self._say("history.of_team", **facts))
        return ", ".join([deed, *details])

    def _target(self, seq: int) -> str:
        if entry := self._state.entries.get(seq):
            return f"#{seq} ({self._deed(entry.command, entry.event)})"
        if refused := self._state.refused.get(seq):
            return f"#{seq} ({self._deed(refused, None)})"
        return f"#{seq}"


def _details(command: Command, facts: dict[str, object]) -> Iterator[str]:
    match command:
        case commands.CheckAnswer():
            yield "history.right" if facts["correct"] else "history.wrong"
            if facts["answer"]:
                yield "history.typed"
        case commands.SwapProblem() if facts["handed"]:
            yield "history.handed"
        case commands.SwapProblem() if "desk" in facts:
            yield "history.none_handed"
        case CallForHelp() if facts["text"]:
            yield "history.quoted"
        case Announce():
            yield f"history.to_{facts['to']}"
            if facts["room"]:
                yield "history.in_room"
        case commands.VoidProblem(award=True):
            yield "history.awarded"
    if facts.get("last"):
        yield "history.last_visit"
