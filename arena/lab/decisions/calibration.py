"""A judge's blunder threshold, and whether it is fit to judge, from positions that are the same for every judge.

They are the first seat's in games of `heuristic` against itself, on each library team in turn or on dealt ones. In
each, the regret of `random` is that of every legal choice with an equal weight, so its dice add no noise.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Final, NamedTuple

import numpy as np
from msgspec.structs import replace

from arena.dealing import deal_team
from arena.engine.teams.builtin import library
from arena.lab.decisions.judges import Judge, JudgeError, judge_seat
from arena.lab.decisions.scores import Calibration
from arena.lab.pool import in_processes
from arena.lab.runs.folder import Versioned, read_file
from arena.lab.table import Deal, Table
from arena.roster import load_agent
from arena_protocol import Request

REFERENCE_GAMES: Final = 10
BLUNDER_SHARE: Final = 0.25  # of the choices of `random`
CAPPED_SHARE: Final = 0.05  # likewise
SHIPPED: Final = Path(__file__).with_name("calibrations.json")  # by scripts/calibrate_judges.py
REFERENCE_FORMATS: Final = ("kanto", "gen9randombattle", "gen9ou")  # The last stands for every other format too.

_LEAST_T: Final = 2.82  # A judge that knows nothing gets this far once in 100, with 9 degrees of freedom.
_MOST_T: Final = 1e6


class Position(NamedTuple):
    regrets: list[float]  # of each legal choice
    heuristic: float


class Calibrations(Versioned, frozen=True):
    by_signature: dict[str, Calibration]


def reference_format(formats: Iterable[str]) -> str:
    """For games of these formats: one report has one scale, so the commonest decides."""
    counts = Counter(it if it in REFERENCE_FORMATS else REFERENCE_FORMATS[-1] for it in formats)
    return max(REFERENCE_FORMATS, key=counts.__getitem__)


def shipped_key(judge: Judge, format_id: str) -> str:
    return judge.signature if format_id == "kanto" else f"{judge.signature}/{format_id}"


def shipped_calibration(judge: Judge, format_id: str = "kanto") -> Calibration | None:
    """The default judges' are measured ahead, as that takes minutes without the compiled engine."""
    return read_file(SHIPPED, Calibrations).by_signature.get(shipped_key(judge, format_id))


def calibrate(spec: str, workers: int, format_id: str = "kanto") -> Calibration:
    """Raises `JudgeError` if the judge fails or is refused."""
    jobs = [(spec, format_id, number) for number in range(REFERENCE_GAMES)]
    games = list(in_processes(_judge_reference, jobs, min(workers, REFERENCE_GAMES)))
    return replace(_calibration(spec, games), format=format_id)


def _judge_reference(job: tuple[str, str, int]) -> list[Position]:
    spec, format_id, number = job
    requests, choices = _reference_game(format_id, number)
    wanted, positions = {it.id for it in requests if len(it.legal) > 1}, []
    for request, scores in judge_seat(spec, f"reference {number}", requests, wanted):
        if scores:
            best = max(scores.values())
            positions.append(Position([best - it for it in scores.values()], best - scores[choices[request.id]]))
    return positions


def _calibration(spec: str, games: Sequence[Sequence[Position]]) -> Calibration:
    """Raises `JudgeError` unless the judge finds `random` worse than `heuristic`, with the game as the sample."""
    refusal = f"The judge {spec} is refused: it cannot tell random from heuristic."
    if not all(games):
        raise JudgeError(f"{refusal} It scored no choice of a reference game.")
    positions = [position for game in games for position in game]
    random, heuristic = fmean(fmean(it.regrets) for it in positions), fmean(it.heuristic for it in positions)
    gaps = [fmean(fmean(it.regrets) - it.heuristic for it in game) for game in games]
    t = fmean(gaps) and fmean(gaps) / max(stdev(gaps) / sqrt(len(gaps)), abs(fmean(gaps)) / _MOST_T)
    if t < _LEAST_T:
        raise JudgeError(
            f"{refusal} In {len(positions)} reference positions their mean regrets are {random:.3g} and "
            f"{heuristic:.3g} (t = {t:.1f}, and {_LEAST_T} is needed)."
        )
    regrets = [regret for it in positions for regret in it.regrets]
    weights = [1 / len(it.regrets) for it in positions for _ in it.regrets]
    threshold, cap = np.quantile(regrets, [1 - BLUNDER_SHARE, 1 - CAPPED_SHARE], method="inverted_cdf", weights=weights)
    # A judge with few distinct scores may give its worst to over a quarter of the choices. Those are its blunders.
    threshold = min(threshold, max((it for it in regrets if it < max(regrets)), default=0.0))
    return Calibration(float(threshold), float(cap or max(regrets)), len(positions), random, heuristic, t)


@cache
def _reference_game(format_id: str, number: int) -> tuple[list[Request], dict[int, str]]:
    rng = Random(number)
    teams = list(library(format_id).values()) or [deal_team(format_id, rng), deal_team(format_id, rng)]
    table = Table(Deal(format_id, (teams[number % len(teams)], teams[(number + 1) % len(teams)]), number), ("", ""))
    bot, requests, choices = load_agent("heuristic"), [], {}
    while table.offer():
        for side in (0, 1):
            if (request := table.requests[side]) is not None:
                table.answer(side, request, choice := str(bot.choose(request)))
                if side == 0:
                    requests.append(request)
                    choices[request.id] = choice
    return requests, choices
