import json

import pytest

from contest.cli import run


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
