"""Team lists as registration forms export them."""

import pytest
from msgspec.structs import replace

from contest.files.contest_file import read_contest
from contest.files.identity import KnownTeam
from tests.support.files import read, refusal, write_contest

BY_ROWS = 'numbering = "rows"\n'


def numbers(files):
    return {team.name: team.number for team in files.setup.teams}


@pytest.mark.parametrize(
    ("headings", "cells", "members"),
    [
        ("Jméno 1. člena;Jméno 2. člena;Počet členů", "Ája;Bára;2", "Ája, Bára"),
        ("Jméno a příjmení kapitána;E-mail kapitána", "Ája Nová;a@example.org", "Ája Nová"),
        ("Člen 1 [jméno];Člen 1 [příjmení];Člen 1 [třída]", "Ája;Nová;8.A", "Ája Nová"),
        ("Příjmení 1;Jméno 1;Příjmení 2;Jméno 2", "Nová;Ája;;Bára", "Ája Nová, Bára"),
        ("Member 1 first name;Member 1 last name;Member 2 name", "A;Li;B Wu", "A Li, B Wu"),
        ("Kapitán;Členové (oddělte čárkou)", "Ája;Bára, Ája", "Bára, Ája"),
        ("První soutěžící;Druhý soutěžící (nepovinné);Vedoucí", "Ája;-;Učitel", "Ája"),
        ("Žák 1;Žák 1 – ročník;Škola žáka;Jméno učitele", "Ája;osmý;ZŠ;Učitel", "Ája"),
        ("Členové (bez učitele);Členové (oblíbená barva)", "Ája;", "Ája"),
        (
            "Člen 1 (jméno);Člen 1 (oblíbená barva);Člen 2 (nepovinné)",
            "Ája;žlutá;Bára",
            "Ája, Bára",
        ),
        ("TeamMembers", "Ája (a@example.org), Bára +420 601 123 456", "Ája, Bára"),
    ],
)
def test_pupils_names_are_read_and_nothing_else(tmp_path, headings, cells, members):
    files = read(tmp_path, teams=f"Číslo;Název;{headings}\n1;Alfa;{cells}\n")
    assert files.members == {1: members}


def test_columns_names_headings_that_are_not_recognised(tmp_path):
    teams = "ID;Název;Jak se  jmenujete?;Škola;Kdo vede (1);Kdo vede (2);Člen\n7;x;Alfa;ZŠ;Á;B;C\n"
    settings = '[columns]\nname = "jak se jmenujete?"\nschool = ""\nmembers = ["Kdo vede (2)"]'
    files = read(tmp_path, teams=teams, settings=settings)
    (team,) = files.setup.teams
    assert (team.number, team.name, team.school, files.members) == (7, "Alfa", "", {7: "B"})
    assert files.columns["teams"].passed_over == ["Název", "Škola", "Kdo vede (1)", "Člen"]
    assert files.warnings == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('columns.members = ["name", "Člen 9"]', 'a column "Člen 9", as columns.members says'),
        ('columns.name = ["a", "b"]', "write the column's heading in quotes"),
        ('columns.pupils = "a"', "there is no such key"),
        ('numbering = "auto"', 'it must be "rows"'),
    ],
)
def test_a_column_that_is_named_wrongly_is_refused(tmp_path, settings, message):
    assert message in refusal(tmp_path, settings=settings)


def test_guests_are_marked_in_either_language(tmp_path):
    teams = "number,name,host\n1,A,Ano.\n2,B,x\n3,C,yes\n4,D,ne\n5,E,\n6,F,možná\n,,FALSE\n"
    files = read(tmp_path, teams=teams)
    assert [team.number for team in files.setup.teams if team.guest] == [1, 2, 3]
    assert ['row 7: the guest column says "možná"' in each for each in files.warnings] == [True]


def test_rows_are_numbered_under_the_real_header(tmp_path):
    teams = "Tým\n\nID,Časová značka,Tým,Škola\n17,8:00,Beta,ZŠ\n\n12,9:00,Název,ZŠ\n"
    assert numbers(read(tmp_path, teams=teams, settings=BY_ROWS)) == {"Beta": 1, "Název": 2}


def test_no_number_shifts_when_the_list_is_read_again(tmp_path):
    first = "name,school\nAlfa,A\nSovy,B\nSovy,C\nŽížaly,D\nGama,E\n"
    created = read(tmp_path, teams=first, settings=BY_ROWS).setup.teams
    renamed = replace(created[4], name="Slušná gama")
    again = "name,school\nNový,F\nslušná  GAMA,E\nSovy,C\nZizaly,D\nSovy,B2\n"
    known = [KnownTeam(renamed if team.number == 5 else team, team) for team in created]
    files = read_contest(write_contest(tmp_path, again, settings=BY_ROWS), known)
    assert [(team.number, team.school) for team in files.setup.teams] == [
        (2, "B2"),
        (3, "C"),
        (4, "D"),
        (5, "E"),
        (6, "F"),
    ]


@pytest.mark.parametrize(
    ("teams", "warning"),
    [
        ("name\nŽížaly\nB\nzizaly\n", 'row 4: teams 1, 3 share the name "Žížaly"'),
        ('name,members\nA,"Ája, Bára"\nB,"Bára, Ája"\n', "teams 1-2 have the same members"),
        ("number,name\n7,A\n", '"number" is not read, as numbering = "rows"'),
        ("name,Člen 1,Kdo je další člen?\nA,B,C\n", '"Kdo je další člen?" is not read'),
    ],
)
def test_a_doubtful_registration_is_one_warning(tmp_path, teams, warning):
    (found,) = read(tmp_path, teams=teams, settings=BY_ROWS).warnings
    assert warning in found


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Лев", "cp1251"), ("Школа № 5", "cp1251"), ("Альфа", "koi8_r"), ("Άλφα", "cp1253")],
)
def test_a_list_in_another_alphabets_code_page_is_refused(tmp_path, name, encoding):
    message = refusal(tmp_path, teams=f"number;name\n1;Alfa\n2;{name}\n".encode(encoding))
    assert "line 3" in message
    assert "Save it as UTF-8" in message


@pytest.mark.parametrize("name", ["Říší", "Ľúbi", "Šíří µ"])
def test_a_czech_or_slovak_word_full_of_accents_is_still_windows_1250(tmp_path, name):
    teams = f"číslo;název\n1;{name}\n".encode("cp1250")
    assert read(tmp_path, teams=teams).setup.teams[0].name == name
