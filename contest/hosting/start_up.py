"""What a server looks at before it starts, so that a fault is one sentence and not a crash loop."""

import asyncio

import structlog

from contest.errors import LogUnavailableError
from contest.hosting import environment
from contest.hosting.redis_url import without_password
from contest.store.contests import Store
from contest.store.durability import risks_of

logger = structlog.get_logger()


def check_settings() -> None:
    environment.whole_number("CONTEST_RATE_LIMIT", 0)
    environment.backup_seconds()
    environment.verify_seconds()


def greet_redis(url: str) -> None:
    """Report each way in which this Redis may lose a log. Raises if it does not answer."""

    async def ask() -> list[str]:
        async with Store.at(url) as store:
            await store.ping()
            return await risks_of(store)

    try:
        risks = asyncio.run(ask())
    except LogUnavailableError as error:
        cause = str(error.__cause__ or error).rstrip(".")
        raise LogUnavailableError(
            f"Redis cannot be reached at {without_password(url)} ({cause}). "
            "Start it, or unset CONTEST_REDIS_URL and REDIS_URL to use the embedded one."
        ) from None
    for risk in risks:
        logger.warning(risk)
