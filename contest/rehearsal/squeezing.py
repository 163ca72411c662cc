"""A world's settings for a day that is played faster than life."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from contest.events.limits import MIN_ROUND_MS
from contest.events.world import WorldSettings


def squeezed(settings: WorldSettings, times: float) -> WorldSettings:
    """With every duration that many times shorter, or as nearly so as the shortest round allows.

    All keep their proportions: a team that was frozen for 24 rounds still is. So where the round
    stops the squeeze, the fast day covers only the beginning of the game's own.
    """
    round_ms = min(settings.round_ms, max(MIN_ROUND_MS, round(settings.round_ms / times)))

    def shortened(value: Any, name: str = "") -> Any:
        if isinstance(value, Struct):
            return replace(value, **{k: shortened(v, k) for k, v in asdict(value).items()})
        if isinstance(value, list | tuple):
            return type(value)(map(shortened, value))
        is_duration = name.endswith("_ms") and isinstance(value, int)
        return -(-value * round_ms // settings.round_ms) if is_duration else value

    result: WorldSettings = shortened(settings)
    return result
