"""Every document gives each team the places that the standings do."""

import csv
import io
import re

import pytest

from contest.printouts.after.diplomas import diplomas
from contest.printouts.after.formats import formatted
from contest.printouts.after.results import results_report
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.statistics import statistics_report
from contest.printouts.after.take_home import take_home
from contest.projections.standings import standings_of
from contest.words import Words
from tests.support import pdf
from tests.support.finish import finalise
from tests.support.hall import Hall

ENGLISH = Words("en")
TEAMS = [  # Name, category, points.
    ("Alfa", "10.", 50),
    ("Beta", "6.", 50),
    ("Guest", "6.", 90),
    ("Delta", "Cheb", 40),
    ("Cheat", "6.", 99),
    ("Zeta", "cheb", 40),
    ("Eta", "", 30),
    ("Theta", "6.", 10),
    ("Iota", "Hradec", -5),
    ("Absent", "Česká Lípa", 0),
]


def played(teams, contest_id="sample"):
    hall = Hall(contest_id=contest_id, teams=[name for name, _, _ in teams], rooms=["M1", "M2"])
    for team, (name, category, points) in enumerate(teams, 1):
        hall.do("edit_team", team=team, category=category, guest=name == "Guest")
        if points:
            hall.do("adjust_score", team=team, points=points, reason="For the test")
        if name == "Cheat":
            hall.do("disqualify", team=team, reason="A calculator")
    return hall


def places_on(pages):
    """By team, the place in its category if it has one, and then its overall place."""
    names = "|".join(name for name, _, _ in TEAMS)
    return {
        re.search(names, page)[0]: [int(n) for n in re.findall(r"(\d+)\w\w place", page)]
        for page in pages
    }


@pytest.mark.parametrize("sites", [1, 2])
def test_every_document_gives_each_team_its_places_in_the_standings(sites):
    standings = standings_of(played(TEAMS).state)
    halls = [played(TEAMS[n::sites], f"site-{n}") for n in range(sites)]
    states, histories = [h.state for h in halls], [SiteHistory(h.referee.lines) for h in halls]
    awarded = {
        row.name: [rank for rank in (row.category_rank, row.rank) if rank and row.took_part]
        for row in standings
    }
    assert (awarded["Theta"], awarded["Zeta"], awarded["Eta"]) == ([2, 6], [1, 3], [5])
    assert places_on(pdf.texts(take_home(histories, {}, ENGLISH).content)[::2]) == awarded
    del awarded["Cheat"]
    assert places_on(pdf.texts(diplomas(states, {}, ENGLISH).content)) == awarded

    report = results_report(states, ENGLISH)
    rows = list(
        csv.DictReader(io.StringIO(formatted(report, "csv", ENGLISH).content.decode("utf-8-sig")))
    )
    assert {row["name"]: (row["rank"], row["category rank"]) for row in rows} == {
        row.name: (str(row.rank or ""), str(row.category_rank or "")) for row in standings
    }
    notes = {row["name"]: row["note"] for row in rows if row["note"]}
    assert notes == {"Guest": "guest", "Absent": "no entry", "Cheat": "disqualified"}
    assert {row[2]: row[0] for table in report.tables[1:] for row in table.rows} == {
        row.name: row.category_rank for row in standings if row.category
    }


def test_categories_follow_the_languages_order():
    states, czech = [played(TEAMS).state], Words("cs")
    expected = ["6.", "10.", "Česká Lípa", "Hradec", "Cheb"]
    assert [table.title for table in results_report(states, czech).tables[1:]] == expected
    paper = pdf.text(diplomas(states, {}, czech).content)
    assert sorted(expected, key=lambda name: paper.index(f"kategorii {name}")) == expected


def test_every_document_made_in_practice_says_so_even_once_it_is_final():
    hall = Hall(teams=1, started=False)
    hall.do("start_practice")
    hall.do("start_clock")
    finalise(hall)
    history = SiteHistory(hall.referee.lines)
    reports = [results_report([hall.state], ENGLISH), statistics_report([history], ENGLISH)]
    documents = [diplomas([hall.state], {}, ENGLISH), take_home([history], {}, ENGLISH)]
    documents += [formatted(report, "pdf", ENGLISH) for report in reports]
    assert all("practice" in page for each in documents for page in pdf.texts(each.content))
    for report in reports:
        assert all(b"practice" in formatted(report, f, ENGLISH).content for f in ("csv", "html"))
