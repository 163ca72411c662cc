"""The rules on one page, with this contest's numbers."""

from collections.abc import Iterator

from contest.printouts.game import printouts_of
from contest.printouts.pack.stack import Folder, Stack
from contest.words import Words


def rules(folder: Folder) -> Iterator[Stack]:
    if folder.is_the_chiefs:
        advice = folder.words.say("print.guide.rules")
        yield Stack("rules", "rules", advice, {}, [rules_page(folder)], 1)


def rules_page(folder: Folder) -> dict[str, object]:
    setup, words = folder.state.setup, folder.words
    game = printouts_of(setup.game)
    values = {
        "duration": _duration(setup.rules.duration_ms, words),
        "problems": len(setup.problems) - len(folder.state.voidings),
        "hand": min(setup.rules.hand, len(setup.problems)),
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
    return {
        "lead": words.say("print.rules.lead", **values),
        "sections": sections,
        "scoring": scoring,
        "ties": words.say(f"print.rules.ties_{setup.scoring.ties}"),
    }


def _duration(ms: int, words: Words) -> str:
    if ms % 60_000 == 0:
        return words.say("print.rules.minutes", n=ms // 60_000)
    return words.say("print.rules.seconds", n=round(ms / 1000))
