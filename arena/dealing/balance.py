"""What a generated team has only so much of. The limits are the most that Showdown's teams were seen to have.

A set's counts are packed into one number, three bits for each limit, so a team is tested by one addition: each count
begins so high that one too many sets its top bit.
"""

from functools import cache
from math import prod
from typing import Final

from arena.engine.records import SPECIES, TYPE_CHART
from arena.engine.sheet import PokemonSet

_JOBS: Final = {
    "Stealth Rock": {"stealthrock"},
    "Toxic Spikes": {"toxicspikes"},
    "Sticky Web": {"stickyweb"},
    "hazard removal": {"defog", "rapidspin"},
    "screens": {"reflect", "auroraveil"},
    "Tera Blast": {"terablast"},
}
LIMITS: Final = {
    **{f"{name} type": 2 for name in TYPE_CHART},
    **{f"weak to {name}": 3 for name in TYPE_CHART},
    **{f"doubly weak to {name}": 1 for name in TYPE_CHART},
    **dict.fromkeys(["level 100", *_JOBS], 1),
}
_ONE: Final = {name: 1 << 3 * place for place, name in enumerate(LIMITS)}

EMPTY_TEAM: Final = sum((3 - most) * _ONE[name] for name, most in LIMITS.items())
TOO_MANY: Final = 4 * sum(_ONE.values())


def counts_of(sheet: PokemonSet) -> int:
    jobs = sum(_ONE[job] for job, moves in _JOBS.items() if not moves.isdisjoint(sheet.moves))
    return _type_counts(SPECIES[sheet.species].types) + jobs + (sheet.level == 100) * _ONE["level 100"]


@cache
def _type_counts(types: tuple[str, ...]) -> int:
    counts = sum(_ONE[f"{name} type"] for name in types)
    for attack, chart in TYPE_CHART.items():
        times = prod(chart.get(name, 1) for name in types)
        counts += (times > 1) * _ONE[f"weak to {attack}"] + (times > 2) * _ONE[f"doubly weak to {attack}"]
    return counts
