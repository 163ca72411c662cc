from hashlib import sha256

import pytest

from contest.errors import BadInputError, UnknownContestError
from contest.store.files import PART
from contest.store.keys import Key, redis_key
from tests.support.hall import sample_setup
from tests.support.processes import on_store, wait_until

PDF = bytes(range(251)) * (PART // 100)
DIGEST = sha256(PDF).hexdigest()


@pytest.fixture
def do(redis_url, contest_id):
    """Runs an action on a store that holds a contest with pupils and a PDF."""
    members = {1: "Šárka / Jan", 2: "Eva"}
    on_store(redis_url, lambda store: store.create(sample_setup(contest_id), members, [PDF]))
    return lambda action: on_store(redis_url, action)


def test_a_contest_is_never_created_twice(do, contest_id):
    async def everything(store):
        files = await store.files(contest_id).all()
        return await store.log(contest_id).read(0), await store.secret(contest_id), files

    before = do(everything)
    with pytest.raises(BadInputError, match="already exists"):
        do(lambda store: store.create(sample_setup(contest_id, teams=5), files=[b"another"]))
    assert do(everything) == before


def test_a_file_comes_back_by_its_hash_or_by_its_name(do, contest_id):
    for design in (b"first design", b"second"):
        do(lambda store, design=design: store.files(contest_id).put(design, "diplomas"))
    assert do(lambda s: s.files(contest_id).all()) == {DIGEST: PDF, "diplomas": b"second"}
    do(lambda store: store.files(contest_id).remove("diplomas"))
    with pytest.raises(BadInputError, match="contest update"):
        do(lambda store: store.files(contest_id).get("diplomas"))


def test_a_damaged_file_is_refused_until_it_is_stored_again(do, contest_id):
    do(lambda store: store.redis.hdel(redis_key(contest_id, Key.FILES), f"{DIGEST}/1"))
    with pytest.raises(BadInputError, match="damaged"):
        do(lambda store: store.files(contest_id).get(DIGEST))
    do(lambda store: store.files(contest_id).put(PDF))
    assert do(lambda store: store.files(contest_id).get(DIGEST)) == PDF


def test_setting_some_teams_pupils_leaves_the_others(do, contest_id):
    do(lambda store: store.set_members(contest_id, {2: "", 3: 'Žofie "Ž" 🙂'}))
    assert do(lambda store: store.members(contest_id)) == {1: "Šárka / Jan", 3: 'Žofie "Ž" 🙂'}
    do(lambda store: store.set_members(contest_id, {1: "", 3: ""}))
    assert do(lambda store: store.members(contest_id)) == {}


def test_deleting_a_contest_leaves_no_key_though_a_job_outlives_it(do, contest_id, api):
    do(lambda store: store.delete(contest_id))
    do(lambda store: store.notes(contest_id, Key.ALARMS).set("late", "note"))
    assert do(lambda store: store.redis.keys(redis_key(contest_id, "*"))) == []
    for unknown in (contest_id, "*"):
        with pytest.raises(UnknownContestError):
            do(lambda store, unknown=unknown: store.delete(unknown))
    assert api.id in do(lambda store: store.ids())


def test_a_running_server_forgets_a_deleted_contest(api, redis_url):
    on_store(redis_url, lambda store: store.delete(api.id))
    wait_until(lambda: api.get("/clock").status_code == 404)
