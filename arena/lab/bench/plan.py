"""Which games a config asks for, in which order, and with which seeds. All of it is pure."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple

from msgspec import Struct

from arena.lab.bench.config import Config
from arena.lab.bench.protocol import battery
from arena.lab.runs.folder import slug
from arena.lab.runs.stamp import digest

_SEED_BITS: Final = 53  # Any reader of JSON holds that many.

_slug: Final = lru_cache(4096)(slug)


class Coordinates(Struct, frozen=True, gc=False):
    """One game. `p1` and `p2` are entrants' ids, and both play `team`. `index` counts that team's seeds from 0."""

    p1: str
    p2: str
    team: str
    index: int

    @property
    def name(self) -> str:
        """Of its file, without the ending."""
        return f"{_slug(self.p1)}--{_slug(self.p2)}--{_slug(self.team)}--{self.index:04}"

    @property
    def entrants(self) -> tuple[str, str]:
        return self.p1, self.p2

    @property
    def twin(self) -> "Coordinates":
        """The other game of its pair."""
        return Coordinates(self.p2, self.p1, self.team, self.index)


class Seeds(NamedTuple):
    dice: int
    agents: tuple[int, int]  # by seat


def pairings(config: Config) -> list[tuple[str, str]]:
    """Who meets whom. The first of two is the one listed first, or the one that is not a named opponent."""
    ids = [entrant.id for entrant in config.entrants]
    if not config.opponents:
        return list(combinations(ids, 2))
    return [(id, opponent) for id in ids if id not in config.opponents for opponent in config.opponents]


def plan(config: Config) -> Iterator[Coordinates]:
    """Seed by seed, team by team, pairing by pairing, and from both seats: so any start of it is balanced.

    An odd `games_per_team` plays the last seed from one seat only, which changes from team to team.
    """
    meetings = [sorted(pairing) for pairing in pairings(config)]
    for index in range((config.games_per_team + 1) // 2):
        for place, team in enumerate(config.teams):
            for meeting in meetings:
                first = Coordinates(meeting[place % 2], meeting[1 - place % 2], team, index)
                yield first
                if 2 * index + 1 < config.games_per_team:
                    yield first.twin


def plan_size(config: Config) -> int:
    return len(pairings(config)) * len(config.teams) * config.games_per_team


def pair_number(config: Config, at: Coordinates) -> int:
    """The place of the game's pair among those of its two entrants, in the plan's order and from 0."""
    return at.index * len(config.teams) + list(config.teams).index(at.team)


def is_salted(config: Config, at: Coordinates) -> bool:
    return config.entrant(at.p1).is_outside or config.entrant(at.p2).is_outside


def seeds_of(config: Config, at: Coordinates, salt: str = "") -> Seeds:
    """They do not depend on who plays, but that the run's `salt` goes into those of an outside entrant's games."""
    numbers = battery(config.protocol, config.split)
    lap, place = divmod(at.index, len(numbers))
    key = [numbers[place], lap, at.team, salt if is_salted(config, at) else ""]
    dice, first, second = (int(digest([use, *key]), 16) >> (256 - _SEED_BITS) for use in ("dice", "p1", "p2"))
    return Seeds(dice, (first, second))
