"""Stopping a pairing early. The test sees whole pairs in the plan's order, whatever order they were played in."""

from arena.lab.bench.config import Config
from arena.lab.bench.plan import Coordinates, pair_number, pairings
from arena.lab.bench.results import EarlyStop, Game
from arena.lab.sequential import SequentialTest


class Stopping:
    """A pair that lacks a result holds its test up, since to skip it would let a failure choose the evidence."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._tests: dict[frozenset[str], tuple[tuple[str, str], SequentialTest, dict[int, list[float]]]] = {}
        if (wanted := config.sequential) is not None:
            for pairing in pairings(config):
                self._tests[frozenset(pairing)] = pairing, SequentialTest(wanted.margin, wanted.alpha, wanted.beta), {}

    @property
    def stops(self) -> list[EarlyStop]:
        return [EarlyStop(pairing, it.pairs, it.decision) for pairing, it, _ in self._tests.values() if it.decision]

    def is_surplus(self, at: Coordinates) -> bool:
        if not self._tests:
            return False
        test = self._tests[frozenset(at.entrants)][1]
        return test.decision is not None and pair_number(self._config, at) >= test.pairs

    def add(self, game: Game) -> bool:
        """Whether this decides its pairing."""
        if not self._tests:
            return False
        pairing, test, scores = self._tests[frozenset(game.at.entrants)]
        if test.decision is not None:
            return False
        score = game.score(game.at.entrants.index(pairing[0]))
        scores.setdefault(pair_number(self._config, game.at), []).append(score)
        while test.decision is None and len(scores.get(test.pairs, ())) == 2:
            test.add(sum(scores.pop(test.pairs)) / 2)
        return test.decision is not None
