"""Would a document come out differently now?"""

from collections.abc import Mapping
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from contest.projections.roster import current_setup
from contest.projections.standings import score_of
from contest.projections.state import State

WITH_NAMES = frozenset(("diplomas", "take-home", "backup", "files"))
"""The kinds that show pupils' names, which change with no record in the log."""


def fingerprint(state: State, kind: str, members: Mapping[int, str]) -> str:
    """It changes whenever something that this kind of document shows does."""
    # A world's scores may follow the clock.
    scores = [score_of(state, team) for team in state.teams.values()] if state.worlds else []
    shown: object = (state.results_seq, scores)
    if kind == "pack":
        withdrawn = sorted(number for number, team in state.teams.items() if team.withdrawn)
        setup = current_setup(state)
        if setup.statements:  # The organiser's PDF is printed in place of the texts.
            setup = replace(setup, problems=tuple(replace(p, text="") for p in setup.problems))
        shown = (setup, withdrawn, state.key_generations, state.voided)
    elif kind in ("backup", "files"):
        shown = (state.seq, sorted(members.items()))
    elif kind in WITH_NAMES:
        shown = (shown, sorted(members.items()))
    return sha256(msgspec.json.encode(shown)).hexdigest()
