import pytest
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.hosting.embedded import EmbeddedRedis
from contest.store.documents import CHUNK, KEPT, LIFE_S, DocumentGoneError, DocumentStore
from contest.store.jobs import job_queue
from contest.store.keys import redis_key


@pytest.fixture
def redis(redis_url):
    with job_queue(redis_url).connection as redis:
        yield redis


def test_a_large_document_comes_back_whole_and_every_key_expires(redis, redis_url, contest_id):
    documents, content = DocumentStore(redis_url, contest_id), bytes(range(251)) * (CHUNK // 100)
    status = documents.add("pack", b"{}")
    documents.store(status.job, content)
    assert b"".join(documents.chunks(replace(status, size=len(content)))) == content
    lives = [redis.ttl(key) for key in redis.scan_iter(redis_key(contest_id, "*"))]
    assert len(lives) == 2
    assert all(0 < life <= LIFE_S for life in lives)


def test_only_the_latest_documents_are_kept(redis, redis_url, contest_id):
    documents = DocumentStore(redis_url, contest_id)
    added = [documents.add("results", b"{}") for _ in range(KEPT + 2)]
    assert documents.statuses() == added[:1:-1]
    with pytest.raises(DocumentGoneError):
        documents.status(added[0].job)


def test_a_job_that_outlives_the_erasing_of_names_stores_nothing(redis, redis_url, contest_id):
    documents = DocumentStore(redis_url, contest_id)
    status = documents.add("diplomas", b"{}")
    documents.clear()
    with pytest.raises(DocumentGoneError):
        documents.store(status.job, b"A pupil's name")
    with pytest.raises(DocumentGoneError):
        documents.update(status)
    assert list(redis.scan_iter(redis_key(contest_id, "*"))) == []


def test_a_document_never_takes_the_memory_that_the_log_needs(tmp_path):
    with EmbeddedRedis(tmp_path) as server, job_queue(server.url).connection as redis:
        redis.config_set("maxmemory", 20_000_000)
        documents = DocumentStore(server.url, "small")
        with pytest.raises(BadInputError, match="Make it on the command line"):
            documents.store(documents.add("pack", b"{}").job, bytes(10_000_000))
