import json
from typing import get_args

from contest.printouts.order import PageKind
from tests.support import pdf
from tests.support.docs import ROOT, run_page


def test_the_guide_leads_from_a_spreadsheet_to_diplomas(tmp_path):
    run_page("docs/organiser.md", tmp_path)
    log = (tmp_path / "maso-2012.jsonl").read_text("utf-8")
    head = json.loads(log.splitlines()[-1])["hash"]
    winner = pdf.texts(tmp_path / "diplomas.pdf")[0]
    assert (
        "Žížaly Ukázková škola U Lesa Žákyně A, Žák B za 1. místo v kategorii mladší 16" in winner
    )
    results = pdf.text(tmp_path / "results.pdf")
    assert all(words in results for words in (head, "konečné", "Opozdilci"))
    assert "Opozdilci" in pdf.text(tmp_path / "pack" / "cards-team-5.pdf")
    assert "3 3/4" in pdf.text(tmp_path / "pack" / "answers.pdf")
    assert "192.168.1.10:8000/c/maso-2012/desk#drawer-2.1." in pdf.text(tmp_path / "pack/desks.pdf")
    assert "Žákyně" not in log


def test_the_reference_lists_every_kind_of_page():
    page = (ROOT / "docs/printouts.md").read_text("utf-8")
    assert [kind for kind in get_args(PageKind) if f"\n| `{kind}` |" not in page] == []
