"""A contest's files in a folder, and the command line run in this process."""

import json
from typing import NamedTuple

import pytest

from contest.cli import run
from contest.errors import BadInputError
from contest.files.contest_file import read_contest
from contest.words import Words

TOP = 'id = "sample"\ntitle = "Sample"\nteams = "teams.csv"\nproblems = "problems.csv"\n'
TEAMS = "number,name\n1,Řeřicha\n2,Žížaly\n"
PROBLEMS = "number,piece\n" + "".join(f"{n},1234\n" for n in range(1, 9))


def write_contest(folder, teams=TEAMS, problems=PROBLEMS, settings="", top=TOP):
    """Each file is text or bytes. A workbook may be given too: the name does not matter."""
    files = {"teams.csv": teams, "problems.csv": problems, "contest.toml": top + settings}
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "contest.toml"


def read(folder, **files):
    return read_contest(write_contest(folder, **files))


def refusal(folder, **files):
    """The message, without the folder's name."""
    with pytest.raises(BadInputError) as caught:
        read(folder, **files)
    return str(caught.value).replace(f"{folder}/", "")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)


def contest(capsys, *arguments):
    status = run([str(argument) for argument in arguments])
    return Ran(status, *capsys.readouterr())


def cause_of(function, *arguments):
    """The English sentence for the error that the call raises."""
    with pytest.raises(BadInputError) as caught:
        function(*arguments)
    return Words().cause(caught.value)
