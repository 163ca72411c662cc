import json
from typing import get_args

import pytest

from contest.printouts.order import PageKind
from tests.support import pdf
from tests.support.docs import ROOT, run_page


@pytest.mark.slow
def test_the_guide_leads_from_a_forms_export_to_each_categorys_diploma(tmp_path):
    said = run_page("docs/command-line.md", tmp_path)
    log = (tmp_path / "maso.jsonl").read_text("utf-8")
    records = [json.loads(line) for line in log.splitlines()]
    starts = [
        r["command"].get("room") for r in records[1:] if r["command"]["type"] == "start_clock"
    ]
    assert starts == [None, "M1", "M2"]
    assert 'Problem 5: piece "12|34" -> "12|35".' in said
    assert "4 teams hold it unsolved: 1–3, 5." in said
    diplomas = " ".join(pdf.texts(tmp_path / "diplomas.pdf"))
    assert "U Lesa Žákyně A, Žák B za 1. místo v kategorii mladší 16 bodů" in diplomas
    assert "U Lesa Žákyně C, Žák D za 1. místo v kategorii starší 9 bodů" in diplomas
    assert "Žák I, Žákyně J za účast" in diplomas
    results = pdf.text(tmp_path / "results.pdf")
    assert all(words in results for words in (records[-1]["hash"], "konečné", "Opozdilci"))
    assert "Nekonečno" not in results
    room = tmp_path / "pack" / "room-M2"
    assert "Opozdilci" in pdf.text(room / "kits-team-5.pdf")
    assert "nebo 0,75" in (answers := pdf.text(room / "answers.pdf"))
    assert "frac" not in answers
    assert "192.168.1.10:8000/c/maso/desk#drawer-2." in pdf.text(room / "desks.pdf")
    assert "Žákyně" not in log


def test_the_reference_lists_every_kind_of_page():
    page = (ROOT / "docs/printouts.md").read_text("utf-8")
    assert [kind for kind in get_args(PageKind) if f"\n| `{kind}` |" not in page] == []
