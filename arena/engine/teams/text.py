"""Undoes what chat windows, word processors and phones do to lines of text. Knows nothing of Pokémon."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from arena.engine.teams.problems import Problem, TeamError

MAX_PASTE_CHARACTERS: Final = 20_000
MAX_LINE_CHARACTERS: Final = 200

_BULLETS: Final = "-~*+•◦▪▫●○■□◆‣·・→►➤\u2010\u2012\u2013\u2014\u2015\u2043\u2212\u2219\u30fc"
# Word's bullets come from a symbol font, and chat users type blank letters to keep an empty line.
_STAND_INS: Final = str.maketrans(dict.fromkeys("\uf0b7\uf0a7", "•") | dict.fromkeys("\u2800\u3164\u1160\uffa0", " "))
_MARKUP: Final = re.compile(r"[*`\\\ufe0e\ufe0f]|_[_*`\\\ufe0e\ufe0f]*_")
_MARGIN: Final = re.compile(rf"(?:[>_ ]|(?P<marker>[{_BULLETS}]+(?: |$)|\d\d?[.)](?!\d)))*")
_FENCE: Final = re.compile(
    r"(?:```+|^~~~+)(?: ?(?:plain|(?:plain)?te?xt|markdown|md|ya?ml|ini|showdown|pokepaste)$)?", re.I
)


class Line(Struct):
    number: int
    text: str
    listed: bool  # it had a bullet or a number
    fenced: bool  # it stood inside a code fence


def split_lines(paste: str) -> Iterator[Line]:
    """The lines that say something, tidied. Blank lines carry no meaning: too many programs add or drop them."""
    if len(paste) > MAX_PASTE_CHARACTERS:
        raise TeamError([Problem(None, f"The text is over {MAX_PASTE_CHARACTERS:,} characters. Give one team only.")])
    in_fence = False
    for number, raw in enumerate(paste.splitlines(), 1):
        spaced = " ".join(raw.split())
        # Only a packed team is read at such a length. Normalising can take quadratic time, but stops at each "|".
        if max(map(len, spaced.split("|"))) > MAX_LINE_CHARACTERS:
            yield Line(number, spaced, False, in_fence)
            continue
        plain = _plain(spaced)
        fenced = in_fence
        if "```" in plain or plain.startswith("~~~"):
            plain, fences = _FENCE.subn("", plain)
            fenced, in_fence = True, in_fence ^ (fences % 2 == 1)
        text, listed = _without_markup(plain)
        if text.strip(_BULLETS + "=_. "):
            yield Line(number, text, listed or text[0] in _BULLETS or plain.startswith("* "), fenced)


def clean_label(text: str, length: int) -> str:
    """A nickname or team name that is safe to show, and that reads back the same from a paste."""
    previous = None
    while text != previous:
        # Showdown's protocol and packed teams split their fields at "|".
        previous, text = text, _without_markup(_plain(" ".join(text.replace("|", "").split())))[0][:length]
    return text


def _plain(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFKC", "".join(filter(str.isprintable, text.translate(_STAND_INS))))


def _without_markup(text: str) -> tuple[str, bool]:
    """The text without emphasis, escapes, quoting and list marker, and whether it had a list marker."""
    text = _MARKUP.sub("", text)
    margin = _MARGIN.match(text)
    assert margin
    return text[margin.end() :].rstrip("_ "), margin["marker"] is not None
