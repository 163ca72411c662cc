"""Two laptops and one stick: a log that is behind its backups, or has parted from them."""

import re
import shlex
import shutil

import pytest

from contest.backups.deleting import back_up_before_deleting, delete_contest
from contest.backups.restoring import choose_saved
from contest.backups.taking import back_up
from contest.hosting.embedded import EmbeddedRedis
from contest.rulings.pupils import pupils_changed_by_chief
from contest.store.alarms import raised_alarms
from tests.support.hall import sample_setup
from tests.support.processes import create_contest, on_store

PDF = b"%PDF-1.7\n" + bytes(range(256)) * 3000


class Laptop:
    def __init__(self, data, redis, contest, monkeypatch, stick):
        self.data, self.url, self.stick = data, redis.url, stick
        self._contest, self._monkeypatch = contest, monkeypatch

    def __call__(self, *arguments):
        self._monkeypatch.setenv("CONTEST_DATA", str(self.data))
        return self._contest(*arguments)

    def play(self, records):
        for _ in range(records):
            ruling = ("sample", 1, 1, "--reason", self.data.name, "--yes")
            status, said = self("chief", "adjust", *ruling)
            assert status == 0, said

    def back_up(self):
        return self("backup", "sample", "--backups", self.stick, "--json")[1]["file"]

    def log(self):
        return self("export", "sample")[1].splitlines()

    def about_backups(self):
        """What `doctor` finds wrong with them, apart from the disk that they are on."""
        _, report = self("doctor", "--backups", self.stick, "--json")
        found = [each for each in report["findings"] if each["check"] == "backups"]
        return [(each["level"], each["message"]) for each in found[:-1]]

    def obey(self, message, which):
        """Run the command that a message names."""
        status, said = self(*shlex.split(re.findall(r"contest (restore .*)", message)[which]))
        assert status == 0, said
        return said

    def delete(self):
        async def delete(store):
            backup = await back_up_before_deleting(store, "sample", None)
            return await delete_contest(store, "sample", backup)

        self._monkeypatch.setenv("CONTEST_DATA", str(self.data))
        return on_store(self.url, delete)


@pytest.fixture
def laptops(contest, monkeypatch, tmp_path):
    """The first died at seq 2. The spare was restored from its backup, and has played to seq 5."""
    datas = tmp_path / "first", tmp_path / "spare"
    with EmbeddedRedis(datas[0]) as one, EmbeddedRedis(datas[1]) as other:
        first, spare = (
            Laptop(data, redis, contest, monkeypatch, tmp_path / "my stick")
            for data, redis in zip(datas, (one, other), strict=True)
        )
        create_contest(first.url, sample_setup(), {1: "Sample Pupil"})
        first.play(1)
        first.back_up()
        assert spare("restore", spare.stick)[0] == 0
        on_store(spare.url, lambda store: store.files("sample").put(PDF, "diplomas"))
        spare.play(3)
        spare.back_up()
        yield first, spare


def test_a_laptop_that_is_behind_does_not_serve_and_names_the_command_that_catches_up(laptops):
    first, spare = laptops
    [(level, message)] = first.about_backups()
    assert (level, first("doctor")[0]) == ("fault", 1)
    assert re.search(r"machine has it to seq 2,.*\n.*backup has it to seq 5,", message)
    assert first("serve", "--port", 0) == (2, f"contest: {message}\n")
    first.obey(message, 0)
    assert (first.log(), first.about_backups()) == (spare.log(), [])
    assert first("keys", "sample") == spare("keys", "sample")
    assert on_store(first.url, lambda store: store.files("sample").all()) == {"diplomas": PDF}


def test_the_longest_backup_of_a_history_is_restored_and_not_the_newest(laptops):
    first, _ = laptops
    first.back_up()
    assert choose_saved(first.stick).state.seq == 5


def test_an_early_backup_that_is_restored_by_mistake_does_not_hide_the_later_ones(
    laptops, tmp_path
):
    first, _ = laptops
    early, first.data = first.back_up(), tmp_path / "third"
    status, said = first("restore", early)
    [(level, message)] = first.about_backups()
    assert (status, level, message in said) == (0, "fault", True)
    assert first("restore", early, "--replace")[0] == 0, "to go back on purpose"
    assert (len(first.log()), first.about_backups()) == (2, [])


def test_a_stick_that_comes_after_the_start_raises_an_alarm_until_that_is_settled(laptops):
    async def alarms_after_a_backup(store):
        await back_up(store, "sample", first.stick)
        return [alarm.kind for alarm in await raised_alarms(store, "sample")]

    first, _ = laptops
    assert "backup_ahead" in on_store(first.url, alarms_after_a_backup)
    first.obey(first.about_backups()[0][1], 1)
    assert "backup_ahead" not in on_store(first.url, alarms_after_a_backup)


def test_where_histories_part_both_are_shown_and_the_one_that_loses_is_kept(laptops):
    first, spare = laptops
    first.play(1)
    own = first.log()
    [(_, message)] = first.about_backups()
    assert "differ from seq 3 on" in message
    assert first("restore", first.stick)[0] == 2
    assert first.log() == own
    said = first.obey(message, 0)
    assert (first.log(), first.about_backups()) == (spare.log(), [])
    assert first("restore", re.search("kept in (.*)", said)[1], "--replace")[0] == 0
    assert (first.log(), first.about_backups()) == (own, [])


def test_a_third_laptop_must_choose_between_histories_unless_one_was_chosen(laptops, monkeypatch):
    first, spare = laptops
    first.play(1)
    own = first.back_up()
    status, said = spare("restore", spare.stick)
    assert (status, "2 histories" in said, own in said) == (2, True, True)
    first.obey(first.about_backups()[0][1], 1)
    assert first.about_backups() == []
    first.back_up()
    assert str(choose_saved(first.stick).path) == own
    spare.play(1)
    spare.back_up()
    assert [level for level, _ in first.about_backups()] == ["fault"], "the other has gone on"


def test_an_append_only_file_that_was_cut_is_noticed(laptops, tmp_path):
    first, spare = laptops
    shutil.copytree(spare.data / "redis/appendonlydir", tmp_path / "cut/redis/appendonlydir")
    [appended] = tmp_path.glob("cut/redis/appendonlydir/*.incr.aof")
    stored = appended.read_bytes()
    appended.write_bytes(stored[: stored.index(b'{"seq":4,') + 20])
    first.data = tmp_path / "cut"
    status, said = first("serve", "--port", 0)
    assert (status, "This machine has it to seq 3" in said) == (2, True)
    first.obey(said, 0)
    assert first.log() == spare.log()


def test_a_deleted_contest_is_not_missed_and_can_be_brought_back(laptops, tmp_path):
    _, spare = laptops
    log, keys = spare.log(), spare("keys", "sample")
    pocket = spare.stick.rename(tmp_path / "pocket")
    backup = spare.delete()
    pocket.rename(spare.stick)
    assert (spare("keys", "sample")[0], spare.about_backups()) == (2, [])
    create_contest(spare.url, sample_setup())
    assert spare.about_backups() == [], "nor when its id is used again"
    assert spare("restore", backup, "--replace")[0] == 0
    assert (spare.log(), spare("keys", "sample"), spare.about_backups()) == (log, keys, [])


def test_the_names_of_a_deleted_contest_can_still_be_erased(laptops):
    _, spare = laptops
    changed = on_store(
        spare.url, lambda it: pupils_changed_by_chief(it, "sample", 1, "Another Pupil")
    )
    on_store(spare.url, lambda store: store.set_members("sample", changed))
    backup = spare.delete()
    assert choose_saved(backup).header.members_in_files
    assert spare("erase-names", "sample")[0] == 0
    for saved in map(choose_saved, (backup, spare.stick)):
        assert (saved.header.members, saved.header.members_in_files) == ({}, {})
        assert saved.files == {"diplomas": PDF}


def test_a_laptop_that_never_had_the_contest_is_told_of_it_and_stays_ready(laptops, tmp_path):
    first, _ = laptops
    first.data = tmp_path / "third"
    [(level, message)] = first.about_backups()
    assert level == "warning"
    assert "to seq 5" in first.obey(message, 0)
