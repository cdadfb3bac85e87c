"""A seeded sample of games."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice, zip_longest

from arena.lab.decisions.games import Entry
from arena.lab.runs.stamp import digest


def choose_games(entries: Iterable[Entry], count: int, seed: int) -> list[Entry]:
    """Pairings take turns, and the two seatings of a pair stay together. A larger sample begins with a smaller one."""
    pairs: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        pairs[entry.pair or entry.digest].append(entry)
    pairings: dict[frozenset[str], list[list[Entry]]] = defaultdict(list)
    for key in sorted(pairs, key=lambda key: digest([seed, key])):
        pairings[frozenset(pairs[key][0].players)].append(sorted(pairs[key], key=lambda it: it.id))
    turns = filter(None, chain.from_iterable(zip_longest(*pairings.values())))
    return list(islice(chain.from_iterable(turns), min(count, sum(map(len, pairs.values())))))
