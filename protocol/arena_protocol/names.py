"""A player's name, made safe to show."""

import re
import unicodedata
from typing import Final

MAX_NAME_LENGTH: Final = 64

_MAX_STACKED_MARKS: Final = 4
_JOINERS: Final = "\u200c\u200d"
_EMOJI_STYLE: Final = "\ufe0f"
_VIRAMA: Final = 9  # a canonical combining class
_UNSEEN_CATEGORIES: Final = ("Cc", "Cf", "Cs", "Co")
# Letters, marks, symbols and reserved code points that draw nothing, although their category does not say so.
_BLANKS: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufdd0-\ufdef\ufe00-\ufe0f\uffa0\ufff0-\ufffc"
    "\ufffe\uffff\U0001d159\U000e0000-\U000e0fff]"
)


def clean_name(text: str) -> str:
    """`text` in NFC, on one line, without control or invisible characters, and cut to `MAX_NAME_LENGTH`.

    It is "" if nothing visible is left.
    """
    seen = "".join(char for char in text if char.isspace() or char in _JOINERS + _EMOJI_STYLE or _is_visible(char))
    # Cut before normalising, which takes quadratic time on a long run of marks.
    line = unicodedata.normalize("NFC", " ".join(seen.split())[: MAX_NAME_LENGTH * 8])
    name = ""
    for char, following in zip(line, line[1:] + " ", strict=False):
        if _belongs(char, name, following):
            name += char
    return unicodedata.normalize("NFC", name)[:MAX_NAME_LENGTH].rstrip(" " + _JOINERS)


def _is_visible(char: str) -> bool:
    return unicodedata.category(char) not in _UNSEEN_CATEGORIES and not _BLANKS.match(char)


def _belongs(char: str, name: str, following: str) -> bool:
    """Whether `char` changes how the name looks, when it comes after `name`."""
    last = name[-1:] or " "
    if char in _JOINERS:
        # Persian and the Indic scripts spell with joiners, and emoji are built from them.
        spells = unicodedata.bidirectional(last) == "AL" or unicodedata.combining(last) == _VIRAMA
        builds = char == "\u200d" and (last == _EMOJI_STYLE or _is_symbol(last)) and _is_symbol(following)
        return builds or (spells and following.isalpha())
    if char == _EMOJI_STYLE:
        return _is_symbol(last)
    if _is_mark(char):
        return last != " " and not all(map(_is_mark, name[-_MAX_STACKED_MARKS:]))
    return char != " " or last != " "


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _is_symbol(char: str) -> bool:
    return not char.isascii() and unicodedata.category(char) in ("So", "Sk")
