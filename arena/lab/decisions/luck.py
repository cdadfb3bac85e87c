"""The luck of each step: the value of what the dice gave, less the mean value of what fresh dice give.

Its expectation is zero whatever the value function, so a result less its game's luck has the mean of the result.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from math import fsum
from pkgutil import resolve_name
from random import Random
from statistics import fmean
from typing import Final

from msgspec import Struct, field
from msgspec.structs import replace

from arena.engine import (
    RULES_VERSION,
    Choice,
    Setup,
    State,
    decode_position,
    encode_position,
    parse_choice,
    resolve,
)
from arena.engine.pokemon import Pokemon
from arena.lab.decisions.games import Game
from arena.replay.stepping import with_genders

LUCK: Final = "luck"  # the name of the part
FRESH_DICE: Final = 24
VALUE: Final = "arena_agents.judges.value:winning_chances"
SIGNATURE: Final = f"2/{RULES_VERSION}/{FRESH_DICE}"  # The first number rises when the method or the value changes.

_HP_BANDS: Final = 16
_PLACES: Final = 5

Value = Callable[[Sequence[State]], Sequence[Sequence[float]]]
"""Gives one or more opinions, each with p1's chance of winning in some positions of one battle. The first is the
battle's opening. A position's value must not depend on those after it."""


class Luck(Struct, frozen=True):
    """Each list has an entry for each step, step 0 included, and is p1's: p2's luck is the opposite.

    `chances` has the estimated chance of winning after the step, with a draw as half, `luck` how much of that the
    step's dice gave, and `turns` the turn in which it was chosen. A game that is not `fair` has no luck measured: it
    is a fork, whose dice were picked or known, or it lacks choices, and the dice decide which can be recovered.

    Those follow the mean of the value function's opinions. `totals` has the whole game's luck by each one.
    """

    chances: list[float]
    luck: list[float]
    turns: list[int] = field(default_factory=list)
    totals: list[float] = field(default_factory=list)
    fair: bool = True

    @property
    def total(self) -> float:
        return fsum(self.luck)

    def totals_of(self, side: int) -> list[float]:
        return [-it if side else it for it in self.totals]


def score_luck(game: Game) -> Luck:
    choices = [step.choices for step in game.steps[1:]]
    turns = [0, *(step.state.turn for step in game.steps[:-1])]
    if game.record.fork or game.recovery:
        chances = _blend(_default_value()([step.state for step in game.steps]))
        return Luck(chances, [0.0] * len(chances), turns, fair=False)
    return replace(measure_luck(game.steps[0].state, choices), turns=turns)


def measure_luck(opening: State, choices: Sequence[tuple[str | None, str | None]], value: Value | None = None) -> Luck:
    """Of the battle that these choices play from this state. It is the same every time.

    A step's real outcome is put at a random place among its fresh ones, and nothing that values them knows where. They
    are alike in distribution, so its value less their mean has expectation zero, even though outcomes that differ
    little are given the value of the first of them.
    """
    # Both games of a pair draw the same fresh dice, so that the error of sampling cancels where their play agrees.
    rng = Random(f"fresh dice {opening.setup.seed}")
    format, teams = opening.setup.format, with_genders(opening)
    real = Setup(format, teams, opening.setup.seed)
    blind, *fresh = (Setup(format, teams, rng.getrandbits(64)) for _ in range(FRESH_DICE + 1))
    state = decode_position(real, encode_position(opening))
    positions, steps = [state], []
    for texts in choices:
        first, second = (None if text is None else parse_choice(text) for text in texts)
        place = rng.randrange(FRESH_DICE + 1)
        outcomes = [_roll(state, first, second, dice) for dice in (*fresh[:place], real, *fresh[place:])]
        steps.append((place, _enlist(outcomes, positions)))
        state = outcomes[place]
    for position in positions:
        position.setup = blind  # A value function that looks ahead must not see the dice to come.
    opinions = (value or _default_value())(positions)
    real_ones = [0, *(indexes[place] for place, indexes in steps)]
    lucks = [[0.0, *(_surprise(values, *step) for step in steps)] for values in opinions]
    chances = _blend([[values[index] for index in real_ones] for values in opinions])
    return Luck(chances, _blend(lucks), totals=[round(fsum(it), _PLACES) for it in lucks])


def _surprise(values: Sequence[float], place: int, indexes: list[int]) -> float:
    got = values[indexes[place]]
    return fsum([got - values[index] for index in indexes]) / FRESH_DICE


def _blend(opinions: Sequence[Sequence[float]]) -> list[float]:
    return [round(fmean(it), _PLACES) for it in zip(*opinions, strict=True)]


def _roll(state: State, first: Choice | None, second: Choice | None, dice: Setup) -> State:
    # The state keeps the turn's count of rolls, so a step in mid-turn meets no roll that was already seen.
    state.setup = dice
    return resolve(state, first, second)[0]


def _enlist(outcomes: list[State], positions: list[State]) -> list[int]:
    """Adds the first outcome of each kind to `positions`, and says where each one's kind stands there."""
    kinds: dict[Hashable, int] = {}
    indexes = []
    for it in outcomes:
        index = kinds.setdefault((it.winner, it.turn, _outline(it.p1), _outline(it.p2)), len(positions))
        if index == len(positions):
            positions.append(it)
        indexes.append(index)
    return indexes


def _outline(mon: Pokemon) -> Hashable:
    band = -mon.hp * _HP_BANDS // mon.max_hp
    return mon.slot, band, mon.status, mon.status_count, mon.stages, mon.item, mon.queued, len(mon.volatiles.entries)


@cache
def _default_value() -> Value:
    value: Value = resolve_name(VALUE)
    return value
