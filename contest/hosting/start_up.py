"""What a server looks at before it starts, so that a fault is one sentence and not a crash loop."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from contest.errors import LogUnavailableError
from contest.hosting import environment
from contest.store.address import parse_address
from contest.store.blocking import run_on_store
from contest.store.durability import risks_of
from contest.store.jobs import check_jobs

logger = structlog.get_logger()


def check_settings() -> None:
    environment.whole_number("CONTEST_RATE_LIMIT", 0)
    environment.backup_seconds()
    environment.verify_seconds()


def check_jobs_redis(redis_url: str) -> None:
    """rq may have a Redis of its own, and beside a Cluster it must."""
    url = environment.jobs_url(redis_url)
    with _naming(url):
        check_jobs(url)


def greet_redis(url: str) -> None:
    for risk in risks_at(url):
        logger.warning(risk)


def risks_at(url: str) -> list[str]:
    """Each way in which this Redis may lose a log. Raises if it does not answer."""
    with _naming(url):
        return [risk.message for risk in run_on_store(url, risks_of)]


@contextmanager
def _naming(url: str) -> Iterator[None]:
    try:
        yield
    except LogUnavailableError as error:
        cause = str(error).removeprefix("Redis cannot be reached: ").rstrip(".")
        raise LogUnavailableError(
            f"Redis cannot be reached at {parse_address(url)} ({cause}). "
            "Start it, or unset CONTEST_REDIS_URL and REDIS_URL to use the embedded one."
        ) from None
