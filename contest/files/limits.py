"""How large a file may be. What a log may hold is limited in `contest.events.limits`."""

MB = 2**20

MAX_CONTEST_FILE_BYTES = 1 * MB
MAX_LIST_BYTES = 10 * MB
MAX_UNPACKED_BYTES = 50 * MB
MAX_SCRIPT_BYTES = 500 * MB  # A day of 10,000 teams has a million lines.

MAX_ROWS = 100_000
MAX_CELLS = 1_000_000
MAX_SCRIPT_LINES = 2_000_000
MAX_SCRIPT_LINE_LENGTH = 100_000
MAX_SCRIPT_SECONDS = 1_000_000_000

MAX_WORKBOOK_SECONDS = 30

MAX_FAULTS = 500
