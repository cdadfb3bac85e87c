"""Each player's provable mistakes over many games, by category."""

from collections import Counter, defaultdict
from typing import Final

from msgspec import Struct

from arena.analysis.certainty import CERTAIN, DOUBTFUL, UNLESS_SWITCH
from arena.analysis.dead import REASONS
from arena.lab.decisions.games import Entry
from arena.lab.decisions.mistakes import Mistakes
from arena.lab.statistics import clustered_mean
from arena_protocol import SEATS, Seat

_COLUMNS: Final = (CERTAIN, UNLESS_SWITCH, DOUBTFUL)


class Turn(Struct, frozen=True):
    """`path` is the game's file or, with `in_database`, its database."""

    game: str
    path: str
    in_database: bool
    turn: int
    seat: Seat
    choice: str


class Count(Struct, frozen=True):
    """`rate` is over the category's opportunities."""

    count: int
    rate: float
    interval: tuple[float, float]
    turns: list[Turn]


class Category(Struct, frozen=True):
    kind: str
    opportunities: int
    charged: Count
    predictions: Count
    unproved: Count

    @property
    def counts(self) -> tuple[Count, Count, Count]:
        return self.charged, self.predictions, self.unproved


class PlayerMistakes(Struct, frozen=True):
    """`choices` counts its own. `categories` has those in which it had an opportunity."""

    player: str
    games: int
    choices: int
    charged: int
    predictions: int
    unproved: int
    categories: list[Category]


class MistakesSummary(Struct, frozen=True):
    players: list[PlayerMistakes]


_Seats = list[tuple[Entry, Mistakes, int]]


def summarize_mistakes(games: list[tuple[Entry, Mistakes]]) -> MistakesSummary:
    seats: dict[str, _Seats] = defaultdict(list)
    for entry, part in games:
        for side in (0, 1):
            seats[entry.players[side]].append((entry, part, side))
    return MistakesSummary([_player(player, seats[player]) for player in sorted(seats)])


def _player(player: str, seats: _Seats) -> PlayerMistakes:
    categories = [category for kind in REASONS if (category := _category(kind, seats))]
    charged, predictions, unproved = (sum(it.counts[column].count for it in categories) for column in range(3))
    games, choices = len({entry for entry, _, _ in seats}), sum(part.choices[side] for _, part, side in seats)
    return PlayerMistakes(player, games, choices, charged, predictions, unproved, categories)


def _category(kind: str, seats: _Seats) -> Category | None:
    offered: Counter[str] = Counter()  # by sample
    for entry, part, side in seats:
        if number := part.opportunities[side].get(kind):
            offered[entry.sample] += number
    if not offered:
        return None
    charged, predictions, unproved = (_count(kind, certainty, seats, offered) for certainty in _COLUMNS)
    return Category(kind, offered.total(), charged, predictions, unproved)


def _count(kind: str, certainty: str, seats: _Seats, offered: Counter[str]) -> Count:
    taken: Counter[str] = Counter()
    turns = []
    for entry, part, side in seats:
        for it in part.dead:
            if (it.side, it.kind, it.certainty) == (side, kind, certainty):
                taken[entry.sample] += 1
                turns.append(Turn(entry.id, entry.path, entry.kind == "database", it.turn, SEATS[side], it.choice))
    rate = clustered_mean([(taken[sample], number) for sample, number in offered.items()])
    return Count(len(turns), rate.mean, (rate.low, rate.high), turns)
