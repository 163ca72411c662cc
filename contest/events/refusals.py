"""The core's refusals. A game adds its own, and the catalogue words each."""

from enum import StrEnum


class Code(StrEnum):
    WRONG_DESK = "wrong_desk"
    UNKNOWN_TEAM = "unknown_team"
    UNKNOWN_PROBLEM = "unknown_problem"
    UNKNOWN_DESK = "unknown_desk"
    UNKNOWN_ROOM = "unknown_room"
    NOT_IN_THIS_GAME = "not_in_this_game"
    WRONG_PHASE = "wrong_phase"
    NOT_STARTED = "not_started"
    DESK_CLOSED = "desk_closed"
    CONTEST_FINAL = "contest_final"
    PRACTICE_OVER = "practice_over"
    NOT_FROZEN = "not_frozen"
    NOT_IN_HAND = "not_in_hand"
    ALREADY_SOLVED = "already_solved"
    NOT_SOLVED = "not_solved"
    GIVE_UP_LIMIT = "give_up_limit"
    NO_PROBLEMS_LEFT = "no_problems_left"
    ALREADY_HANDED = "already_handed"
    ALREADY_VOIDED = "already_voided"
    NOT_VOIDED = "not_voided"
    ALREADY_QUEUED = "already_queued"
    NOT_QUEUED = "not_queued"
    MUST_REQUEUE = "must_requeue"
    NOT_YOUR_TURN = "not_your_turn"
    QUEUE_CLOSED = "queue_closed"
    NOT_UNDOABLE = "not_undoable"
    ALREADY_UNDONE = "already_undone"
    ASK_THE_CHIEF = "ask_the_chief"
    HAS_DEPENDENTS = "has_dependents"
    NOT_OVERRULABLE = "not_overrulable"
    ALREADY_OVERRULED = "already_overruled"
    NOT_IN_REVIEW = "not_in_review"
    REVIEW_OPEN = "review_open"
    TEAM_EXISTS = "team_exists"
    TOO_MANY_TEAMS = "too_many_teams"
    TEAM_WITHDRAWN = "team_withdrawn"
    BAD_PIECE = "bad_piece"
    BAD_SETTING = "bad_setting"
    PLAY_STARTED = "play_started"
    NOT_STANDING = "not_standing"
    CHECK_NOT_STANDING = "check_not_standing"
    TOO_MANY_ANNOUNCEMENTS = "too_many_announcements"
    NO_MOVES_LEFT = "no_moves_left"
    ONE_CLOCK = "one_clock"
    TOO_MANY_ROUNDS = "too_many_rounds"
    NO_FAILED_ROUNDS = "no_failed_rounds"

    ID_REUSED = "id_reused"

    @classmethod
    def _missing_(cls, value: object) -> "Code":
        """A game's own code, which a client must be able to read without that game."""
        code = str.__new__(cls, value)
        code._name_, code._value_ = str(value).upper(), str(value)
        return code
