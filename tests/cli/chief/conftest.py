import pytest

from tests.support.disputes import cli


@pytest.fixture
def chief(api, redis_url, monkeypatch):
    """Runs `contest chief` beside the server that `api` talks to."""
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    return lambda command, *arguments, **options: cli(
        "chief", command, api.id, *arguments, **options
    )
