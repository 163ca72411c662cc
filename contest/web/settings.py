"""How one web process is set up."""

from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_RATE_LIMIT = 100
MAX_CONNECTIONS = 15_000


@dataclass(frozen=True)
class WebSettings:
    redis_url: str = field(repr=False)
    jobs_url: str = field(repr=False)
    rate_limit: int = DEFAULT_RATE_LIMIT  # Requests a second for each sender; 0 for no limit.
    data_folder: Path | None = None  # The embedded Redis's, if that is in use.
    metrics_key: str | None = field(default=None, repr=False)
    connections: int = MAX_CONNECTIONS
    origins: tuple[str, ...] = ()  # Other origins whose pages may send a key.

    @property
    def streams_of_a_kind(self) -> int:
        """A third for readers with a key, a third for those without, and a third stays free."""
        return self.connections // 3
