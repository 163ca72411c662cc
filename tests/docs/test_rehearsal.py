from xml.etree import ElementTree

from contest.rehearsal import Assumptions
from tests.support.docs import ROOT, blocks, run_page
from tests.support.processes import run_contest

PAGE = "docs/rehearsal.md"


def test_the_pages_commands_print_what_it_shows_and_draw_a_plot(tmp_path):
    printed = run_page(PAGE, tmp_path).splitlines()
    assert [
        line for line in "".join(blocks(PAGE, "text")).splitlines() if line not in printed
    ] == []
    assert ElementTree.parse(tmp_path / "waits.svg").getroot().tag.endswith("svg")
    refused = run_contest("rehearse", "contest.toml", "--wrong", "2", cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--wrong must be from 0 to 0.95" in refused.stderr


def test_the_page_states_every_assumption():
    text = (ROOT / PAGE).read_text(encoding="utf-8")
    rows = [f"| `{flag}` | {value:g} | {means} |" for flag, value, means in Assumptions().stated()]
    assert [row for row in rows if row not in text] == []


def test_with_no_game_the_forecast_mentions_no_drawer(tmp_path):
    run_contest("init", "--game", "none", "--teams", "2", "--problems", "8", cwd=tmp_path)
    forecast = run_contest("rehearse", "contest.toml", cwd=tmp_path).stdout
    assert "--swap-seconds" in forecast
    assert "draw" not in forecast
