import pytest
import redis

from contest.hosting.embedded import EmbeddedRedis
from contest.store.log import FIELD, redis_key
from tests.support.hall import Hall
from tests.support.processes import on_store


@pytest.fixture
def day(contest, tmp_path):
    """A stopped Redis that holds six records, of which a backup holds five."""
    hall = Hall()
    with EmbeddedRedis(tmp_path / "data") as server, redis.Redis.from_url(server.url) as client:
        on_store(server.url, lambda store: store.load("sample", hall.referee.lines))
        for reason in ("third", "fourth", "fifth", "sixth"):
            seq = hall.do("adjust_score", team=1, points=1, reason=reason)
            client.xadd(
                redis_key("sample", "events"), {FIELD: hall.referee.lines[-1]}, id=f"{seq}-0"
            )
            if seq == 5:
                contest("backup", "sample", "--backups", tmp_path / "stick")
        hall.keys = contest("keys", "sample")
    [hall.file] = (tmp_path / "data/redis/appendonlydir").glob("*.incr.aof")
    hall.text = lambda seq: b"".join(line + b"\n" for line in hall.referee.lines[:seq]).decode()
    return hall


def garble(stored, seq=4):
    return stored.replace(b"$3\r\n%d-0" % seq, b"#garbage")


def test_sound_files_are_left_alone(contest, day):
    before = day.file.read_bytes()
    assert "There is nothing to repair" in contest("repair", "--yes")[1]
    assert day.file.read_bytes() == before


def test_a_damaged_file_points_to_the_repair_which_asks_first_and_keeps_the_original(
    contest, day, tmp_path
):
    damaged = day.file.read_bytes() + bytes(512)  # As a power cut leaves it.
    day.file.write_bytes(damaged)
    status, said = contest("export", "sample")
    assert (status, "Run `contest repair`" in said) == (2, True)
    status, said = contest("repair")
    assert (status, "keeps sample to seq 6" in said, day.file.read_bytes()) == (1, True, damaged)
    assert contest("repair", "--yes")[0] == 0
    [original] = tmp_path.glob(f"data/damaged-*/appendonlydir/{day.file.name}")
    assert original.read_bytes() == damaged
    assert contest("export", "sample") == (0, day.text(6))


@pytest.mark.parametrize(
    ("spoil", "has_stick", "saved"),
    [
        (garble, False, 3),
        (garble, True, 5),
        (lambda stored: stored.replace(b"fourth", b"f0urth"), True, 5),
        (lambda stored: b"\0" * len(stored), True, 5),
        (lambda stored: stored[: stored.index(b"fourth")], True, 5),
    ],
    ids=[
        "garbage",
        "garbage, and a backup",
        "a changed byte that Redis loads",
        "all is lost",
        "a lost tail",
    ],
)
def test_the_repair_keeps_all_that_verifies_in_the_file_or_a_backup(
    contest, day, tmp_path, spoil, has_stick, saved
):
    day.file.write_bytes(spoil(day.file.read_bytes()))
    assert contest("repair", "--yes", *["--backups", tmp_path / "stick"] * has_stick)[0] == 0
    with EmbeddedRedis(tmp_path / "data"):
        assert contest("export", "sample") == (0, day.text(saved))
        assert contest("keys", "sample") == day.keys


def test_files_that_are_in_use_are_not_repaired(contest, tmp_path):
    with EmbeddedRedis(tmp_path / "data"):
        status, said = contest("repair", "--yes")
    assert (status, "Stop `contest serve` first" in said) == (2, True)
