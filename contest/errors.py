"""Every expected failure. Each message is a whole sentence that a user can act on."""

from collections.abc import Callable
from traceback import walk_tb


class ContestError(Exception):
    """The base of every error that this package raises on purpose.

    A page words it by the catalogue's `error.<reason>`, filled with `values`.
    """

    def __init__(self, *args: object, reason: str | None = None, **values: str | int) -> None:
        super().__init__(*args)
        self.reason = reason
        self.values = values


class BadInputError(ContestError):
    """A file, flag or command cannot be used. The message names the place and the cause."""


class WordedError(BadInputError):
    """Its cause is the catalogue's `key`, filled with `values`, which `Words.cause` says.
    A warning is one that is returned, and not raised."""

    def __init__(self, key: str, /, **values: str | int) -> None:
        super().__init__(key, values)
        self.key, self.values = key, values


class UnknownContestError(BadInputError):
    """No contest has this id."""

    def __init__(self, contest_id: str) -> None:
        super().__init__(f"There is no contest {contest_id!r}.")


class NewerFormatError(BadInputError):
    """An intact log holds something that this version cannot read."""


class GameMissingError(BadInputError):
    """A contest's game cannot be used here. `package` is the one that its log names."""

    def __init__(self, game: str, cause: str, package: str = "") -> None:
        cure = f"Install the package {package}" if package else "Install its package"
        message = f"This needs the game {game!r}, but {cause}. {cure} beside `contest`."
        super().__init__(message, reason="game_missing", game=game)
        self.cause = cause


class BrokenLogError(ContestError):
    """A log is not as it was written. Every record before `seq` is good."""

    def __init__(self, seq: int, cause: str) -> None:
        good = f"The last good record is seq {seq - 1}." if seq > 1 else "No record is good."
        super().__init__(f"The log is faulty at seq {seq}: {cause}. {good}")
        self.seq = seq


class GameChangedError(BrokenLogError):
    """The installed game does not give what the record at `seq` holds."""

    def __init__(self, seq: int, difference: str) -> None:
        ContestError.__init__(
            self,
            f"The replay stops at seq {seq}: the installed game {difference}. It is not the game"
            " that this log was written with. Install the version that its first record names.",
        )
        self.seq = seq


class GameError(ContestError):
    """One of a game's own functions raised, or gave what it must not. Nothing was recorded."""

    def __init__(self, function: Callable[..., object], what: str) -> None:
        self.function = getattr(function, "__name__", "function")
        self.cause = f"{self.function}(): {what}"
        super().__init__(f"The game failed in {self.cause}.")

    @classmethod
    def raised(cls, function: Callable[..., object], error: Exception) -> "GameError":
        """With the place in the game's own file, which is the file of its class."""
        module = type(getattr(function, "__self__", None)).__module__
        own = [f for f in walk_tb(error.__traceback__) if f[0].f_globals["__name__"] == module]
        place = f", at line {own[-1][1]} of {module}" if own else ""
        return cls(function, f"{type(error).__name__}: {str(error)[:200]}{place}")


class LogUnavailableError(ContestError):
    """The log did not answer. A command may or may not be in it: send the same id again."""


class ForbiddenError(ContestError):
    """The sender's role may not do this. Nothing was recorded."""


class KeyReplacedError(ContestError):
    """The sender's key was replaced before its command was judged. Nothing was recorded."""


class PreviewOutdatedError(ContestError):
    """A command would no longer do what its preview said. Nothing was recorded."""

    def __init__(self) -> None:
        super().__init__("Play has moved on since the preview. Look at the new one.")
