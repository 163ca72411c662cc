"""Showing a Redis URL to people."""

import re

# Greedy up to the last @, since a password that was not percent-encoded may hold any mark.
_USER_AND_PASSWORD = re.compile(r"""\b((?:redis|unix|valkey)[\w+-]*://)[^\s"]*@""")
_IN_QUERY = re.compile(r"""(password=)[^&\s"]*""")


def without_password(text: str) -> str:
    """`text`, with the password of each Redis URL in it hidden."""
    return _IN_QUERY.sub(r"\1***", _USER_AND_PASSWORD.sub(r"\1***@", text))
