"""When two names are one.

Keys are stored, so they must never drift: they come from `lookalikes.json` and from the Unicode 3.2 tables that Python
keeps frozen, and from no data that an upgrade changes.
"""

import re
from functools import cache
from importlib.resources import files
from typing import Final
from unicodedata import ucd_3_2_0

import msgspec

_LATIN_LETTER: Final = re.compile("[A-Za-z]")
_LATIN_TEXT: Final = re.compile("[\x00-\x7f\u0300-\u036f]*")
_DOTTED_I: Final = "l\u0307"  # the key of the Turkish capital of i

_NUMBERED_PLACEHOLDERS: Final = ("player", "guest", "user", "anon", "anonymous", "unknown", "unnamed", "no name")
_PLACEHOLDERS: Final = ("", "p1", "p2", "player one", "player two", "none", "null", "undefined", "n/a", "?", "-")


class _Tables(msgspec.Struct):
    blanks: str
    keys: dict[str, str]
    latin: dict[str, str]


@cache
def _tables() -> tuple[re.Pattern[str], dict[int, str], dict[int, str]]:
    tables = msgspec.json.decode(files(__package__).joinpath("lookalikes.json").read_bytes(), type=_Tables)
    return re.compile(tables.blanks), str.maketrans(tables.keys), str.maketrans(tables.latin)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or look-alike characters. It is not for showing.

    >>> name_key("Bill") == name_key("b i 1 I")
    True
    """
    blanks, keys, latin = _tables()
    text = ucd_3_2_0.normalize("NFD", blanks.sub("", name))
    # A small Greek nu is the lower case of what looks like N, unless it stands for a v in a name that reads as Latin.
    if _LATIN_LETTER.search(text) and _LATIN_TEXT.fullmatch(as_latin := text.translate(latin)):
        text = as_latin
    return text.translate(keys).replace(_DOTTED_I, "l")


def is_placeholder(name: str) -> bool:
    """Whether `name` is one that stands for no one in particular, such as "Player 1" or "guest"."""
    return _placeholder_keys().fullmatch(name_key(name)) is not None


@cache
def _placeholder_keys() -> re.Pattern[str]:
    numbered, plain = (
        "|".join(re.escape(name_key(name)) for name in names) for names in (_NUMBERED_PLACEHOLDERS, _PLACEHOLDERS)
    )
    return re.compile(f"(?:{numbered})[-_#.]?[{name_key('0123456789')}]*|{plain}")
