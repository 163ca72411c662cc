import gzip
import re
import stat
import time

import pytest
import redis
from hypothesis import given, settings
from hypothesis import strategies as st

from contest.backups.file import FORMAT, Header
from contest.backups.folder import path_for, save
from contest.backups.restoring import read_saved
from contest.errors import ContestError, LogUnavailableError
from contest.store.contests import Store
from contest.store.log import redis_key
from tests.support.hall import Hall, sample_setup
from tests.support.processes import create_contest, on_store, web_server
from tests.support.serving import api_at, embedded_url

MINUTE_MS = 60_000


def played(contest_id, started_s=0):
    """Started at `started_s` since 1970, with its last record a minute later."""
    hall = Hall(contest_id=contest_id, started=False)
    hall.seconds = started_s
    hall.do("start_clock")
    hall.seconds += 60
    hall.earn(1, 1, 2)
    assert hall.draw(1, 1).ok
    return hall


def backup_of(hall, folder):
    state = hall.state
    header = Header(FORMAT, state.setup.id, *state.head, state.time, b"secret", {1: "Jana Nová"})
    save(path_for(folder, header), header, hall.referee.lines, {"diplomas": b"%PDF-1.7"})
    return path_for(folder, header)


def keys_in_redis(redis_url, contest_id):
    with redis.Redis.from_url(redis_url) as client:
        return client.keys(redis_key(contest_id, "*"))


def test_on_a_spare_laptop_the_cards_still_work_and_only_shared_cursors_resume(
    contest, server, redis_url, contest_id, tmp_path, monkeypatch
):
    keys = create_contest(redis_url, sample_setup(contest_id), {1: "Jana Nová"})
    with api_at(server.url, contest_id, keys) as api, monkeypatch.context() as on_the_first:
        on_the_first.setenv("CONTEST_REDIS_URL", redis_url)
        api.do("start_clock")
        _, backup = contest("backup", contest_id, "--backups", tmp_path / "stick", "--json")
        lost = {"id": "lost", "team": 1, "problem": 1, "correct": True}
        api.do("check_answer", "checker-1", **lost)
        with api.follow("/events") as feed:
            _, shared_cursor, lost_cursor = (next(feed)[0] for _ in range(3))
    [stored] = (tmp_path / "stick").glob("*.gz")
    assert (str(stored), stat.S_IMODE(stored.stat().st_mode)) == (backup["file"], 0o600)

    status, said = contest("restore", tmp_path / "stick")
    assert status == 0
    assert "cards still work" in said
    with (
        web_server("", tmp_path / "web.log", CONTEST_DATA=tmp_path / "data") as spare,
        api_at(spare.url, contest_id, keys) as api,
    ):
        members = on_store(embedded_url(tmp_path / "data"), lambda store: store.members(contest_id))
        assert members == {1: "Jana Nová"}
        stale = api.headers("chief") | {"Accept": "text/event-stream", "Last-Event-ID": lost_cursor}
        for _ in ("beyond the end", "at a seq that another record now has"):
            reply = api.http.get("/events", headers=stale)
            assert (reply.status_code, reply.json()["code"]) == (409, "unknown_cursor")
            assert api.do("check_answer", "checker-1", **lost) == 3
        with api.follow("/events", **{"Last-Event-ID": shared_cursor}) as feed:
            assert next(feed)[1]["seq"] == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_is_restored_byte_for_byte_however_it_travelled(
    shared, contest_id, tmp_path, encoding
):
    text = played(contest_id).export(tmp_path / "log").read_text()
    (tmp_path / "log").write_text(text, encoding, newline="\r\n")
    status, said = shared("restore", tmp_path / "log")
    assert status == 0
    assert "cards will not work" in said
    assert shared("export", contest_id) == (0, text)


def test_a_contest_is_never_overwritten(shared, redis_url, contest_id, tmp_path):
    keys = create_contest(redis_url, sample_setup(contest_id))
    before = shared("export", contest_id), sorted(keys_in_redis(redis_url, contest_id))
    status, said = shared("restore", backup_of(played(contest_id), tmp_path))
    assert status == 2
    assert "already exists" in said
    assert (shared("export", contest_id), sorted(keys_in_redis(redis_url, contest_id))) == before
    assert shared("keys", contest_id, "--json") == (0, keys)


@pytest.mark.parametrize(
    ("spoil", "status", "said"),
    [
        (lambda text: text.replace(b'"row":1', b'"row":2'), 1, "faulty at seq 5"),
        (lambda text: text[:-20], 1, "faulty at seq 5"),
        (lambda text: b"".join(text.splitlines(True)[:-1]), 1, "should end at seq 5"),
        (lambda text: text.replace(b"c2VjcmV0", b"c2VjcmV1"), 1, "header"),
        (lambda text: text.replace(b"JVBERi0x", b"JVBERi0y"), 1, "the organiser's files"),
        (lambda text: gzip.compress(text)[:-9], 1, "cut short"),
        (lambda text: text.replace(b'{"backup":2', b'{"backup":3'), 2, "Upgrade"),
        (lambda text: b"", 2, "empty"),
        (lambda text: b"number,name\n1,A\n", 2, "not a contest's log"),
        (lambda text: gzip.compress(b"x" * 10_000_000), 2, "not a contest's log"),
    ],
)
def test_a_faulty_file_restores_nothing(
    shared, redis_url, contest_id, tmp_path, spoil, status, said
):
    path = backup_of(played(contest_id), tmp_path)
    path.write_bytes(spoil(gzip.decompress(path.read_bytes())))
    result = shared("restore", path)
    assert result[0] == status
    assert said in result[1]
    assert keys_in_redis(redis_url, contest_id) == []


def test_an_export_with_its_tail_cut_is_refused_given_the_head(shared, contest_id, tmp_path):
    hall = played(contest_id)
    log = hall.export(tmp_path / "log")
    hall.earn(2, 1)
    assert shared("restore", log, "--head", hall.state.hash)[0] == 1


def test_a_log_that_redis_loses_while_it_is_loaded_is_not_put_in_place(
    redis_url, contest_id, monkeypatch
):
    stage = Store._stage
    monkeypatch.setattr(Store, "_stage", lambda store, key, lines: stage(store, key, lines[:-1]))
    with pytest.raises(LogUnavailableError):
        on_store(redis_url, lambda store: store.load(contest_id, played(contest_id).referee.lines))
    assert keys_in_redis(redis_url, contest_id) == []


def test_from_a_folder_the_longest_good_backup_of_the_chosen_contest_is_taken(
    shared, contest_id, tmp_path
):
    hall = played(contest_id)
    backup_of(hall, tmp_path)
    [good] = hall.earn(2, 1)
    backup_of(hall, tmp_path)
    hall.earn(2, 2)
    torn = backup_of(hall, tmp_path)
    torn.write_bytes(torn.read_bytes()[:-50])
    backup_of(played("rehearsal"), tmp_path)
    status, said = shared("restore", tmp_path)
    assert status == 2
    assert f"rehearsal, {contest_id}. Choose one" in said
    status, said = shared("restore", tmp_path, "--contest", contest_id)
    assert status == 0
    assert f"to seq {good} " in said
    assert f"{torn} is passed over" in said


@pytest.mark.parametrize(
    ("started_min_ago", "flags", "left_min"),
    [(10, [], 80), (10, ["--resume-clock"], 89), (-60, [], 89), (200, [], 0)],
    ids=["the outage counts", "unless told", "a slow spare gives no time", "play has ended"],
)
def test_the_clock_on_the_spare_laptop(
    shared, server, contest_id, tmp_path, started_min_ago, flags, left_min
):
    path = backup_of(played(contest_id, time.time() - 60 * started_min_ago), tmp_path)
    _, restored = shared("restore", path, *flags, "--json")
    with api_at(server.url, contest_id, {}) as api:
        shown_ms = api.get("/clock", by=None).json()["remaining_ms"]
    assert (left_min - 0.5) * MINUTE_MS < shown_ms <= restored["remaining_ms"] + 1000
    assert restored["remaining_ms"] <= left_min * MINUTE_MS + 1


def test_each_room_keeps_its_own_clock_and_a_practice_is_called_one(shared, contest_id, tmp_path):
    hall = Hall(contest_id=contest_id, rooms=["M1", "M2", "M3"], started=False)
    hall.do("start_practice")
    for room, started_min_ago in (("M1", 17), ("M2", 10)):
        hall.seconds = time.time() - 60 * started_min_ago - 1
        hall.do("start_clock", room=room)
    status, said = shared("restore", backup_of(hall, tmp_path))
    assert status == 0
    assert re.findall(r"(M\d) has run on: (\d+):", said) == [("M1", "72"), ("M2", "79")]
    assert "M3 is not running: the phase is ready" in said
    assert "This is a PRACTICE" in said


def test_after_a_restore_the_chief_sees_how_many_entries_each_desk_has_resent(
    shared, server, contest_id, tmp_path
):
    hall = played(contest_id, time.time() - 600)
    late = {"correct": True, "vouch": ["on_paper", "entered_late"]}
    backed_up = hall.do("check_answer", "checker-1", team=2, problem=1, **late)
    shared("restore", backup_of(hall, tmp_path))
    with api_at(server.url, contest_id, shared("keys", contest_id, "--json")[1]) as api:
        for problem in (2, 3, 3):
            api.do("check_answer", "checker-1", id=f"p{problem}", team=2, problem=problem, **late)
        api.do("check_answer", "checker-1", team=3, problem=1, correct=True)
        view = api.get("/restore").json()
    assert (view["restore"]["seq"], view["restore"]["hash"]) == (backed_up, hall.state.hash)
    resent = {each["desk"]: each["resent"] for each in view["desks"]}
    assert resent == {"checker-1": 2, "swapper-1": 0, "drawer-1": 0}


def test_a_contest_that_was_never_restored_has_no_counts(api):
    assert api.get("/restore").json() == {"restore": None, "desks": []}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return read_saved(backup_of(played("sample"), tmp_path_factory.mktemp("fuzz")))


@settings(max_examples=300)
@given(st.booleans(), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=8))
def test_a_mangled_backup_is_refused_or_reads_the_same(sound, packed, where, cut, junk):
    stored = sound.path.read_bytes() if packed else gzip.decompress(sound.path.read_bytes())
    start = int(where * len(stored))
    mangled = sound.path.with_name("mangled")
    mangled.write_bytes(stored[:start] + junk + stored[start + cut :])
    try:
        saved = read_saved(mangled)
    except ContestError:
        return
    assert saved[1:4] == sound[1:4]
