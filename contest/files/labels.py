"""Names and labels, reduced to what is compared."""

import unicodedata


def name_key(name: str) -> str:
    """Without case or spaces."""
    return "".join(name.casefold().split())


def label_key(label: str) -> str:
    """Without accents either, to find what was probably meant to be the same."""
    marks = unicodedata.normalize("NFKD", name_key(label))
    return "".join(mark for mark in marks if not unicodedata.combining(mark))
