"""Changes to the rest of the set-up: problems, settings, rooms and keys."""

from collections import Counter

from msgspec.structs import replace

from contest.events import commands, events
from contest.events.events import Refused
from contest.events.limits import MAX_PROBLEMS, MAX_TIME_MS
from contest.events.refusals import Code
from contest.events.setup import Role, SettingValues, Setup, settings_of, shapes_play, with_settings
from contest.plugin.game import Game
from contest.projections.consistency import NO_DESK, fault_of_setup, is_piece, world_faults
from contest.projections.problems import with_problem_list
from contest.projections.roster import arranged, current_setup, former_rooms, next_generation
from contest.projections.state import State
from contest.rules.case import Case, Handler, refuse, unknown_desk, unknown_problem, unknown_team
from contest.rules.folding import NO_PROBLEM, always_folds, unless
from contest.rules.moves import moves_stay_in_their_room


def move_problems(case: Case, command: commands.MoveProblems) -> events.ProblemsMoved | Refused:
    for problem in command.problems:
        if refusal := unknown_problem(case, problem):
            return refusal
    refusal = unknown_desk(case, command.desk, Role.CHECKER)
    return refusal or events.ProblemsMoved(problems=command.problems, desk=command.desk)


def correct_answer(case: Case, command: commands.CorrectAnswer) -> events.AnswerCorrected | Refused:
    refusal = unknown_problem(case, command.problem)
    return refusal or events.AnswerCorrected(problem=command.problem, answer=command.answer)


def correct_problem(
    case: Case, command: commands.CorrectProblem
) -> events.ProblemCorrected | Refused:
    game = case.state.game
    if refusal := unknown_problem(case, command.problem):
        return refusal
    if (command.points if game.has_pieces else command.piece) is not None:
        return refuse(Code.NOT_IN_THIS_GAME)
    if command.piece is not None and not is_piece(game, command.piece):
        return refuse(Code.BAD_PIECE)
    told = {name: getattr(command, name) for name in ("answer", "text", "piece", "points")}
    changes = {name: value for name, value in told.items() if value is not None}
    problem = replace(case.state.problems[command.problem], **changes)
    return events.ProblemCorrected(corrected=replace(problem, answer=problem.answer or None))


def change_problem_list(
    case: Case, command: commands.ChangeProblemList
) -> events.ProblemListChanged | Refused:
    state = case.state
    if command.keep < len(state.problems) and _play_has_started(state):
        return refuse(Code.PLAY_STARTED)
    if command.keep > len(state.problems) or command.keep + len(command.added) > MAX_PROBLEMS:
        return refuse(Code.BAD_SETTING)
    added = tuple(sorted(command.added, key=lambda problem: problem.number))
    event = events.ProblemListChanged(keep=command.keep, added=added)
    return _inconsistent(state, with_problem_list(current_setup(state), event)) or event


def change_settings(
    case: Case, command: commands.ChangeSettings
) -> events.SettingsChanged | Refused:
    old = case.state.setup
    try:
        new = with_settings(old, command.settings)
    except (ValueError, RecursionError):
        return refuse(Code.BAD_SETTING)
    if _changes_play(case.state, settings_of(new)) and _play_has_started(case.state):
        return refuse(Code.PLAY_STARTED)
    if any(world_faults(case.state.game, new)):
        return refuse(Code.BAD_SETTING)
    return events.SettingsChanged(settings=command.settings)


def arrange_rooms(case: Case, command: commands.ArrangeRooms) -> events.RoomsArranged | Refused:
    for seating in command.teams:
        if refusal := unknown_team(case, seating.team):
            return refusal
    event = events.RoomsArranged(
        desks=command.desks, rooms=command.rooms, teams=command.teams, checkers=command.checkers
    )
    setup = arranged(current_setup(case.state), event)
    if refusal := _inconsistent(case.state, setup):
        return refusal
    former = former_rooms(case.state, setup)
    heirs = Counter(former.values())
    leaving = [
        team.number
        for team in setup.teams
        if (old := case.state.teams[team.number].registration.room) != team.room
        and (former.get(team.room) != old or heirs[old] > 1)
    ]
    return moves_stay_in_their_room(case.state, leaving) or event


def record_files(
    case: Case, command: commands.RecordFiles[Setup]
) -> events.FilesRecorded | Refused:
    if command.setup.game != case.state.setup.game:
        return refuse(Code.NOT_IN_THIS_GAME)
    return events.FilesRecorded()


def replace_key(case: Case, command: commands.ReplaceKey) -> events.KeyReplaced | Refused:
    if command.desk not in case.state.key_generations:
        return refuse(Code.UNKNOWN_DESK)
    generation = next_generation(case.state, command.desk, case.time)
    return events.KeyReplaced(desk=command.desk, generation=generation)


def _inconsistent(state: State, setup: Setup) -> Refused | None:
    return refuse(Code.BAD_SETTING) if fault_of_setup(state.game, setup) else None


def _changes_play(state: State, settings: SettingValues) -> bool:
    now = settings_of(state.setup)
    return any(shapes_play(key) and now.get(key) != value for key, value in settings.items())


def _play_has_started(state: State) -> bool:
    """An overrule can make an entry, and a paper check a board, with the clock still at rest."""
    if state.clock.has_started or state.practice or state.entries:
        return True
    blank = state.game.new_board(state.setup)
    return any(team.board != blank for team in state.teams.values())


def invalid_setup(game: Game, setup: Setup) -> str | None:
    fault = fault_of_setup(game, setup)
    return fault and f"the set-up is not valid, as {fault}"


def _fault_of_move(state: State, event: events.ProblemsMoved) -> str | None:
    if not all(problem in state.problems for problem in event.problems):
        return NO_PROBLEM
    return unless(state.layout.has_desk(event.desk, Role.CHECKER), NO_DESK)


def _fault_of_problem(state: State, event: events.ProblemCorrected) -> str | None:
    new = event.corrected
    old = state.problems.get(new.number)
    is_sound = old is not None and old.checker == new.checker and is_piece(state.game, new.piece)
    return unless(is_sound, "it is no correction of a problem")


def _fault_of_list(state: State, event: events.ProblemListChanged) -> str | None:
    if event.keep < len(state.problems) and state.entries:
        return "it removes problems after play has started"
    return invalid_setup(state.game, with_problem_list(current_setup(state), event))


def _fault_of_settings(state: State, event: events.SettingsChanged) -> str | None:
    if state.entries and _changes_play(state, event.settings):
        return "it changes the rules after play has started"
    return None


def _fault_of_rooms(state: State, event: events.RoomsArranged) -> str | None:
    return invalid_setup(state.game, arranged(current_setup(state), event))


def _fault_of_key(state: State, event: events.KeyReplaced) -> str | None:
    is_possible = event.desk in state.key_generations and 0 < event.generation < MAX_TIME_MS
    return unless(is_possible, "it names a key that cannot exist")


HANDLERS = (
    Handler(commands.MoveProblems, move_problems, events.ProblemsMoved, _fault_of_move),
    Handler(commands.CorrectAnswer, correct_answer, events.AnswerCorrected, always_folds),
    Handler(commands.CorrectProblem, correct_problem, events.ProblemCorrected, _fault_of_problem),
    Handler(
        commands.ChangeProblemList, change_problem_list, events.ProblemListChanged, _fault_of_list
    ),
    Handler(commands.ChangeSettings, change_settings, events.SettingsChanged, _fault_of_settings),
    Handler(commands.ArrangeRooms, arrange_rooms, events.RoomsArranged, _fault_of_rooms),
    Handler(commands.RecordFiles, record_files, events.FilesRecorded, always_folds),
    Handler(commands.ReplaceKey, replace_key, events.KeyReplaced, _fault_of_key),
)
