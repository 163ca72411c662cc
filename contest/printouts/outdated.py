"""Would a document come out differently now?"""

from hashlib import sha256

import msgspec

from contest.projections.roster import current_setup
from contest.projections.state import State


def fingerprint(state: State, kind: str) -> str:
    """It changes whenever something that this kind of document shows does."""
    if kind != "pack":
        return f"{state.results_seq} {state.roster} {state.clock.phase} {state.practice}"
    withdrawn = sorted(number for number, team in state.teams.items() if team.withdrawn)
    shown = (current_setup(state), withdrawn, state.key_generations, state.voided)
    return sha256(msgspec.json.encode(shown)).hexdigest()
