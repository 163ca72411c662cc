import gzip
import shutil

import pytest
import redis

from contest.backups import taking
from contest.backups.folder import prepare
from contest.backups.restoring import choose_saved
from contest.hosting.embedded import EmbeddedRedis
from contest.store.documents import DocumentStore
from tests.support.hall import sample_setup
from tests.support.processes import create_contest, on_store, wait_until
from tests.support.serving import outside_redis

NAME = "Kvetoslava Zahradnikova"


@pytest.fixture
def url(contest, tmp_path):
    with EmbeddedRedis(tmp_path / "data") as server:
        create_contest(server.url, sample_setup(), {1: NAME})
        assert contest("backup", "sample", "--backups", tmp_path / "stick")[0] == 0
        yield server.url


def files_with(text, folder):
    def content(path):
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()

    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return sorted(path.suffix for path in files if text.encode() in content(path))


def test_names_leave_redis_its_files_documents_and_backups_and_all_else_stays(
    contest, url, tmp_path
):
    create_contest(url, sample_setup("other"), {1: "Another Pupil"})
    contest("backup", "other", "--backups", tmp_path / "stick")
    (tmp_path / "stick/.sample.torn.unfinished").write_text(NAME)
    with redis.Redis.from_url(url) as client:
        client.config_set("rdbcompression", "no")  # So that a name in a rewritten file would show.
    with DocumentStore(url, "sample") as documents:
        documents.store(documents.add("diplomas", b"{}").job, NAME.encode())
    before = contest("export", "sample"), contest("keys", "sample")
    assert files_with(NAME, tmp_path) == [".aof", ".gz", ".unfinished"]

    status, said = contest("erase-names", "sample")

    assert (status, "Out of reach: the team list" in said) == (0, True)
    assert files_with(NAME, tmp_path) == []
    assert files_with("Another Pupil", tmp_path) == [".gz", ".rdb"]
    assert (contest("export", "sample"), contest("keys", "sample")) == before
    assert choose_saved(tmp_path / "stick", "sample").header.members == {}


def test_a_copy_that_cannot_be_reached_is_named_and_a_second_run_finishes(contest, url, tmp_path):
    pocket = (tmp_path / "stick").rename(tmp_path / "pocket")
    (original := tmp_path / "data/damaged-2012-12-07").mkdir()
    status, report = contest("erase-names", "sample", "--json")
    assert status == 1
    assert [place.split()[0] for place in report["not_reached"]] == [
        str(tmp_path / "stick"),
        str(original),
    ]
    pocket.rename(tmp_path / "stick")
    original.rmdir()
    assert contest("erase-names", "sample")[0] == 0
    assert files_with(NAME, tmp_path) == []


def test_a_spare_laptop_erases_names_from_the_stick_that_it_restored(
    contest, url, tmp_path, monkeypatch
):
    monkeypatch.setenv("CONTEST_DATA", str(tmp_path / "spare"))
    assert contest("restore", tmp_path / "stick")[0] == 0
    assert contest("erase-names", "sample")[0] == 0
    assert files_with(NAME, tmp_path / "stick") + files_with(NAME, tmp_path / "spare") == []


@pytest.mark.parametrize("comes_back", ["restored", "made anew"])
def test_a_stick_is_remembered_through_a_deletion(contest, url, tmp_path, comes_back):
    assert contest("delete", "sample", "--yes")[0] == 0
    if comes_back == "restored":
        assert contest("restore", tmp_path / "data/backups")[0] == 0
    else:
        create_contest(url, sample_setup(), {1: NAME})
    pocket = (tmp_path / "stick").rename(tmp_path / "pocket")
    status, said = contest("erase-names", "sample")
    assert (status, f"NOT erased from {tmp_path / 'stick'}" in said) == (1, True)
    pocket.rename(tmp_path / "stick")
    assert contest("erase-names", "sample")[0] == 0
    assert files_with(NAME, tmp_path) == []


def test_other_contests_sticks_are_searched_but_not_missed(contest, url, tmp_path):
    create_contest(url, sample_setup("other"))
    for stick in ("shared", "lost"):
        contest("backup", "other", "--backups", tmp_path / stick)
    shutil.rmtree(tmp_path / "lost")
    shutil.copy(next(tmp_path.glob("stick/*.gz")), tmp_path / "shared")
    assert contest("erase-names", "sample")[0] == 0
    assert files_with(NAME, tmp_path) == []


def test_a_backup_that_is_being_written_does_not_bring_the_names_back(url, tmp_path, monkeypatch):
    def erase_first(folder):
        with redis.Redis.from_url(url) as client:
            return client.delete("contest:{sample}:members")

    prepare(tmp_path / "second")
    monkeypatch.setattr(taking, "is_present", erase_first)
    on_store(url, lambda store: taking.take_backup(store, "sample", tmp_path / "second"))
    assert choose_saved(tmp_path / "second").header.members == {}


def test_names_leave_the_snapshot_of_an_outside_redis(contest, tmp_path, monkeypatch):
    with (
        outside_redis(tmp_path, "--rdbcompression", "no") as url,
        redis.Redis.from_url(url) as client,
    ):
        create_contest(url, sample_setup(), {1: NAME})
        client.save()
        assert files_with(NAME, tmp_path) == [".rdb"]
        monkeypatch.setenv("REDIS_URL", url)
        assert contest("erase-names", "sample")[0] == 0
        assert files_with(NAME, tmp_path) == []


@pytest.mark.parametrize(
    ("forbidden", "left"), [(["CONFIG"], []), (["CONFIG", "BGREWRITEAOF"], ["Redis"])]
)
def test_erasing_succeeds_on_a_hosted_redis_and_says_what_is_left_to_its_provider(
    contest, tmp_path, monkeypatch, forbidden, left
):
    flags = [part for name in forbidden for part in ("--rename-command", name, "")]
    with outside_redis(tmp_path, "--appendonly", "yes", "--rdbcompression", "no", *flags) as url:
        create_contest(url, sample_setup(), {1: NAME})
        monkeypatch.setenv("REDIS_URL", url)
        status, report = contest("erase-names", "sample", "--json")
        assert (status, report["not_reached"], report["left_to_provider"]) == (0, [], left)
        assert on_store(url, lambda store: store.members("sample")) == {}
        wait_until(lambda: bool(files_with(NAME, tmp_path)) == bool(left))


@pytest.mark.parametrize("command", ["erase-names", "backup"])
def test_a_mistyped_id_changes_nothing(shared, command, tmp_path):
    assert shared(command, "masso", "--backups", tmp_path / "stick")[0] == 2
    assert not (tmp_path / "stick").exists()
