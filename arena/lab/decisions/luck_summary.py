"""Luck as an analysis of `arena decisions`: who had it, and on which turns."""

from collections import defaultdict
from collections.abc import Hashable
from heapq import nlargest
from typing import Final

from msgspec import Struct

from arena.lab.bench.rates import by_seed
from arena.lab.decisions.analysis import Analysis
from arena.lab.decisions.games import Entry
from arena.lab.decisions.luck import LUCK, SIGNATURE, Luck, score_luck
from arena.lab.runs.document import Cell, Figure, Section, Table, counted
from arena.lab.statistics import clustered_mean

_MOST_SWINGS: Final = 5
_SIGNED: Final = "{:+.1%}"


class PlayerLuck(Struct, frozen=True):
    """`luck` is the mean for a game, in wins."""

    id: str
    games: int
    win_rate: float
    luck: float
    interval: tuple[float, float]


class Swing(Struct, frozen=True):
    """A step whose dice added `luck` to the chances of `player`."""

    game: str
    step: int
    turn: int
    player: str
    luck: float


class LuckSummary(Struct, frozen=True):
    """`left_out` counts the forks, and the games without choices."""

    players: list[PlayerLuck]
    swings: list[Swing]
    left_out: int


def summarize_luck(games: list[tuple[Entry, Luck]]) -> LuckSummary:
    fair = [(entry, part) for entry, part in games if part.fair]
    seats: dict[str, list[tuple[Hashable, float, float]]] = defaultdict(list)
    swings = []
    for entry, part in fair:
        for side, player in enumerate(entry.players):
            seats[player].append((entry.sample, entry.score(side), -part.total if side else part.total))
        luck = max(part.luck, key=abs)
        if step := part.luck.index(luck):
            swings.append(Swing(entry.id, step, part.turns[step], entry.players[luck < 0], abs(luck)))
    players = []
    for id, played in sorted(seats.items()):
        mean, low, high, _ = clustered_mean(by_seed((sample, luck) for sample, _, luck in played), -1.0, 1.0)
        players.append(PlayerLuck(id, len(played), sum(it[1] for it in played) / len(played), mean, (low, high)))
    return LuckSummary(players, nlargest(_MOST_SWINGS, swings, key=lambda it: it.luck), len(games) - len(fair))


def luck_section(summary: LuckSummary) -> Section:
    players: list[list[Cell]] = [
        [it.id, it.games, Figure(it.win_rate), Figure(it.luck, it.interval, _SIGNED)] for it in summary.players
    ]
    swings: list[list[Cell]] = [[it.game, it.turn, it.player, Figure(it.luck, style=_SIGNED)] for it in summary.swings]
    text = (
        "Luck is the chance of winning that the dice gave a player, beyond what fresh dice give for the same choices. "
        "In the long run it is zero for everyone. For a whole run, arena bench report takes it out of the win rates."
    )
    if summary.left_out:
        text += f" Left out: {counted(summary.left_out, 'game')} forked from another, or without choices."
    parts: list[str | Table] = [Table("luck", ["Player", "Games", "Win rate", "Luck a game"], players), text]
    if swings:
        parts.append(Table("luckiest-turns", ["Game", "Luckiest turn", "For", "Luck"], swings))
    return Section("Luck", parts)


LUCK_ANALYSIS: Final = Analysis(LUCK, SIGNATURE, Luck, score_luck, summarize_luck, luck_section)
