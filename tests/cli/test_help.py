import subprocess

from tests.support.processes import run_contest
from tests.support.surface import command_line


def test_the_help_says_what_each_command_does():
    said = " ".join(run_contest("--help", COLUMNS=300).stdout.split())
    for words, function, _ in command_line():
        if words.count(" ") == 1:
            assert f"{words.split()[1]} {function.__doc__.split()[0]}" in said


def test_bash_completes_commands_and_flags():
    def completed(*words):
        typing = f"COMP_WORDS=(contest {' '.join(words)}); COMP_CWORD={len(words)}; _contest"
        program = f'{script}\n{typing}; echo "${{COMPREPLY[@]}}"'
        return subprocess.check_output(["bash"], input=program, text=True).split()

    script = run_contest("completion", "bash").stdout
    assert completed("rep") == ["replay", "repair"]
    assert completed("chief", "amend", "--rot") == ["--rotation"]
