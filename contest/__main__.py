"""`python -m contest` is the `contest` command."""

from contest.cli import main

main()
