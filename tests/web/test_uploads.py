"""Creating and updating a contest over HTTP, with the worker of `contest serve`."""

import io
import os
import pty
import socket
import subprocess
from zipfile import ZipFile

import httpx
import pytest

from contest.files.limits import MAX_UPLOAD_BYTES
from tests.support.processes import CONTEST, environment, free_port, run_contest, wait_until
from tests.support.serving import api_at, serve

TEAMS = "number,name,members,e-mail\n1,=1+1,Anna Malá,a@example.org\n2,Krtci,Jan Tichý,\n"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    data = tmp_path_factory.mktemp("uploads") / "data"
    with serve(data) as server:
        server.run = lambda *args, **more: run_contest(*args, CONTEST_DATA=data, **more)
        server.key = server.run("admin-key").stdout.strip()
        yield server


def files_of(contest_id, teams=TEAMS, path="teams.csv"):
    contest = f'id = "{contest_id}"\ngame = "none"\nteams = "{path}"\nproblems = "problems.csv"\n'
    files = {"contest.toml": contest, "teams.csv": teams, "problems.csv": "number,answer\n1,3/4\n"}
    return [("files", (name, content.encode())) for name, content in files.items()]


def post(served, files, key=None, attempt="", **params):
    headers = {"Authorization": f"Bearer {key or served.key}", "Idempotency-Key": attempt}
    url = f"{served.url}/api/contests"
    return httpx.post(url, files=files, headers=headers, params=params, timeout=60, trust_env=False)


def document(api, **order):
    job = api.http.post("/documents", json=order, headers=api.headers("chief")).json()["job"]
    wait_until(lambda: api.get(f"/documents/{job}").json()["state"] in ("done", "failed"))
    return api.get(f"/documents/{job}/file").raise_for_status().content


def test_a_contest_is_previewed_and_created_once(served, contest_id):
    files, attempt = files_of(contest_id), "0123456789abcdef"
    assert post(served, files, preview="true").status_code == 200
    assert served.run("keys", contest_id).returncode != 0
    first, again = (post(served, files, attempt=attempt) for _ in range(2))
    assert (first.status_code, again.json()["keys"]) == (201, first.json()["keys"])
    assert post(served, files).status_code == 409
    assert post(served, files_of("other"), key=first.json()["keys"]["chief"]).status_code == 401
    assert served.key not in served.output()


def test_faults_are_said_in_czech_and_nothing_is_made(served, contest_id):
    reply = post(served, files_of(contest_id, "number,name\n1,A\n1,B\n"), lang="cs")
    assert reply.status_code == 422
    assert reply.json()["faults"][0].startswith("teams.csv, řádek 3")
    assert served.run("keys", contest_id).returncode != 0


@pytest.mark.parametrize("climbs", [False, True])
def test_a_contest_file_names_nothing_on_the_servers_disk(served, contest_id, tmp_path, climbs):
    (own := tmp_path / "own.csv").write_text(TEAMS)
    reply = post(served, files_of(contest_id, path=f"{'../' * 9 * climbs}{own}"), preview="true")
    assert reply.status_code == 422
    assert "Krtci" not in reply.text


def test_an_update_records_what_was_previewed_and_no_more(served, contest_id):
    keys = post(served, files_of(contest_id)).json()["keys"]
    with api_at(served.url, contest_id, keys) as api:

        def put(files, by="chief", **params):
            return api.http.put("/files", files=files, headers=api.headers(by), params=params)

        renamed = files_of(contest_id, TEAMS.replace("Krtci", "Sovy"))
        preview = put(renamed, preview="true").json()
        assert preview["changed"] == ['Team 2 "Krtci": name "Krtci" -> "Sovy".']
        other = files_of(contest_id, TEAMS.replace("Krtci", "Lvi"))
        assert put(other, effect=preview["effect"]).status_code == 409
        assert put(files_of("another")).status_code == 422
        assert put(renamed, by="checker-1").status_code == 403
        assert put(renamed, effect=preview["effect"]).json()["recorded"]
        seq = api.get("/standings").json()["seq"]
        assert put(renamed, effect=preview["effect"]).status_code == 200
        assert api.get("/standings").json()["seq"] == seq


def test_the_downloads_open_again_and_the_names_can_be_erased(served, contest_id, tmp_path):
    keys = post(served, files_of(contest_id)).json()["keys"]
    with api_at(served.url, contest_id, keys) as api:
        ZipFile(io.BytesIO(document(api, kind="files"))).extractall(tmp_path)
        unchanged = served.run("update", tmp_path / "contest.toml", "--yes")
        assert "The files have not changed" in unchanged.stdout, unchanged.stderr
        (backup := tmp_path / "copy.backup.gz").write_bytes(document(api, kind="backup"))
        assert run_contest("restore", backup, CONTEST_DATA=tmp_path / "spare").returncode == 0
        assert "Anna" in api.get("/members").text
        assert api.http.post("/erase-names", headers=api.headers("chief")).json()["recorded"]
        assert "Anna" not in api.get("/members").text
        assert api.get("/documents").json()["documents"] == []


def test_publish_waits_for_the_end_asks_about_texts_and_names_no_pupil(
    served, contest_id, tmp_path
):
    keys, site = post(served, files_of(contest_id)).json()["keys"], tmp_path / "site"

    def publish(*flags):
        return served.run("publish", contest_id, "--out", site, *flags)

    with api_at(served.url, contest_id, keys) as api:
        api.do("start_clock")
        api.do("adjust_score", team=1, points=1, reason="A misprint")
        assert "not final" in publish("--yes").stderr
        assert "A misprint" in publish("--early").stdout
        assert not site.exists()
        assert publish("--early", "--yes").returncode == 0
        assert (site / "log.jsonl").exists()
        api.do("adjust_score", team=2, points=-1, reason="Tichý Jan used a phone")
        assert "names a pupil" in publish("--early", "--yes").stderr
        assert publish("--early", "--no-log").returncode == 0
    assert not (site / "log.jsonl").exists()
    assert "Tichý" not in (site / "teams/2.html").read_text()


def test_serve_shows_the_admin_link_in_a_terminal_and_the_key_can_be_replaced(tmp_path):
    data, (terminal, its_end), shown = tmp_path / "data", pty.openpty(), b""
    command = [*CONTEST, "serve", "--port", str(free_port())]
    with subprocess.Popen(
        command, env=environment(CONTEST_DATA=data), stdout=its_end, stderr=its_end
    ) as server:
        try:
            while b"\n" not in shown.partition(b"/new#")[2]:
                shown += os.read(terminal, 4096)
            key = run_contest("admin-key", CONTEST_DATA=data).stdout.strip()
            assert f"/new#{key}".encode() in shown
            assert run_contest("admin-key", "--replace", CONTEST_DATA=data).stdout.strip() != key
        finally:
            server.terminate()
    os.close(terminal)
    os.close(its_end)


def test_an_upload_past_the_limit_is_refused_by_its_stated_length(served):
    request = (
        f"POST /api/contests HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {served.key}\r\n"
        f"Content-Type: multipart/form-data; boundary=a\r\nContent-Length: {MAX_UPLOAD_BYTES + 1}"
    )
    with socket.create_connection(("127.0.0.1", served.port), timeout=30) as connection:
        connection.sendall(f"{request}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"
