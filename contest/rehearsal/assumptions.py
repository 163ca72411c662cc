"""What a rehearsal takes for granted about pupils and volunteers."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from contest.errors import BadInputError
from contest.events.limits import MAX_TEAMS


def _between(least: float, most: float, *, default: float, means: str) -> Any:
    return field(default=default, metadata={"range": (least, most), "help": means})


class Stated(NamedTuple):
    flag: str
    value: float
    means: str


@dataclass(frozen=True, kw_only=True)
class Assumptions:
    """The defaults are estimates, not measurements of a real hall."""

    pupils: int = _between(1, 10, default=4, means="pupils in a team, each on a problem")
    solve_minutes: float = _between(
        0.1, 600, default=8, means="a middling pupil's time for a middling problem"
    )
    spread: float = _between(0, 2, default=0.35, means="how much teams differ (sigma of log speed)")
    wrong: float = _between(0, 0.95, default=0.25, means="share of answers that are wrong")
    give_up: float = _between(0, 1, default=0.25, means="chance of giving up after a wrong answer")
    mistakes: float = _between(
        0, 0.5, default=0.03, means="chance of a mistake at a visit: wrong desk, bad move, typo"
    )
    walk_seconds: float = _between(1, 600, default=15, means="a walk to a desk, or back")
    check_seconds: float = _between(1, 600, default=10, means="a checker's time for an answer")
    swap_seconds: float = _between(1, 600, default=5, means="a swapper's time for a swap")
    draw_seconds: float = _between(
        1, 600, default=15, means="a drawer's time for what one problem earns"
    )
    checkers_per_desk: int = _between(
        1, MAX_TEAMS, default=1, means="volunteers who share a checker's desk and its queue"
    )
    wait_seconds: float = _between(
        1, 3600, default=45, means="the mean wait at a desk that you will accept"
    )

    def __post_init__(self) -> None:
        for each, (flag, value, _) in zip(fields(self), self.stated(), strict=True):
            least, most = each.metadata["range"]
            if not least <= value <= most:
                raise BadInputError(f"{flag} must be from {least} to {most}, not {value}.")

    def stated(self) -> list[Stated]:
        return [
            Stated(f"--{f.name.replace('_', '-')}", getattr(self, f.name), f.metadata["help"])
            for f in fields(self)
        ]
