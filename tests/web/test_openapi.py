"""schemathesis tries every operation of the description against a running server."""

import json
import os
import re
import subprocess
import sys

import pytest

from contest.events.setup import Hall
from contest.store.credentials import Sender, key_for
from contest.web.routes import all_endpoints
from tests.support.finish import play_row
from tests.support.hall import sample_setup
from tests.support.processes import Api, create_contest, environment, on_store, web_server
from tests.support.topologies import Node

IS_LONG = os.environ.get("FAULTS") == "long"
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "unsupported_method",
    "allow_header_conformance",
    "ignored_auth",
]


def test_the_description_has_every_route_once_and_says_which_stream(api):
    paths = api.http.get(f"{api.url}/openapi.json").json()["paths"]
    operations = [operation for methods in paths.values() for operation in methods.values()]
    assert len({operation["operationId"] for operation in operations}) == len(all_endpoints())
    clock = paths["/api/contests/{id}/clock"]["get"]
    assert "text/event-stream" in clock["responses"]["200"]["content"]


def test_the_description_keeps_to_what_client_generators_read(api):
    text = api.http.get(f"{api.url}/openapi.json").text
    assert re.findall(r'"items":false|"prefixItems"|"default":', text) == []
    titles = [schema["title"] for schema in json.loads(text)["components"]["schemas"].values()]
    assert len(set(titles)) == len(titles)


USE_THE_GENERATED_CLIENT = """
import sys
from generated import AuthenticatedClient, models
from generated.api.default import get_standings, post_commands

url, contest, key = sys.argv[1:]
client = AuthenticatedClient(url, key, httpx_args={"trust_env": False})
for id in ("first", "second"):
    kind = models.CheckAnswerType.CHECK_ANSWER
    check = models.CheckAnswer(type_=kind, id=id, team=1, problem=1, correct=True)
    outcome = post_commands.sync(contest, client=client, body=check)
    print(outcome.ok, outcome.seq, outcome.code or None)
print(get_standings.sync(contest, client=client).standings[0].name)
"""


@pytest.mark.install
@pytest.mark.timeout(600)
def test_a_generated_python_client_posts_a_command(api, tmp_path):
    """The generator needs an older httpx than this project does, so it has its own environment."""

    def run(*command):
        env = environment(PATH=f"{tmp_path}/venv/bin:{os.environ['PATH']}")
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (tmp_path / "openapi.json").write_bytes(api.http.get(f"{api.url}/openapi.json").content)
    run(sys.executable, "-m", "venv", "venv")
    run("pip", "install", "openapi-python-client==0.29.1")
    flags = ["--path=openapi.json", "--output-path=generated", "--meta=none", "--fail-on-warning"]
    run("openapi-python-client", "generate", *flags)
    printed = run("python", "-c", USE_THE_GENERATED_CLIENT, api.url, api.id, api.keys["chief"])
    assert printed.splitlines() == ["True 3 None", "False 4 already_solved", "Team 1"]


@pytest.mark.timeout(1800 if IS_LONG else 300)
def test_generated_requests_get_the_replies_that_are_described(tmp_path):
    with (
        Node(tmp_path) as redis,
        web_server(redis.url, tmp_path / "web.log", CONTEST_RATE_LIMIT=0) as server,
    ):
        setup = sample_setup("fuzzed", hall=Hall(standings="live"))
        api = Api(server.url, setup.id, create_contest(redis.url, setup))
        with api.http:
            api.do("start_clock")
            play_row(api, 1, 1)
            secret = on_store(redis.url, lambda store: store.secret(setup.id))
            # Keys so far ahead that no generated `replace_key` voids them.
            chief, drawer = (key_for(secret, Sender(by, 10**13)) for by in ("chief", "drawer-1"))
            (tmp_path / "schemathesis.toml").write_text(_configuration(chief, drawer))
            result = _run_schemathesis(server.url, tmp_path)
            assert result.returncode == 0, result.stdout[-20_000:]
            assert f"Tested: {len(all_endpoints()) - 3}" in result.stdout  # And the description.
            assert json.loads(api.get("/events").content.splitlines()[-1])["seq"] > 4
    assert "Traceback" not in server.log_path.read_text()


def _configuration(chief, drawer):
    known = '"path.id" = "fuzzed", "path.desk" = "drawer-1"'
    return f"""
        headers = {{ Authorization = "Bearer {chief}" }}
        parameters = {{ {known} }}
        generation.max-examples = {100 if IS_LONG else 4}
        [[operations]]
        include-path-regex = "/teams/[{{]"
        parameters = {{ {known}, "path.team" = 1 }}
        [[operations]]
        include-name-regex = "/station|POST .*/presence"
        headers = {{ Authorization = "Bearer {drawer}" }}
        [[operations]]
        include-path-regex = "/commands"
        generation.max-examples = {2000 if IS_LONG else 40}
    """


def _run_schemathesis(url, folder):
    options = {
        "--checks": ",".join(CHECKS),
        "--phases": "coverage,fuzzing" if IS_LONG else "fuzzing",
        "--seed": "1",
        "--generation-database": "none",
        "--suppress-health-check": "all",
        "--max-redirects": "0",
    }
    flags = [part for option in options.items() for part in option]
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        *("--exclude-path-regex", "/(files|erase-names)$"),  # They need a worker.
        f"{url}/openapi.json",
        *flags,
    ]
    env = environment(NO_PROXY="127.0.0.1", no_proxy="127.0.0.1")
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
