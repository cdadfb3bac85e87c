"""EVs and IVs as text: "252 HP / 4 Def / 252 Spe"."""

import re
from typing import Final, cast

from arena.engine.records import to_id
from arena.engine.sheet import Spread
from arena.engine.teams.names import nearest
from arena.engine.teams.problems import Problems, either, quote
from arena.engine.teams.text import Line

STATS: Final = ("HP", "Atk", "Def", "SpA", "SpD", "Spe")
NO_EVS: Final[Spread] = (0, 0, 0, 0, 0, 0)
BEST_IVS: Final[Spread] = (31, 31, 31, 31, 31, 31)

_SPELLINGS: Final = (
    "hp",
    "atk att attack",
    "def defense defence",
    "spa spatk satk spattack specialattack",
    "spd spdef sdef spdefense spdefence specialdefense specialdefence",
    "spe speed",
)
_INDEX: Final = {word: index for index, words in enumerate(_SPELLINGS) for word in words.split()}
_SEPARATOR: Final = re.compile(r"[/,;|\u2044\u2215]")
_AMOUNT_FIRST: Final = re.compile(r"(?P<amount>\d+) ?(?P<stat>[A-Za-z][A-Za-z. ]*)")
_STAT_FIRST: Final = re.compile(r"(?P<stat>[A-Za-z][A-Za-z. ]*)(?P<amount>\d+)")
_SPD_IS_DEFENCE: Final = re.compile(r"(?:Evs|Ivs|Hp|Spa|(?i:spe|speed))\b")


def read_spread(line: Line, text: str, default: Spread, problems: Problems) -> Spread:
    """Stats that the text leaves out keep their default."""
    spread = list(default)
    seen = set()
    for part in filter(None, map(str.strip, _SEPARATOR.split(text))):
        match = _AMOUNT_FIRST.fullmatch(part) or _STAT_FIRST.fullmatch(part)
        if not match:
            problems.add(line.number, f'Cannot read {quote(part)}. Write stats like "252 HP / 4 Def".')
            continue
        word = match["stat"].strip()
        index = _INDEX.get(word.lower(), _INDEX.get(to_id(word)))
        if index is None:
            near = nearest(word, _INDEX)
            advice = f"Did you mean {STATS[_INDEX[near]]}?" if near else f"Write {either(STATS)}."
            problems.add(line.number, f"Unknown stat {quote(word)}. {advice}")
        elif _may_mean_speed(word, line.text):
            problems.add(line.number, f"{quote(word)} could be Speed or Special Defense. Write Spe or SpD.")
        elif index in seen:
            problems.add(line.number, f"{STATS[index]} is given twice.")
        else:
            seen.add(index)
            spread[index] = int(match["amount"])
    return cast(Spread, tuple(spread))


def write_spread(spread: Spread, default: Spread) -> str:
    return " / ".join(f"{n} {stat}" for n, usual, stat in zip(spread, default, STATS, strict=True) if n != usual)


def _may_mean_speed(word: str, line: str) -> bool:
    """Older pastes, which also write SAtk, and many people write Spd for Speed.

    It is Special Defense on a line that names Speed too, or whose capitals were all changed.
    """
    return word.lower() == "spd" and (word == "Spd" or "satk" in line.lower()) and not _SPD_IS_DEFENCE.search(line)
