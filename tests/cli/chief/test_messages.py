import json


def test_the_chief_tells_the_teams_hears_the_desks_and_checks_in(chief, api):
    assert "add --announce" in chief("void", 7, "--reason", "flawed", "--preview").out
    assert chief("void", 7, "--reason", "flawed", "--announce", "cs", "--yes").status == 0
    corrected = chief("correct-problem", 2, "--text", "New", "--announcement", "Look up", "--yes")
    assert "Announcement “Look up”, to the teams." in corrected.out
    chief("announce", "Lunch \x1b[2J", "--to", "staff", "--yes")
    own = json.loads(chief("announcements", "--json").out)["announcements"][1]
    chief("retract", own["seq"], "--yes")
    listed = chief("announcements").out
    assert [text in listed for text in ("se ruší", "Lunch", "Look", "\x1b")] == [1, 1, 0, 0]

    api.do("call_for_help", "checker-1", text="A dispute")
    assert "checker-1" in chief("calls").out
    chief("close-call", api.get("/calls").json()["calls"][0]["seq"])
    assert "Nobody is calling" in chief("calls").out

    chief("check-in", "1-3", "--yes")
    chief("check-in", "2", "--absent", "--yes")
    assert chief("attendance").out.splitlines()[1].split() == ["all", "2", "of", "3", "2"]
