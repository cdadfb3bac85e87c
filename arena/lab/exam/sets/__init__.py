"""The exam's questions, generated from a seed with the engine as the oracle. See docs/exam-sets.md.

for item in generate("core", seed=1):
    print(item.context, item.question, item.key)
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from hashlib import sha256
from itertools import count, islice, zip_longest
from random import Random
from typing import Final, NamedTuple

import msgspec

from arena.lab.exam.sets import entries, inventions, matchups, plots, repertoire
from arena.lab.exam.sets.cast import MiscastError
from arena.lab.exam.sets.item import Item, id_of, rules_of
from arena.referee.rulings import CANNOT_ADJUDICATE, ILLEGAL, LEGAL

__all__ = ["DISTANCES", "LENGTHS", "MAX_SIZE", "SETS", "Item", "QuestionSet", "digest", "generate"]

DISTANCES: Final = (5, 15, 30)
LENGTHS: Final = (600, 3000, 9000, 33000)
MAX_SIZE: Final = 1000

_DRAWS: Final = 2000
_CROSSED: Final = ([LEGAL, ILLEGAL, ILLEGAL, LEGAL], [ILLEGAL, LEGAL, LEGAL, ILLEGAL], [CANNOT_ADJUDICATE] * 4)

Maker = Callable[[Random], list[Item]]  # of a square: two contexts, each with the same two questions


class QuestionSet(NamedTuple):
    """`version` rises whenever a seed would give other items. A sample takes from each of the `strata` in turn."""

    version: int
    strata: Sequence[Sequence[Maker]]

    @property
    def size(self) -> int:
        """The items in one round: a square of each kind, at each distance or length."""
        return 4 * sum(map(len, self.strata))


def _plots(among: Sequence[plots.Plot], category: str = "", distance: int = 0, length: int = 0) -> list[Maker]:
    return [partial(plots.square, plot, category=category, distance=distance, length=length) for plot in among]


def _matchups(table: Mapping[str, tuple[matchups.Target, ...]], category: str) -> list[Maker]:
    return [partial(matchups.square, targets, category=category, kind=kind) for kind, targets in table.items()]


_CORE: Final[list[list[Maker]]] = [
    _plots(repertoire.CHOICES, "choice"),
    [partial(entries.square, flaw, category="team", kind=kind) for kind, flaw in entries.FLAWS.items()],
    _matchups(matchups.IMMUNITIES, "immunity") * 2,
    _plots(repertoire.STACKING, "stacking"),
    [
        *_matchups(matchups.GENERATIONS, "generation"),
        partial(entries.square, entries.REMOVED_MOVE, category="generation", kind="removed_move"),
    ],
    [partial(inventions.square, what) for what in inventions.INVENTED],
]

SETS: Final = {
    "core": QuestionSet(1, _CORE),
    "stateful": QuestionSet(1, [_plots(among, category) for category, among in repertoire.STATEFUL.items()]),
    "drift": QuestionSet(1, [_plots(repertoire.LASTING, distance=3), _plots(repertoire.LAPSING * 2, distance=3)]),
    "drift_long": QuestionSet(1, [_plots(repertoire.LASTING, distance=turns) for turns in DISTANCES]),
    "drift_noisy": QuestionSet(1, [_plots(repertoire.LASTING[:6], distance=5, length=words) for words in LENGTHS]),
}


def generate(name: str, seed: int, size: int | None = None) -> list[Item]:
    """The items of a set, shuffled: by default one round. A larger `size` keeps every item of a smaller one.

    Raises `ValueError` for an unknown set, or a size out of range.
    """
    if name not in SETS:
        raise ValueError(f"Unknown set {name[:40]!r}. The sets are: {', '.join(SETS)}.")
    size = SETS[name].size if size is None else size
    if not 1 <= size <= MAX_SIZE:
        raise ValueError(f"A set has 1 to {MAX_SIZE} questions, not {size}.")
    items = list(islice(_items(name, Random(f"{name} {seed}")), size))
    Random(f"{name} {seed} order").shuffle(items)
    return items


def digest(items: Sequence[Item]) -> str:
    return sha256(msgspec.json.encode(items)).hexdigest()[:16]


def _items(name: str, rng: Random) -> Iterator[Item]:
    seen: set[str] = set()
    squares = count(1)
    while True:
        strata = [rng.sample(stratum, len(stratum)) for stratum in SETS[name].strata]
        for make in (make for row in zip_longest(*strata) for make in row if make):
            number = next(squares)
            for item in _square(make, rng, seen):
                yield msgspec.structs.replace(item, id=id_of(item), set=name, rules=rules_of(item), square=number)


def _square(make: Maker, rng: Random, seen: set[str]) -> list[Item]:
    """Draws until the engine's answers cross, so that each context and each question comes with both keys."""
    for _ in range(_DRAWS):
        try:
            items = make(rng)
        except MiscastError:
            continue
        ids = set(map(id_of, items))
        if [item.key for item in items] in _CROSSED and len(ids - seen) == 4:
            seen |= ids
            return items
    raise AssertionError(f"No draw gives a square for {make}")
