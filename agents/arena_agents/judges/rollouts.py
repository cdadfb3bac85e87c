"""The `rollouts` judge."""

from typing import Annotated

from msgspec import Meta

from arena.engine import Choice, State
from arena_agents.bots.searching.worlds import World, options
from arena_agents.judges.sampling import SamplingJudge

_Chance = tuple[int, float, float]  # a step's dice, and the draw that picks each side's choice


class RolloutJudge(SamplingJudge):
    """In each of `samples` states, both sides play on after each choice by the bots' policy, for `steps` steps.

    A battle that has not ended by then counts as the chance of winning that its position has.
    """

    family = "rollouts"
    unit = "win probability"
    confidence = 1.0

    def __init__(
        self,
        steps: Annotated[int, Meta(ge=1, le=1000)] = 6,
        samples: Annotated[int, Meta(ge=4, le=10_000)] = 32,
        seed: int | None = None,
    ) -> None:
        super().__init__(samples, seed)
        self.steps = steps

    def _try_each(self, state: State, side: int) -> list[float]:
        world, rng = World(state, self.instinct), self.rng
        (dice, *draws), *later = [(rng.getrandbits(30), rng.random(), rng.random()) for _ in range(self.steps)]
        reply = _pick(world, state, 1 - side, draws[1 - side])
        values = []
        for choice in options(state, side):
            first, second = (reply, choice) if side else (choice, reply)
            value = _play_on(world, world.step(state, first, second, dice), later)
            values.append(1 - value if side else value)
        return values


def _play_on(world: World, state: State, chances: list[_Chance]) -> float:
    for dice, first, second in chances:
        if state.winner is not None:
            break
        state = world.step(state, _pick(world, state, 0, first), _pick(world, state, 1, second), dice)
    return world.value(state)


def _pick(world: World, state: State, side: int, draw: float) -> Choice:
    choices = options(state, side)
    if len(choices) > 1:
        odds = world.odds(state, side, choices)
        draw *= sum(odds)
        for choice, share in zip(choices, odds, strict=True):
            draw -= share
            if draw < 0:
                return choice
    return choices[-1]
