"""A backup as format 1 wrote it. Never make it anew: later versions must restore this file."""

import json
from pathlib import Path

from contest.cli import run
from contest.hosting.embedded import EmbeddedRedis
from tests.support.processes import on_store

BACKUP = Path(__file__).with_name("format-1.backup.gz")
SCORES = [(2, 380), (9, 365), (4, 193), (7, 130), (1, 116), (5, 96), (6, -475)]


def test_a_backup_of_format_1_restores_to_the_same_scores_keys_and_names(
    tmp_path, monkeypatch, capsys
):
    def answer(*arguments):
        assert run([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    with EmbeddedRedis(tmp_path) as redis:
        monkeypatch.setenv("CONTEST_REDIS_URL", redis.url)
        assert answer("restore", str(BACKUP))["seq"] == 593
        standings = answer("replay", "chaos-5")["standings"]
        assert [(row["team"], row["score"]) for row in standings] == SCORES
        assert answer("keys", "chaos-5")["drawer-2"] == "drawer-2.0.yyPnF4b6231PfEcf1VT89zV4"
        members = on_store(redis.url, lambda store: store.members("chaos-5"))
        assert members == {1: "Sample Pupil, Žák Ukázkový"}
