import unicodedata

import pytest

from tests.support.files import read, refusal

CZECH = "Číslo;Název týmu\n1;Řeřicha\n2;Žluťoučcí koně\n7;Šťovík, s. r. o.\n"
NAMES = [(1, "Řeřicha"), (2, "Žluťoučcí koně"), (7, "Šťovík, s. r. o.")]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"]
SAME_TEAMS = {
    **{encoding: CZECH.encode(encoding) for encoding in ENCODINGS},
    "tabs": CZECH.replace(";", "\t"),
    "commas": 'number,name\n1,Řeřicha\n2,Žluťoučcí koně\n7,"Šťovík, s. r. o."',
    "windows": CZECH.replace("\n", "\r\n") + "\x1a",
    "old mac": CZECH.replace("\n", "\r"),
    "sep line": "sep=:\n" + CZECH.replace(";", ":"),
    "decomposed": unicodedata.normalize("NFD", CZECH),
    "title": "Přihlášky, podzim, 2012, Praha, sál, A\n\nTým;;\n" + CZECH,
    "empty rows": CZECH.replace("\n", "\n;\n \n\n"),
    "stray spaces": CZECH.replace(";", " ;\xa0").replace(" k", "  \u200bk"),
    "spaces around quotes": CZECH.replace(";", '; "').replace("\n", '" \n'),
    "headings": CZECH.replace("Číslo;Název týmu", "CISLO TYMU:;team_name (short)"),
    "team is the name": CZECH.replace("Číslo;Název týmu", "#;Tým"),
    "team is the number": CZECH.replace("Číslo;Název týmu", "Team;Name"),
    "spelled numbers": CZECH.replace("1;", "001;").replace("2;", "2,0;").replace("7;", "7.;"),
    "exponent": CZECH.replace("7;", "7.000E+00;"),
    "header again": CZECH.replace("7;", "Číslo;Název týmu\n7;"),
    "total and comment": CZECH + "Celkem;3\n# export\n",
    "order and extra columns": (
        "ID;Jméno;Název;Číslo;\n9;Učitel;Šťovík, s. r. o.;7;x\n8;;Řeřicha;1\n;;;;poznámka\n"
        "5;;Žluťoučcí koně;2;\n"
    ),
}


@pytest.mark.parametrize("kind", SAME_TEAMS)
def test_a_team_list_reads_the_same_however_it_was_saved(tmp_path, kind):
    teams = read(tmp_path, teams=SAME_TEAMS[kind]).setup.teams
    assert [(team.number, team.name) for team in teams] == NAMES


@pytest.mark.parametrize("name", ["Total", "Název", "#1", "NA", "null", "007", "=1+1", 'a "b"'])
def test_no_name_is_taken_for_anything_else(tmp_path, name):
    for teams in (f"number,name\n1,{name}\n", f"name,number\n{name},1\n"):
        assert [team.name for team in read(tmp_path, teams=teams).setup.teams] == [name]


def test_windows_1250_may_hold_foreign_letters_and_punctuation(tmp_path):
    name = "„Müller“ – Łódź, šťastie ľudí"
    teams = f"number;name\n1;{name}\n".encode("cp1250")
    assert read(tmp_path, teams=teams).setup.teams[0].name == name


def test_pupils_names_are_kept_apart_from_the_set_up(tmp_path):
    teams = 'Číslo,Tým,Škola,Kategorie,Žák 1,Žák 2\n1,A,ZŠ,8,"Ája,\nBára",Cyril\n2,B,ZŠ,9,,\n'
    files = read(tmp_path, teams=teams)
    assert files.members == {1: "Ája, Bára, Cyril"}
    assert (files.setup.teams[0].school, files.setup.teams[0].category) == ("ZŠ", "8")
    assert "Cyril" not in repr(files.setup)


@pytest.mark.parametrize("answer", ["3/4", "0,50", "007", "1e3", "=2", "x²  + ½", "0", "a\n2; b"])
def test_an_answer_stays_as_written(tmp_path, answer):
    problems = f'Zadání;Výsledek;Kostka;Úloha\nKolik?;" {answer} "; 12 | 34 ;1\n'
    (problem,) = read(tmp_path, problems=problems).setup.problems
    assert (problem.piece, problem.answer, problem.text) == ("12|34", answer, "Kolik?")


@pytest.mark.parametrize(
    ("teams", "message"),
    [
        ("", "teams.csv: the file is empty"),
        ("number,name\n", "there are no teams"),
        ("1,Alfa\n2,Beta\n", 'row 1: the header needs a column "number" ("číslo") and a column'),
        ("Teams\nnumber,nmae\n", 'row 2: the header needs a column "name" ("název"). This row'),
        ("number,name,název\n1,A,B\n", '"name" and "název" could each be the name'),
        ("number,name\n1,Šťovík, s. r. o.\n", 'row 2: "s. r. o." lies past the last column'),
        ('number,name\n1,A\n2,"B\n3,C\n', 'row 3: a quote (") is not closed'),
        ('number,name\n1,"A\n2,B"\n', "seems to take in the next row"),
        ('number,name,members\n1,A,"x\n2,B,y"\n', "seems to take in the next row"),
        ("number;name\n1.000;A\n", '"1.000" is not a whole number'),
        ("number;name\n1,5;A\n", '"1,5" is not a whole number'),
        ("number;name\n0;A\n", '"0" is not a whole number from 1'),
        ("number;name\n²;A\n", '"²" is not a whole number'),
        ("school;number;name\nTotal School;;A\n", 'the team "A" has no number'),
        ("number;name\n;Total\n", 'the team "Total" has no number'),
        ('number,name\n1,"A\nB"\n\n1,C\n', "row 4: the team number 1 is already in row 2"),
        (f"number,name\n1,{'x' * 201}\n", "has 201 characters, and the limit is 200"),
        (CZECH.encode() + "9;Šišky\n".encode("cp1250"), "line 5: the text is damaged"),
        (CZECH.encode("utf-16")[:-1], "the text is damaged"),
        (CZECH.encode("iso8859_2"), 'line 3: a letter is "®" in Windows-1250, but "Ž" in ISO'),
        (CZECH.encode("cp852"), "in DOS 852. Save it as UTF-8"),
        (CZECH.encode("mac_latin2"), "in Mac Central European. Save it as UTF-8"),
        (b"%PDF-1.7", "plain text is needed"),
        (b"<html><table>", "web page"),
    ],
)
def test_a_doubtful_team_list_is_refused_with_its_cause(tmp_path, teams, message):
    assert message in refusal(tmp_path, teams=teams)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,1234\n4,1234\n", "goes to 4 without problems 2-3"),
        ("1,\n", "row 2: the problem has no piece"),
        ("1,12/34\n", 'join its rows by "|"'),
        ("1,1 2|3 4\n", "' ' is not a digit"),
        ("1,12..|..34\n", '"12..|..34" is not a piece: its squares are not joined'),
    ],
)
def test_a_faulty_problem_list_is_refused_with_its_cause(tmp_path, rows, message):
    assert message in refusal(tmp_path, problems="number,piece\n" + rows)


def test_a_message_cannot_drive_the_terminal(tmp_path):
    assert '"\\x1b[2J"' in refusal(tmp_path, teams="number,name\n\x1b[2J,A\n")
