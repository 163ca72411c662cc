"""The rules with this contest's numbers."""

from collections.abc import Iterator

from contest.events.world import WorldSetup
from contest.printouts import world
from contest.printouts.game import printouts_of
from contest.printouts.pack.stack import Folder, Stack
from contest.words.durations import duration_in_words


def rules(folder: Folder) -> Iterator[Stack]:
    if folder.is_the_chiefs:
        advice = folder.words.say("print.guide.rules")
        yield Stack("rules", "rules", advice, {}, [rules_page(folder)], 1)


def rules_page(folder: Folder) -> dict[str, object]:
    setup, words = folder.state.setup, folder.words
    game = printouts_of(setup.game)
    values = {
        "duration": duration_in_words(setup.rules.duration_ms, words),
        "problems": len(setup.problems) - len(folder.state.voidings),
        "hand": min(setup.rules.hand, len(setup.problems)),
        "give_ups": setup.rules.give_ups,
    }
    moves, scoring = game.rules(setup, words) if game else ({}, None)
    start = None
    if isinstance(setup, WorldSetup):
        moves = world.rule_sections(setup, words)
        start = world.map_at_the_start(folder.state, folder.room, words)
    give_ups = "print.rules.give_ups" if setup.rules.give_ups else "print.rules.no_give_ups"
    sections = {
        "solve": words.each("print.rules.solve", **values),
        "swap": [*words.each("print.rules.swap"), words.say(give_ups, **values)],
        **moves,
        "end": words.each("print.rules.end"),
    }
    return {
        "lead": words.say("print.rules.lead", **values),
        "sections": [(words.say(_title(name)), lines) for name, lines in sections.items()],
        "start": start,
        "scoring": scoring,
        "ties": words.say(f"print.rules.ties_{setup.scoring.ties}"),
    }


def _title(section: str) -> str:
    return "game.title" if section == "game" else f"print.rules.{section}_title"
