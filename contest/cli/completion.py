"""`contest completion`."""

from typing import Literal

from contest.cli import build_app


def completion(shell: Literal["bash", "zsh", "fish", "powershell"], /) -> None:
    """Print a script that completes commands and flags in your shell.

    In bash, put `eval "$(contest completion bash)"` in ~/.bashrc.
    """
    print(build_app().generate_completion(shell=shell))
