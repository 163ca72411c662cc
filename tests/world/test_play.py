"""The winners' play at the prize-giving."""

from contest.projections import world_play
from contest.projections.reveal import Position, reveal_view
from tests.support.hall import Hall


def test_a_winners_frames_are_few_follow_its_moves_and_are_made_once(monkeypatch):
    monkeypatch.setattr(world_play, "MAX_FRAMES", 5)
    hall = Hall(game="water-2018", teams=2)
    for _ in range(12):
        hall.move(2, {"type": "add_power"}, vouch=["on_paper", "its_turn"])
        hall.wait(30)
    hall.do("check_answer", team=1, problem=1, correct=False)  # Or it would have no place.
    hall.do("end_play")

    [second] = reveal_view(hall.state, Position(1)).places
    assert (second.team, len(second.moves)) == (1, 1)
    first, second = reveal_view(hall.state, Position(0)).places
    frames = first.moves
    assert second.moves is None
    assert [frame.drawing.figures[0].value for frame in frames] == [2, 5, 8, 11, 13]
    assert [frame.time_ms // 1000 for frame in frames] == [0, 90, 180, 270, 360]
    # 4 litres a round, shared with power 1: three rounds each of 2/3, 3/4 and 4/5.
    assert [frames[0].score, frames[1].score, frames[-1].score] == [0, 26, first.score]
    assert reveal_view(hall.state, Position(0)).places[0].moves is frames
