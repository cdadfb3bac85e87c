"""Each player's regret under each judge, how far the judges agree, and the orderings that all of them support."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import sqrt

import numpy as np
from msgspec import Struct

from arena.lab.decisions.calibration import reference_format
from arena.lab.decisions.games import Entry
from arena.lab.decisions.scores import Calibration, Judged
from arena.lab.statistics import Z_95, clustered_mean

_Samples = Sequence[Sequence[float]]  # Only values in different lists are independent.


class Measure(Struct, frozen=True):
    value: float
    interval: tuple[float, float]


class PlayerRegret(Struct, frozen=True):
    """`match_rate` is the share of choices with no regret, and `win_rate` is over the games that were judged."""

    id: str
    games: int
    choices: int
    declined: int
    blunder_rate: Measure
    median_regret: Measure
    winsorized_mean: Measure
    match_rate: Measure
    win_rate: Measure


class Ranking(Struct, frozen=True):
    """`players` are in the order of their winsorized mean regret, least first."""

    judge: str
    family: str
    unit: str
    games: int
    calibration: Calibration
    players: list[PlayerRegret]


class Agreement(Struct, frozen=True):
    """Kendall's tau-b over the `players` that both judges rank, or `None` if either puts them all level."""

    judges: tuple[str, str]
    players: int
    tau: float | None


class Regret(Struct, frozen=True):
    """`better_than` has, for each player, those whose whole interval of regret is above its own under every judge.

    It claims nothing unless the judges are of at least two families.
    """

    judges: list[Ranking]
    agreement: list[Agreement]
    better_than: dict[str, list[str]]


def summarize_regret(parts: Mapping[str, Sequence[tuple[Entry, Judged]]]) -> Regret:
    """`parts` is by judge."""
    rankings = [_ranking(spec, games, it) for spec, games in parts.items() if (it := _scale(games))]
    means = [{it.id: it.winsorized_mean for it in ranking.players} for ranking in rankings]
    agreement = [
        _agreement((one.judge, other.judge), first, second)
        for (one, first), (other, second) in combinations(zip(rankings, means, strict=True), 2)
    ]
    has_two_families = len({it.family for it in rankings}) > 1
    ids = [id for id in means[0] if all(id in it for it in means)] if has_two_families else []
    better_than = {
        id: [other for other in ids if all(it[id].interval[1] < it[other].interval[0] for it in means)] for id in ids
    }
    return Regret(rankings, agreement, better_than)


def _scale(games: Sequence[tuple[Entry, Judged]]) -> Calibration | None:
    """Games that were scored apart may have been calibrated in different formats."""
    by_format = {it.format: it for _, judged in games if (it := judged.calibration)}
    return by_format.get(reference_format(entry.format for entry, _ in games), games[0][1].calibration)


def _ranking(spec: str, games: Sequence[tuple[Entry, Judged]], calibration: Calibration) -> Ranking:
    seats: dict[str, list[tuple[Entry, Judged, int]]] = defaultdict(list)
    for entry, judged in games:
        for side, id in enumerate(entry.players):
            seats[id].append((entry, judged, side))
    players = [it for id in sorted(seats) if (it := _player(id, seats[id], calibration))]
    players.sort(key=lambda it: it.winsorized_mean.value)
    return Ranking(spec, games[0][1].family, games[0][1].unit, len(games), calibration, players)


def _player(id: str, seats: list[tuple[Entry, Judged, int]], calibration: Calibration) -> PlayerRegret | None:
    by_sample: dict[str, list[float]] = defaultdict(list)
    results: dict[str, list[float]] = defaultdict(list)
    for entry, judged, side in seats:
        by_sample[entry.sample] += [it.regret for it in judged.choices if it.side == side]
        results[entry.sample].append(entry.score(side))
    if not (regrets := list(filter(None, by_sample.values()))):
        return None
    wins, cap = clustered_mean([(sum(it), len(it)) for it in results.values()]), calibration.cap
    capped = _mean([[min(regret / cap, 1.0) for regret in it] for it in regrets])
    return PlayerRegret(
        id=id,
        games=len({(entry.id, entry.digest) for entry, _, _ in seats}),
        choices=sum(map(len, regrets)),
        declined=sum(judged.declined[side] for _, judged, side in seats),
        blunder_rate=_mean([[regret > calibration.threshold for regret in it] for it in regrets]),
        median_regret=_median(regrets),
        winsorized_mean=Measure(capped.value * cap, (capped.interval[0] * cap, capped.interval[1] * cap)),
        match_rate=_mean([[regret == 0 for regret in it] for it in regrets]),
        win_rate=Measure(wins.mean, (wins.low, wins.high)),
    )


def _mean(samples: _Samples) -> Measure:
    """Of values from 0 to 1. It pads with two choices at each end, as two whole games would drown a small rate."""
    typical = sum(map(len, samples)) / len(samples)
    mean, low, high, _ = clustered_mean([(sum(it), len(it)) for it in samples], added=Z_95**2 / 2 / typical)
    return Measure(mean, (min(low, mean), max(high, mean)))


def _median(samples: _Samples) -> Measure:
    """With Woodruff's interval: that of the share of values up to the median, read back through the quantiles."""
    values = np.concatenate(samples)
    median = float(np.median(values))
    low, high = _mean([[value <= median for value in it] for it in samples]).interval
    margin = (high - low) / 2
    least, most = np.quantile(values, [0.5 - margin, 0.5 + margin])
    return Measure(median, (float(least), float(most)))


def _agreement(judges: tuple[str, str], first: dict[str, Measure], second: dict[str, Measure]) -> Agreement:
    ids = [id for id in first if id in second]
    one, other = (np.array([it[id].value for id in ids]) for it in (first, second))
    together = untied_one = untied_other = 0.0
    for place in range(len(ids)):
        signs, other_signs = np.sign(one[:place] - one[place]), np.sign(other[:place] - other[place])
        together += float(signs @ other_signs)
        untied_one += float(signs @ signs)
        untied_other += float(other_signs @ other_signs)
    scale = sqrt(untied_one * untied_other)
    return Agreement(judges, len(ids), together / scale if scale else None)
