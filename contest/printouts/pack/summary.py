"""The rules on one page, with this contest's numbers."""

from collections.abc import Iterator

from contest.games.sudoku2012.score import score_sheet
from contest.games.sudoku2012.sheet import EMPTY, SIZE
from contest.printouts.pack.stack import Material, Stack
from contest.words import Words

_EXAMPLE = "123456789456.....3789....56".ljust(SIZE * SIZE, EMPTY)


def rules(material: Material) -> Iterator[Stack]:
    words, settings, scoring = material.words, material.setup.rules, material.setup.scoring
    example = score_sheet(_EXAMPLE, scoring)
    values = {
        "duration": _duration(settings.duration_ms, words),
        "lapse": _duration(settings.turn_lapse_ms, words),
        "problems": len(material.problems),
        "hand": min(settings.hand, len(material.problems)),
        "give_ups": settings.give_ups,
        "draws": settings.draws_per_turn,
        "sheets": settings.sheets,
        "blank_sheets": settings.blank_sheets,
        "filled": example.filled,
        "unit": scoring.unit,
        "score": example.score,
    }
    sections = {
        name: words.each(f"print.rules.{name}", **values)
        for name in ("solve", "swap", "draw", "end")
    }
    give_ups = "print.rules.give_ups" if settings.give_ups else "print.rules.no_give_ups"
    sections["swap"].append(words.say(give_ups, **values))
    page = {
        "lead": words.say("print.rules.lead", **values),
        "sections": sections,
        "scoring": scoring,
        "grid": _EXAMPLE,
        "example": words.say("print.rules.example", **values),
        "ties": words.say(f"print.rules.ties_{scoring.ties}"),
    }
    yield Stack("rules", "rules", {}, [page], 1)


def _duration(ms: int, words: Words) -> str:
    if ms % 60_000 == 0:
        return words.say("print.rules.minutes", n=ms // 60_000)
    return words.say("print.rules.seconds", n=round(ms / 1000))
