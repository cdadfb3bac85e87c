"""Writes arena/players/lookalikes.json from ICU's Unicode data. It needs PyICU, and nothing of this project.

Stored keys are made from that file, so a new one needs a higher version and a migration that makes them again.
"""

import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import icu

VERSION = 1
OUTPUT = Path(__file__).parent.parent / "arena/players/lookalikes.json"
# Each would share a key with another letter of its own alphabet, whose readers tell them apart.
OWN_LETTERS = set("γσьыգզռսןฃซฏดตทมฦஜ\u067e\u06d2")

_checker = icu.SpoofChecker()
_decompose = icu.Normalizer2.getNFKDInstance().normalize
CHARACTERS = list(icu.UnicodeSet("[[:Assigned:]-[:Cs:]-[:Co:]]"))
BLANKS = icu.UnicodeSet(r"[[:White_Space:][:Default_Ignorable_Code_Point:]\u2800]")


def skeleton(text: str) -> str:
    return "".join(char for char in _checker.getSkeleton(0, text) if char not in BLANKS)


def fold(text: str) -> str:
    folded = _decompose(str(icu.UnicodeString(_decompose(text)).foldCase()))
    return "".join(char for char in folded if char not in BLANKS)


CAPITALS = defaultdict(list)
for capital in icu.UnicodeSet("[[:Lu:]&[:NFKD_QC=Y:]]"):
    CAPITALS[fold(capital)].append(capital)


def next_look(char: str) -> str:
    """What a folded character is taken for. Its cases may look like different things: a Latin look comes first."""
    if char in OWN_LETTERS:
        return char
    looks = [look for case in (*CAPITALS[char], char) if (look := fold(skeleton(case))) != char]
    return min(looks, key=lambda look: not look[:1].isascii(), default=char)


@cache
def settle(char: str, path: tuple[str, ...] = ()) -> str:
    """Follow `next_look` to its end, or to the lowest character of the circle that it goes round."""
    if char in path:
        return min(path[path.index(char) :])
    return "".join(settle(part, (*path, char)) for part in next_look(char))


def key(text: str) -> str:
    return "".join(map(settle, fold(text)))


def main() -> None:
    decomposed = [char for char in CHARACTERS if char not in BLANKS and not "\uac00" <= char <= "\ud7a3"]
    latin = {
        char: key(look)
        for char in decomposed
        for look in [fold(char) if fold(char).isascii() else skeleton(char)]
        if not char.isascii() and look and look.isascii()
    }
    tables = {
        "version": VERSION,
        "unicode": icu.UNICODE_VERSION,
        "blanks": "[" + "".join(f"{re.escape(first)}-{re.escape(last)}" for first, last in BLANKS.ranges()) + "]",
        "keys": {char: key(char) for char in decomposed if key(char) != char},
        "latin": latin,
    }
    OUTPUT.write_text(json.dumps(tables, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
