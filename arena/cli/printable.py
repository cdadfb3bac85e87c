"""Other people's text, made fit for a terminal."""

import re

# Control codes, line and paragraph breaks, and the marks that would turn the rest of a line backwards.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return _UNPRINTABLE.sub("?", text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.splitlines()))
