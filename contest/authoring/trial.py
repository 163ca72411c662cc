"""A few moves of a game, tried in a test through the rules of a real contest."""

from typing import Any

import msgspec
from msgspec.structs import replace

from contest.errors import BadInputError, ContestError
from contest.events import commands
from contest.events.events import Vouch
from contest.events.limits import MAX_PROBLEMS
from contest.events.setup import CHIEF
from contest.events.world import MakeMove, Move, WorldSetup
from contest.files.samples import sample_setup
from contest.plugin.installed import game_named
from contest.plugin.picture import Picture
from contest.plugin.world import Reader
from contest.projections import worlds
from contest.projections.consistency import world_faults
from contest.projections.world_views import picture_of
from contest.referee.offline import OfflineReferee
from contest.referee.outcome import Outcome


class Trial:
    """A contest of an installed game, with teams from 1 and the clock just started.

    It has the game's sample settings, but for those that are given by their names in Python.
    Where the game fails, a `ContestError` is raised.
    """

    def __init__(self, game: str, teams: int = 3, **settings: object) -> None:
        setup = sample_setup(teams=teams, problems=MAX_PROBLEMS, game=game)
        if not isinstance(setup, WorldSetup):
            raise BadInputError(f"The game {game!r} is not played in a world.")
        rules = replace(setup.rules, hand=MAX_PROBLEMS)
        setup = replace(setup, rules=rules, world=replace(setup.world, **settings))
        for key, cause in world_faults(game_named(game), setup):
            raise BadInputError(f"{key}: {cause}.")
        self._referee = OfflineReferee(setup)
        self._state = self._referee.state
        self._time = 0
        self._require(commands.StartClock())

    def solve(self, team: int, problems: int = 1) -> None:
        """The team solves its next problems."""
        for _ in range(problems):
            solved = self._state.teams[team].solved() if team in self._state.teams else ()
            self._require(commands.CheckAnswer(team=team, problem=len(solved) + 1, correct=True))

    def move(self, team: int, move: Move) -> Outcome:
        """As its drawer would enter it, with nobody else in the queue."""
        try:  # A struct checks its bounds only when it is read.
            move = msgspec.convert(msgspec.to_builtins(move), type(move))
        except msgspec.ValidationError as error:
            raise BadInputError(f"No drawer could enter {move}: {error}.") from None
        vouch = (Vouch.ITS_TURN, Vouch.QUEUED_IN_TIME)
        return self._send(MakeMove(team=team, move=move, vouch=vouch))

    def play_rounds(self, count: int = 1) -> None:
        """Let the clock run to the end of that many rounds. Play ends after 90 minutes."""
        length_ms = worlds.round_ms(self._state)
        self._time = (self._time // length_ms + count) * length_ms
        self._referee.pass_time(self._time)
        for _, failure in self._state.failed_rounds:
            raise ContestError(f"The game failed in {failure}.")

    def end_play(self) -> None:
        self._require(commands.EndPlay())

    def score(self, team: int) -> int:
        """In the game, without the problems' points."""
        return worlds.game_score(self._state, self._state.teams[team])

    def player(self, team: int) -> Any:
        return self._state.worlds[""].snapshot.world.players[team]

    def picture(self, reader: Reader = "public") -> Picture:
        now = worlds.now_in(self._state, "", self._time)
        return picture_of(self._state.worlds[""].snapshot, reader, now)

    def _send(self, command: commands.Command) -> Outcome:
        command = replace(command, id=f"trial-{self._state.seq}")
        return self._referee.submit(CHIEF, command, self._time)

    def _require(self, command: commands.Command) -> None:
        if not (outcome := self._send(command)).ok:
            raise BadInputError(outcome.message)
