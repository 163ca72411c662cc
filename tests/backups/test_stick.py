"""A stick that is out when the server starts."""

from types import SimpleNamespace

import pytest

from contest.backups import folder as folders
from contest.backups.folder import MARK, prepare
from contest.backups.taking import back_up
from contest.errors import BadInputError
from contest.hosting.embedded import EmbeddedRedis
from tests.support.hall import sample_setup
from tests.support.processes import create_contest, on_store, wait_until
from tests.support.serving import alarms, api_at, embedded_url, serve


def test_with_no_mount_point_it_starts_and_raises_the_alarm_until_the_stick_is_in(tmp_path):
    data, stick = tmp_path / "data", tmp_path / "stick/maso"
    with serve(data, "--backups", stick, CONTEST_BACKUP_SECONDS=1) as server:
        keys = create_contest(embedded_url(data), sample_setup())
        with api_at(server.url, "sample", keys) as api:
            assert str(stick) in wait_until(lambda: alarms(api).get("backup_failed"))
            assert not stick.parent.exists()
            stick.parent.mkdir()
            wait_until(lambda: "backup_failed" not in alarms(api))
    assert list(stick.glob("sample.*.backup.gz"))


def test_nothing_is_written_to_the_bare_mount_point_of_a_stick_that_was_used(contest, tmp_path):
    mount = tmp_path / "stick"
    mount.mkdir()
    contest("doctor", "--backups", mount / "maso")
    mount.rename(tmp_path / "pocket")
    mount.mkdir()
    assert contest("doctor", "--backups", mount / "maso")[0] == 1
    with EmbeddedRedis(tmp_path / "data") as redis:
        create_contest(redis.url, sample_setup())
        with pytest.raises(BadInputError, match="Plug the stick in"):
            on_store(redis.url, lambda store: back_up(store, "sample", mount / "maso"))
    assert list(mount.iterdir()) == []


@pytest.mark.parametrize("known_by", ["its place", "fstab"])
def test_a_mount_point_is_not_used_before_its_first_stick_is_in(tmp_path, monkeypatch, known_by):
    (mount := tmp_path / "media/stick").mkdir(parents=True)
    (tmp_path / "fstab").write_text(f"# none {tmp_path} x\nLABEL=S {mount} vfat noauto 0 0\n")
    if known_by == "fstab":
        monkeypatch.setattr(folders, "FSTAB", tmp_path / "fstab")
    else:
        monkeypatch.setattr(folders, "MOUNT_FOLDERS", [mount.parent])
    mounts = [SimpleNamespace(mountpoint="/")]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    with pytest.raises(BadInputError, match="Plug the stick in"):
        prepare(mount / "maso")
    mounts.append(SimpleNamespace(mountpoint=str(mount)))
    prepare(mount / "maso")
    assert (mount / "maso" / MARK).exists()
