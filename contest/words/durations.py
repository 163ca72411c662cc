"""A duration in words. In Czech it is in the accusative, as after "máte", "za" and "na"."""

from contest.words import Words


def duration_in_words(ms: int, words: Words) -> str:
    if ms and ms % 60_000 == 0:
        return words.say("print.rules.minutes", n=ms // 60_000)
    if ms % 1000 == 0:
        return words.say("print.rules.seconds", n=ms // 1000)
    seconds = f"{ms / 1000:.3f}".rstrip("0").replace(".", words.say("language.decimal"))
    return words.say("print.rules.part_seconds", seconds=seconds)
