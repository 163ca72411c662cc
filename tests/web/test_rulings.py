"""Every command can be tried first, and after each the whole system tells one story."""

from unittest.mock import ANY

from tests.support.disputes import TWO_OF_EACH, cli, records_of, whole_day

CORRECTIONS = {"undo", "amend", "overrule", "adjust_score", "disqualify", "reinstate"}
CORRECTIONS |= {"adopt_paper", "withdraw_team", "add_team", "rename_team"}


def the_days_commands():
    """A live test cannot wait for the time to run out, so the chief ends play."""
    for record in records_of(whole_day())[1:]:
        fields = record["command"] or {"type": "end_play", "id": ""}
        del fields["id"]
        yield fields


def places(api):
    return {row["team"]: row for row in api.get("/standings").json()["standings"]}


def moved(before, after):
    changes = [
        {"team": team}
        | {
            name: [rows.get(team, {}).get(name) for rows in (before, after)]
            for name in ("score", "rank")
        }
        for team in sorted(before | after)
    ]
    return [c for c in changes if c["score"][0] != c["score"][1] or c["rank"][0] != c["rank"][1]]


def test_a_commands_preview_is_what_then_happens_and_records_nothing(new_api):
    api, bystanders = new_api(desks=TWO_OF_EACH), 0
    for seq, fields in enumerate(the_days_commands(), 2):
        before = places(api)
        preview = api.send(preview=True, **fields)
        real = api.send(**fields)
        changes = moved(before, places(api))
        assert real.json()["seq"] == seq
        assert preview.status_code == real.status_code
        assert preview.json() == real.json() | {"changes": changes, "effect": ANY}
        bystanders += sum(change["score"][0] == change["score"][1] for change in changes)
    assert bystanders


def test_a_desks_preview_shows_nobodys_score(api):
    place = {"sheet": 1, "row": 1, "column": 1, "rotation": 0, "vouch": ["on_paper"]}
    reply = api.send("draw_piece", "drawer-1", preview=True, team=1, problem=1, **place)
    assert reply.json() == {"ok": True, "seq": 3}


def test_after_every_kind_of_correction_all_readers_agree(new_api):
    api, checked = new_api(desks=TWO_OF_EACH), set()
    with api.follow("/standings") as board, api.follow("/teams/1") as team_stream:
        followed = next(team_stream)[1]
        for fields in the_days_commands():
            outcome = api.send(**fields).json()
            if fields["type"] not in CORRECTIONS:
                continue
            assert outcome["ok"]
            checked.add(fields["type"])
            live = api.get("/standings").json()
            replay = cli("replay", "-", "--json", input=api.get("/events").content).json()
            assert live == next(view for _, view in board if view["seq"] == outcome["seq"])
            assert live.items() <= replay.items()
            assert api.get("/replay").json() == replay
            assert [api.get(f"/teams/{t['team']}").json() for t in replay["teams"]] == replay[
                "teams"
            ]
            # A team's stream is silent while only `seq` moves. If it never agrees, this times out.
            while followed | {"seq": replay["seq"]} != replay["teams"][0]:
                followed = next(team_stream)[1]
    assert checked == CORRECTIONS
    assert cli("audit", "-", input=api.get("/events").content).status == 0
