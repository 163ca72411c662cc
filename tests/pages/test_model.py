"""The desk's modules that have no DOM, under `node --test`. The tests are in `model/`."""

import json
import shutil
import subprocess
from pathlib import Path

from contest.hosting.conda import install
from contest.pages.site import site
from contest.printouts.pack.codes import slip_code
from tests.support.desk_vectors import outages

SEEDS = 40
FORESEEN = {
    *("wrong_desk", "desk_closed", "not_in_hand", "already_solved", "not_solved", "give_up_limit"),
    *("no_problems_left", "already_handed", "too_many_blank_sheets", "already_drawn", "off_sheet"),
    *("cell_taken", "digit_repeats", "joker_needed", "must_requeue", "not_your_turn"),
    *("queue_closed", "has_dependents", "team_withdrawn"),
}


def test_the_outbox_the_form_and_the_offline_rules(tmp_path):
    vectors = [outage for seed in range(SEEDS) for outage in outages(seed)]
    refusals = [step["refusal"] for outage in vectors for step in outage["steps"]]
    assert FORESEEN - {refusal["code"] for refusal in refusals if refusal} == set()
    codes = [(team, n, slip_code(team, n)) for team in (7, 90, 386, 12345) for n in (1, 9, 50)]
    data = f"export const OUTAGES = {json.dumps(vectors)}, CODES = {json.dumps(codes)};"

    version, files = site()
    tests = {f"tests/{p.name}": p.read_bytes() for p in Path(__file__).with_name("model").iterdir()}
    made = {"tests/vectors.js": data.encode(), "package.json": b'{"type": "module"}'}
    for name, source in (files | tests | made).items():
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        unversioned = source.replace(f"/v-{version}/".encode(), b"/")
        path.write_bytes(unversioned.replace(b'"/static/', f'"{tmp_path.as_uri()}/'.encode()))

    names = [name for name in tests if name.endswith(".test.js")]
    node = shutil.which("node") or install("node", "nodejs>=20") / "node"
    run = subprocess.run([node, "--test", *names], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
