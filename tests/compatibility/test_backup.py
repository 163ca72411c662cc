"""A backup as each format wrote it. Never make one anew: later versions must restore them."""

import json
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest

from contest.cli import run
from contest.hosting.embedded import EmbeddedRedis
from contest.rulings.pupils import pupils_changed_in_files
from contest.store.backups import set_aside_heads
from tests.support.processes import on_store

HERE = Path(__file__).parent
SCORES = [(2, 380), (9, 365), (4, 193), (7, 130), (1, 116), (5, 96), (6, -475)]
PDF = b"%PDF-1.7 a sample\n\xff"


@pytest.fixture
def spare(tmp_path, monkeypatch, capsys):
    def answer(*arguments):
        assert run([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    with EmbeddedRedis(tmp_path) as redis:
        monkeypatch.setenv("CONTEST_REDIS_URL", redis.url)
        yield SimpleNamespace(answer=answer, ask=lambda action: on_store(redis.url, action))


def test_a_backup_of_format_1_restores_to_the_same_scores_keys_and_names(spare):
    assert spare.answer("restore", HERE / "format-1.backup.gz")["seq"] == 593
    standings = spare.answer("replay", "chaos-5")["standings"]
    assert [(row["team"], row["score"]) for row in standings] == SCORES
    assert spare.answer("keys", "chaos-5")["drawer-2"] == "drawer-2.0.yyPnF4b6231PfEcf1VT89zV4"
    assert spare.ask(lambda store: store.members("chaos-5")) == {1: "Sample Pupil, Žák Ukázkový"}


def test_a_backup_of_format_2_restores_its_rooms_files_and_decisions_too(spare):
    restored = spare.answer("restore", HERE / "format-2.backup.gz")
    assert (restored["seq"], [each["room"] for each in restored["rooms"]]) == (38, ["M1", "Brno"])
    standings = spare.answer("replay", "sample")["standings"]
    assert [(row["team"], row["score"]) for row in standings] == [(1, 64), (2, 16), (3, 0), (4, 0)]
    assert spare.answer("keys", "sample")["lead-2"] == "lead-2.0.qatRISHG_eU3kbNFHHCjLnVD"
    members = spare.ask(lambda store: store.members("sample"))
    assert members == {1: "Sample Pupil", 2: "Žák Ukázkový"}
    as_listed = spare.ask(lambda store: pupils_changed_in_files(store, "sample", {2: "Zak"}))
    assert as_listed == {}, "`contest update` keeps the chief's correction"
    assert spare.ask(lambda store: store.files("sample").all()) == {sha256(PDF).hexdigest(): PDF}
    assert spare.ask(set_aside_heads) == {"0" * 64: "sample"}


def test_a_backup_of_format_3_restores_its_world_and_its_contest_file_too(spare):
    assert spare.answer("restore", HERE / "format-3.backup.gz")["seq"] == 6
    team = spare.answer("replay", "maze")["teams"][1]
    assert (team["moves_left"], team["player"]["row"], team["player"]["column"]) == (5, 4, 8)
    assert spare.answer("keys", "maze")["lead-2"] == "lead-2.0.__YSXpl3gLefZswVv6lxOmQD"
    [announcement] = spare.answer("chief", "announcements", "maze")["announcements"]
    assert announcement["text"] == "A sample announcement"
    assert spare.ask(lambda store: store.members("maze")) == {2: "Žák Ukázkový"}
    assert spare.ask(lambda store: store.files("maze").find("contest.toml")) == b'id = "maze"\n'
