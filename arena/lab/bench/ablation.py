"""The paired effect of each switch that a config sweeps."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from arena.lab.bench.arms import Arm, Basis, common_opponents, join, meetings
from arena.lab.bench.config import Entrant
from arena.lab.bench.rates import by_seed
from arena.lab.differences import Difference, difference
from arena_protocol.accounts import Switch


class Effect(Struct, frozen=True):
    """The score with `switch` at `value`, less that with it at `baseline`, averaged over the sweep's other switches.

    `difference` is `None` until both have a result on some seed.
    """

    entrant: str
    switch: str
    value: Switch
    baseline: Switch
    basis: Basis
    games: int
    difference: Difference | None


def effects(entrants: list[Entrant], arms: dict[str, Arm]) -> Iterator[Effect]:
    """A switch's baseline is its first value. Games within a sweep are used only if it met nobody else."""
    for base in dict.fromkeys(it.base for it in entrants if it.base):
        sweep = [it for it in entrants if it.base == base]
        outsiders = {opponent for it in sweep for opponent in arms[it.id].against} - {it.id for it in sweep}
        for switch in sweep[0].swept:
            baseline, *values = dict.fromkeys(it.swept[switch] for it in sweep)
            for value in values:
                joined = []
                for changed, plain in product(sweep, sweep):
                    if plain.swept[switch] == baseline and changed.swept == {**plain.swept, switch: value}:
                        pair = arms[changed.id], arms[plain.id]
                        opponents = outsiders.intersection(common_opponents(*pair))
                        joined += join(*pair, opponents) if outsiders else meetings(*pair)
                clusters = by_seed((it.seed, it.first - it.second) for it in joined)
                basis: Basis = "common opponents" if outsiders else "each other"
                yield Effect(
                    base, switch, value, baseline, basis, len(joined), difference(clusters) if joined else None
                )
