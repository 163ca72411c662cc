import json
import uuid
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from contest.cli import run
from contest.hosting.embedded import EmbeddedRedis
from tests.support.hall import Hall, sample_setup
from tests.support.processes import Api, create_contest, web_server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def hall():
    return Hall()


@pytest.fixture
def contest_id():
    return f"test-{uuid.uuid4().hex[:12]}"


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A real Redis that tests share. One that kills or fills Redis starts its own."""
    with EmbeddedRedis(tmp_path_factory.mktemp("data")) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def server(redis_url, tmp_path_factory):
    """A web process that tests share, with no rate limit."""
    log_path = tmp_path_factory.mktemp("web") / "web.log"
    with web_server(redis_url, log_path, CONTEST_RATE_LIMIT=0) as process:
        yield process


@pytest.fixture
def new_api(server, redis_url):
    """Makes a contest on the shared server, from a set-up or `sample_setup`'s arguments."""
    with ExitStack() as stack:

        def make(setup=None, **settings):
            setup = setup or sample_setup(f"test-{uuid.uuid4().hex[:12]}", **settings)
            api = Api(server.url, setup.id, create_contest(redis_url, setup))
            stack.callback(api.http.close)
            return api

        yield make


@pytest.fixture
def api(new_api):
    """A started contest of three sample teams."""
    api = new_api()
    api.do("start_clock")
    return api


@pytest.fixture
def contest(monkeypatch, capsys, tmp_path):
    """Runs the command line in this process, on a data folder of the test's own.

    Returns the exit status and what was printed: standard output's JSON, if `--json` gave any.
    """
    for name in ("CONTEST_REDIS_URL", "REDIS_URL", "CONTEST_BACKUPS", "CONTEST_JOBS_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CONTEST_DATA", str(tmp_path / "data"))
    monkeypatch.setattr("contest.hosting.logs.configure_logs", lambda: None)

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments and out else out + err

    return command


@pytest.fixture
def shared(contest, monkeypatch, redis_url):
    """As `contest`, on the Redis that the tests share."""
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    return contest
