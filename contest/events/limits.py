"""How large anything in a log may be. Stored records are read under the same limits as new
commands, so a limit may rise but never fall."""

from typing import Annotated

from msgspec import Meta

MAX_TEAMS = 10_000
MAX_TEAM_NUMBER = 999_999
MAX_PROBLEMS = 999
MAX_DESKS_OF_A_ROLE = 2_000
MAX_ROOMS = 200
MAX_POINTS = 1_000_000
MAX_BATCH = 500
MAX_ANNOUNCEMENTS = 20  # Standing announcements, from one sender to one room or to all.
MAX_ANNOUNCEMENT = 500
MAX_CALL_TEXT = 200

MAX_MAP_SIDE = 60
MAX_MARKS = 1_000
MAX_ROUNDS = 10_000
MIN_ROUND_MS = 1_000
MAX_MOVES_PER_PROBLEM = 100
MAX_GAME_SCORE = 10**15
MAX_WORLD_SETTINGS = 50_000  # Characters, as JSON.
MAX_ID = 64
MAX_NAME = 200
MAX_TEXT = 1_000
MAX_PROBLEM_TEXT = 4_000
MAX_NUMBER = 1_000_000_000
MAX_DURATION_S = 7 * 24 * 3600
MAX_TIME_MS = 2**46  # About the year 4200: any later, and a date could not be printed.

Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
"""Wide on purpose: a team 0 is a refusal worth recording, not a malformed command."""

TeamNumber = Annotated[int, Meta(ge=1, le=MAX_TEAM_NUMBER)]
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Id = Annotated[str, Meta(min_length=1, max_length=MAX_ID)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"\S")]
Label = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
ProblemText = Annotated[str, Meta(max_length=MAX_PROBLEM_TEXT)]
Reason = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT, pattern=r"\S")]
