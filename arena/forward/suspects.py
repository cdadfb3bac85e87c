"""Weighted guesses at one of the foe's sets, under one style of team."""

from math import log
from random import Random
from typing import Final, final

from arena.engine.body import Build
from arena.engine.sheet import PokemonSet
from arena.forward.evidence import Episode
from arena.forward.notes import Facts
from arena.forward.sheets import build_of
from arena.forward.styles import Style

_GUESSES: Final = 32
_HOPELESS: Final = 1e-5  # a guess this far behind the best is not tried again
_LOOK_BACK: Final = 10  # episodes, for new guesses


@final
class Suspects:
    def __init__(self, style: Style, slot: int, facts: Facts, doubts: dict[str, float], rng: Random) -> None:
        self._doubts = doubts
        self.style = style
        self.slot = slot
        self.facts = facts
        self._sheets = style.guesses(facts, _GUESSES, rng)
        self._weights = [1.0] * len(self._sheets)
        self._shares = style.shares(self._sheets, facts)
        self._log_scale = 0.0  # the best weight is kept at 1, or a long battle would take all to 0
        self._weighed = 0  # episodes so far

    def still_fits(self, facts: Facts) -> bool:
        """Moves are drawn last, so only news of an ability, item or species calls for new guesses."""
        known = self.facts
        return (facts.ability, facts.item, facts.species, facts.level, facts.gender) == (
            known.ability, known.item, known.species, known.level, known.gender,
        )  # fmt: skip

    def learn(self, facts: Facts) -> None:
        self.facts = facts
        self._shares = self.style.shares(self._sheets, facts)

    def weigh(self, episodes: list[Episode], rng: Random) -> None:
        """Catches up with the episodes in which it took part."""
        for episode in episodes[max(self._weighed, len(episodes) - _LOOK_BACK) :]:
            for index, weight in enumerate(self._weights):
                odds = (
                    episode.odds(self.slot, self._build(self._sheets[index], rng), rng) if weight > _HOPELESS else 0.0
                )
                self._weights[index] = weight * odds
            best = max(self._weights)
            self._weights = [weight / best for weight in self._weights]
            self._log_scale += log(best)
        self._weighed = len(episodes)

    def log_odds(self) -> float:
        """Of all that it has been seen to do, under this style."""
        return self._log_scale + log(self.style.odds_of(self.facts) * sum(self._weights) / len(self._weights))

    def draw(self, rng: Random) -> Build:
        odds = [weight * share for weight, share in zip(self._weights, self._shares, strict=True)]
        return self._build(rng.choices(self._sheets, odds)[0], rng)

    def _build(self, sheet: PokemonSet, rng: Random) -> Build:
        return build_of(self.style.complete(sheet, self.facts, self._doubts, rng))
