"""What a desk's page left in a browser, with the log of its contest. Never make these files anew:
every later page must send those outboxes whole.

In each, three desks lost the network. A wrong check's reply was lost, two correct checks and an
amendment waited at the checker, a give-up at the swapper, and an undo and a draw at the drawer.
Meanwhile the chief entered one of the checks, and more than two minutes passed.
"""

import json
from pathlib import Path

import pytest

from tests.support.people import Volunteer, commands_in
from tests.support.processes import on_store
from tests.support.serving import api_at

PINS = Path(__file__).parents[1] / "compatibility"


@pytest.mark.parametrize(("format", "late_undo"), [(1, "ask_the_chief"), (2, "ok")])
def test_an_outbox_that_an_earlier_page_left_is_sent_whole(
    format, late_undo, redis_url, server, devices
):
    pin = json.loads((PINS / f"format-{format}.desks.json").read_text(encoding="utf-8"))
    lines, secret = [line.encode() for line in pin["log"]], bytes.fromhex(pin["secret"])
    on_store(redis_url, lambda store: store.load(pin["id"], lines, secret))
    fill = f"if (location.hash) Object.assign(localStorage, {json.dumps(pin['storage'])})"
    with api_at(server.url, pin["id"], pin["keys"]) as api:
        before = len(commands_in(api))
        volunteer = Volunteer(devices, api, "checker-1", script=fill)
        volunteer.sees("All sent", ".link")
        volunteer.tap("1 entry needs you")
        volunteer.sees("Team 3 · problem 3 correct", ".troubles")
        sent = sorted(commands_in(api)[before:], key=lambda each: each["by"])
        teams = [api.get(f"/teams/{n}").json() for n in (1, 2, 3)]
    assert [(each["type"], each["got"]) for each in sent] == [
        ("check_answer", "ok"),
        ("check_answer", "already_solved"),
        ("amend", "ok"),
        ("undo", late_undo),
        ("draw_piece", "ok"),
        ("swap_problem", "ok"),
    ]
    assert [team["solved"] for team in teams] == [[1], [2], [2, 3]]
    assert (teams[0]["hand"], teams[1]["wrong_tries"]) == ([2, 4, 5, 6, 7, 8, 9], {"1": 1})
