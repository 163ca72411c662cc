"""The language of faults and warnings. They arise deep in the readers, so it is not passed down."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from contest.errors import BadInputError
from contest.words import Language, Words

_language: ContextVar[Language] = ContextVar("language", default="en")


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> Language:
    return _language.get()


def say(key: str, /, **values: object) -> str:
    return Words(spoken()).say(key, **values)


def cause_of(error: BadInputError) -> str:
    return Words(spoken()).cause(error)
