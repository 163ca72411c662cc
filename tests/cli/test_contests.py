import pytest
from redis import Redis

from contest.referee.log import PAGE
from contest.store.log import FIELD, redis_key
from tests.support.disputes import cli
from tests.support.files import TOP, contest, write_contest
from tests.support.processes import Api, on_store


@pytest.fixture
def file(tmp_path, contest_id, redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    teams = "number,name,members\n1,Žížaly,Ája Ukázková\n"
    return write_contest(tmp_path, teams=teams, top=TOP.replace("sample", contest_id))


def test_a_created_contest_is_played_with_its_keys_and_exported(capsys, file, contest_id, server):
    assert contest(capsys, "create", file).status == 0
    keys = contest(capsys, "keys", contest_id, "--json").json()
    assert list(keys) == ["chief", "checker-1", "swapper-1", "drawer-1"]
    assert contest(capsys, "keys", contest_id).out.split()[1::2] == list(keys.values())
    api = Api(server.url, contest_id, keys)
    with api.http:
        api.do("start_clock")
        api.do("check_answer", by="checker-1", team=1, problem=1, correct=True, answer="½\u2028")
        assert contest(capsys, "export", contest_id).out == api.get("/events").text


def test_pupils_names_are_stored_outside_the_log(capsys, file, contest_id, redis_url):
    contest(capsys, "create", file)
    assert on_store(redis_url, lambda store: store.members(contest_id)) == {1: "Ája Ukázková"}
    exported = contest(capsys, "export", contest_id).out
    assert "Žížaly" in exported
    assert "Ukázková" not in exported


def test_an_id_that_exists_is_refused_and_keeps_its_keys(capsys, file, contest_id):
    contest(capsys, "create", file)
    keys = contest(capsys, "keys", contest_id)
    ran = contest(capsys, "create", file)
    assert (ran.status, ran.out) == (2, "")
    assert "already exists" in ran.err
    assert f"`contest update {file}`" in ran.err
    assert contest(capsys, "keys", contest_id) == keys


@pytest.mark.parametrize("command", ["keys", "export"])
def test_faulty_files_create_nothing(capsys, file, contest_id, command):
    file.with_name("problems.csv").write_text("number,piece\n1,123\n")
    assert contest(capsys, "create", file).status == 2
    for unknown in (contest_id, "\udcff *"):
        ran = contest(capsys, command, unknown)
        assert (ran.status, ran.out) == (2, "")
        assert "There is no contest" in ran.err


def test_export_gives_the_stored_bytes_even_of_a_damaged_log(
    capsysbinary, file, contest_id, redis_url
):
    lines = [b'{ "seq":%d, \xff' % seq for seq in range(1, PAGE + 3)]
    stream = redis_key(contest_id, "events")
    with Redis.from_url(redis_url) as redis:
        with redis.pipeline() as pipeline:
            for seq, line in enumerate(lines, 1):
                pipeline.xadd(stream, {FIELD: line}, id=f"{seq}-0")
            pipeline.execute()
        exported = contest(capsysbinary, "export", contest_id).out
        redis.delete(stream)
    assert exported == b"\n".join(lines) + b"\n"


def test_a_contest_is_listed_and_deleted_with_a_backup_that_restores_it(file, contest_id, tmp_path):
    def listed():
        return [c for c in cli("list", "--json").json()["contests"] if c["id"] == contest_id]

    cli("create", file)
    keys, backups = cli("keys", contest_id).out, ("--backups", tmp_path / "backups")
    assert [(c["title"], c["phase"], c["teams"]) for c in listed()] == [("Sample", "ready", 1)]
    assert contest_id in cli("list").out
    assert cli("delete", contest_id, *backups, input=b"n\n").status == 1
    assert cli("delete", contest_id, *backups).status == 2
    assert listed()
    deleted = cli("delete", contest_id, *backups, "--json", input=b"y\n").json()
    assert (deleted["deleted"], listed()) == (True, [])
    assert cli("delete", contest_id, *backups, "--yes").status == 2
    assert cli("restore", deleted["backup"]).status == 0
    assert cli("keys", contest_id).out == keys
