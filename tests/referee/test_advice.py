"""What the chief is warned of, and that no audit depends on it."""

import pytest

from contest.events.setup import Hall as Screens
from contest.referee.batch import Batch
from tests.support.disputes import cli
from tests.support.hall import Hall, command

WHY = {"reason": "a dispute"}
MINUTE = 60


def warned(outcome):
    return [(each.kind, list(each.teams), each.text) for each in outcome.warning_details]


def closed(hall):
    hall.do("end_play")
    hall.do("close_desk")


def test_a_corrected_piece_names_the_draws_that_go_on_the_review_list():
    hall = Hall()
    for team in (1, 2, 3):
        hall.earn(team, 1)
    assert all(hall.draw(team, 1).ok for team in (1, 3))
    assert warned(hall.send("correct_problem", problem=1, answer="2", piece="1234")) == []
    assert hall.send("correct_problem", problem=1, piece="4321").warnings == (
        "This puts 2 draws of the old piece on the review list: teams 1, 3.",
    )


def test_a_piece_that_cannot_be_drawn_whole_is_warned_of_as_in_the_files():
    hall = Hall()
    outcome = hall.send("correct_problem", problem=2, piece="1123")
    assert warned(outcome) == [("piece_never_fits", [], "1123")]
    assert warned(hall.send("correct_problem", problem=2, answer="7")) == []
    added = [{"number": 13, "piece": "5567"}]
    outcome = hall.send("change_problem_list", keep=12, added=added)
    assert warned(outcome) == [("piece_never_fits", [], "5567")]


@pytest.mark.parametrize(("statements", "kinds"), [(None, []), ("a" * 64, ["text_not_printed"])])
def test_a_corrected_text_does_not_reach_slips_that_show_the_pdf(statements, kinds):
    outcome = Hall(statements=statements).send("correct_problem", problem=1, text="1 + 1")
    assert [kind for kind, _, _ in warned(outcome)] == kinds


def test_an_answer_that_is_accepted_after_the_end_warns_unless_the_team_can_still_draw():
    hall = Hall(teams=4)
    wrong = {n: hall.do("check_answer", team=n, problem=1, correct=False) for n in (1, 2, 3, 4)}

    def accept(team):
        right = {"type": "check_answer", "team": team, "problem": 1, "correct": True}
        return warned(hall.send("amend", seq=wrong[team], command=right, **WHY))

    assert accept(1) == []
    for team in (4, 2):
        hall.do("join_queue", team=team, desk="drawer-1")
    hall.do("end_play")
    assert (accept(2), accept(3)) == ([], [("too_late_to_move", [3], "")])
    late = hall.send("check_answer", "checker-1", team=1, problem=2, correct=True)
    assert warned(hall.send("overrule", seq=late.seq, **WHY)) == [("too_late_to_move", [1], "")]
    hall.do("close_desk")
    assert accept(4) == [("too_late_to_move", [4], "")]


def test_an_award_names_who_gains_it_and_who_loses_it_again():
    hall = Hall()
    hall.earn(2, 1)
    closed(hall)
    assert warned(hall.send("void_problem", problem=1, **WHY)) == []
    assert warned(hall.send("void_problem", problem=1, award=True, **WHY)) == [
        ("award_given", [1, 3], ""),
        ("too_late_to_move", [1, 3], ""),
    ]
    assert warned(hall.send("unvoid_problem", problem=1, **WHY)) == [("award_lost", [1, 3], "")]


def test_with_no_game_it_is_never_too_late_for_an_award():
    hall = Hall(game="none")
    closed(hall)
    outcome = hall.send("void_problem", problem=1, award=True, **WHY)
    assert warned(outcome) == [("award_given", [1, 2, 3], "")]


def test_finalising_warns_of_a_key_that_may_be_wrong_until_its_checks_are_seen():
    hall, typed = Hall(), {"problem": 4, "correct": False, "answer": "41"}
    seqs = [hall.do("check_answer", team=team, **typed) for team in (1, 2, 3)]
    closed(hall)
    assert warned(hall.send("finalise")) == [("key_in_doubt", [], "4")]
    hall.do("reopen")
    hall.do("mark_seen", problem=4, seqs=seqs, **WHY)
    assert warned(hall.send("finalise")) == []


def test_a_refused_finalising_names_the_rooms_that_are_not_closed():
    hall = Hall(rooms=("M1", "Brno", "Zlín"))
    hall.do("end_play", room="M1")
    hall.do("close_desk", room="M1")
    outcome = hall.send("finalise")
    assert outcome.code == "wrong_phase"
    assert outcome.message.endswith("These rooms are not closed yet: Brno, Zlín.")


@pytest.mark.parametrize(
    ("screens", "minute", "more_minutes", "kinds"),
    [
        ({"freeze_ms": 600_000}, 85, 0, ["thaw_in_freeze"]),
        ({"freeze_ms": 600_000}, 85, 20, []),
        ({"freeze_ms": 600_000}, 95, 0, ["thaw_after_end"]),
        ({"until": "reveal"}, 95, 0, ["thaw_after_end"]),
        ({"until": "reveal"}, 95, 5, []),
    ],
)
def test_a_thaw_warns_if_it_shows_what_should_be_hidden(screens, minute, more_minutes, kinds):
    hall = Hall(hall=Screens(standings="live", **screens))
    hall.seconds = minute * MINUTE
    if more_minutes:
        hall.do("extend_clock", seconds=more_minutes * MINUTE)
    outcome = hall.send("thaw")
    assert (outcome.ok, [kind for kind, _, _ in warned(outcome)]) == (True, kinds)


def test_a_thaw_warns_while_one_room_is_in_its_freeze_and_another_is_not():
    hall = Hall(rooms=("M1", "Brno"), hall=Screens(standings="live", freeze_ms=600_000))
    hall.do("end_play", room="M1")
    assert warned(hall.send("thaw")) == [("thaw_in_freeze", [], "")]


def test_a_warning_that_the_preview_lacked_outdates_it():
    hall = Hall()
    wrong = hall.do("check_answer", team=1, problem=1, correct=False)
    right = {"type": "check_answer", "team": 1, "problem": 1, "correct": True}

    def effect():
        batch = Batch(hall.state, 0)
        assert batch.judge("chief", command("amend", seq=wrong, command=right, **WHY)).ok
        return batch.effect()

    in_play = effect()
    hall.do("end_play")
    assert effect() != in_play


@pytest.mark.parametrize(("format", "is_stored"), [(1, False), (2, False), (3, True)])
def test_every_format_previews_advice_and_only_a_new_one_stores_it(format, is_stored):
    state = Hall().state
    state.format = format
    correction = command("correct_problem", problem=2, piece="1123")
    preview, real = Batch(state, 0, is_preview=True), Batch(state, 0)
    assert preview.judge("chief", correction).warnings
    assert bool(real.judge("chief", correction).warnings) == is_stored
    assert (b"warnings" in real.lines[0], real.effect()) == (is_stored, preview.effect())


def test_a_log_with_advice_passes_the_audit(tmp_path):
    hall = Hall(rooms=("M1", "Brno"))
    assert hall.send("correct_problem", problem=2, piece="1123").warnings
    assert hall.send("finalise").warning_details
    assert cli("audit", hall.export(tmp_path / "log.jsonl")).status == 0
