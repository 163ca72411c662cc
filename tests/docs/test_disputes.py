import json

from contest.cli.chief import COMMANDS
from tests.support.disputes import cli
from tests.support.docs import ROOT, blocks, run_page

PAGE = "docs/disputes.md"


def test_the_three_disputes_are_settled_as_the_page_shows(tmp_path, redis_url):
    printed = run_page(PAGE, tmp_path, CONTEST_REDIS_URL=redis_url).splitlines()
    shown = [line for block in blocks(PAGE, "text") for line in block.splitlines()]
    assert [line for line in shown if line not in printed] == []
    standings = json.loads(cli("audit", tmp_path / "proof.jsonl", "--json").out)["standings"]
    assert {row["team"]: row["score"] for row in standings if row["score"]} == {
        7: 16,
        9: 16,
        12: 16,
    }


def test_the_page_lists_every_command_of_the_chief():
    text = (ROOT / PAGE).read_text("utf-8").partition("## The chief's commands")[2]
    names = [function.__name__ for functions in COMMANDS.values() for function in functions]
    assert [name for name in names if f"`{name.replace('_', '-')}" not in text] == []
