"""The jobs, run in this process on a real Redis."""

import errno
import os
import shutil

import pytest
import redis

from contest.backups.folder import KEPT, prepare, survey
from contest.backups.restoring import choose_saved
from contest.store.alarms import raised_alarms
from contest.store.keys import redis_key
from contest.store.log import FIELD
from tests.support.hall import Hall
from tests.support.processes import on_store
from workers import maintenance


@pytest.fixture
def live(redis_url, contest_id, monkeypatch):
    """A hall whose `put` makes Redis hold its log as it now is."""
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    hall = Hall(contest_id=contest_id)

    def put(lines=None, secret=b"secret"):
        with redis.Redis.from_url(redis_url) as client:
            client.delete(redis_key(contest_id, "events"))
        on_store(redis_url, lambda s: s.load(contest_id, lines or hall.referee.lines, secret))

    hall.put = put
    hall.alarms = lambda: {
        alarm.kind: alarm.message
        for alarm in on_store(redis_url, lambda store: raised_alarms(store, contest_id))
    }
    put()
    return hall


@pytest.fixture
def stick(tmp_path, monkeypatch):
    monkeypatch.setenv("CONTEST_BACKUPS", str(tmp_path / "stick"))
    prepare(tmp_path / "stick")
    return tmp_path / "stick"


def seqs_on(stick):
    return sorted(header.seq for _, header in survey(stick)[0])


def play_and_back_up(live, times, **put):
    for _ in range(times):
        live.do("adjust_score", team=1, points=1, reason="bonus")
        live.put(**put)
        maintenance.back_up(live.state.setup.id)


def test_a_broken_log_raises_alarms_and_displaces_no_backup(live, stick, redis_url, contest_id):
    maintenance.back_up(contest_id)
    with redis.Redis.from_url(redis_url) as client:
        client.xadd(redis_key(contest_id, "events"), {FIELD: live.referee.lines[1]}, id="3-0")
    maintenance.verify(contest_id)
    maintenance.back_up(contest_id)
    assert "faulty at seq 3" in live.alarms()["log_broken"]
    assert "backup_failed" in live.alarms()
    assert seqs_on(stick) == [2]


def test_only_the_newest_backups_are_kept(live, stick):
    play_and_back_up(live, KEPT + 3)
    assert seqs_on(stick) == list(range(6, KEPT + 6))
    assert choose_saved(stick).lines == live.referee.lines


def test_the_only_copy_of_a_lost_history_is_never_rotated_away(live, stick, contest_id):
    lost = Hall(contest_id=contest_id)
    live.put(lost.referee.lines)
    maintenance.back_up(contest_id)
    play_and_back_up(live, KEPT + 2)
    assert lost.state.head in [header.head for _, header in survey(stick)[0]]


def test_the_only_copy_of_the_old_keys_is_never_rotated_away(live, stick, contest_id):
    maintenance.back_up(contest_id)
    play_and_back_up(live, KEPT + 2, secret=b"after a restore from an export")
    assert b"secret" in [header.secret for _, header in survey(stick)[0]]


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_a_pulled_stick_raises_an_alarm_until_it_is_back(live, stick, leaves_mount_point):
    play_and_back_up(live, 1)
    away = stick.rename(stick.with_name("pocket"))
    if leaves_mount_point:
        stick.mkdir()
    play_and_back_up(live, 1)
    assert str(stick) in live.alarms()["backup_failed"]
    assert list(stick.glob("*")) == []
    shutil.copytree(away, stick, dirs_exist_ok=True)
    play_and_back_up(live, 1)
    assert (live.alarms(), seqs_on(stick)) == ({}, [3, 5])


def test_a_backup_that_fails_midway_leaves_nothing_behind(live, stick, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    play_and_back_up(live, 1)
    before = sorted(stick.iterdir())
    monkeypatch.setattr("os.fsync", full)
    play_and_back_up(live, 1)
    assert "No space left" in live.alarms()["backup_failed"]
    assert sorted(stick.iterdir()) == before
