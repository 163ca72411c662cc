"""The rules on one page, with this contest's numbers."""

from collections.abc import Iterator

from contest.printouts.game import printouts_of
from contest.printouts.pack.stack import Material, Stack
from contest.words import Words


def rules(material: Material) -> Iterator[Stack]:
    setup, words, game = material.setup, material.words, printouts_of("sudoku-2012")
    values = {
        "duration": _duration(setup.rules.duration_ms, words),
        "problems": len(material.problems),
        "hand": min(setup.rules.hand, len(material.problems)),
        "give_ups": setup.rules.give_ups,
    }
    moves, scoring = game.rules(setup, words) if game else ({}, None)
    give_ups = "print.rules.give_ups" if setup.rules.give_ups else "print.rules.no_give_ups"
    sections = {
        "solve": words.each("print.rules.solve", **values),
        "swap": [*words.each("print.rules.swap"), words.say(give_ups, **values)],
        **moves,
        "end": words.each("print.rules.end"),
    }
    page = {
        "lead": words.say("print.rules.lead", **values),
        "sections": sections,
        "scoring": scoring,
        "ties": words.say(f"print.rules.ties_{setup.scoring.ties}"),
    }
    yield Stack("rules", "rules", {}, [page], 1)


def _duration(ms: int, words: Words) -> str:
    if ms % 60_000 == 0:
        return words.say("print.rules.minutes", n=ms // 60_000)
    return words.say("print.rules.seconds", n=round(ms / 1000))
