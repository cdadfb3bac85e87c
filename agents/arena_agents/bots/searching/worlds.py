"""One sampled battle to look ahead in."""

from typing import final

from mypy_extensions import i64

from arena.engine.choices import legal
from arena.engine.move import NO_CHOICE, Choice
from arena.engine.state import State
from arena.engine.turn import resolve
from arena.forward.evidence import DICE_COUNT, spare_dice
from arena_agents.bots.searching.board import Board
from arena_agents.bots.searching.evaluation import Evaluation
from arena_agents.bots.searching.policy import Policy
from arena_agents.bots.searching.weights import Weights


@final
class Instinct:
    """The tuned judgement of positions and of choices. It keeps scratch sums, so each agent has its own."""

    def __init__(self, weights: Weights, confidence: float) -> None:
        self.evaluation = Evaluation(weights.early, weights.late, confidence)
        self.policy = Policy(weights.policy)


@final
class World:
    """It gives the states that it steps other dice, so they must be the caller's own."""

    def __init__(self, state: State, instinct: Instinct) -> None:
        self.board = Board(state)
        self._evaluation = instinct.evaluation
        self._policy = instinct.policy
        self._dice = spare_dice(state.setup.format)

    def value(self, state: State) -> float:
        return self._evaluation.chance(self.board, state)

    def odds(self, state: State, side: i64, choices: list[Choice]) -> list[float]:
        self.board.look(state)
        return self._policy.odds(self.board, state, side, choices)

    def step(self, state: State, first: Choice, second: Choice, luck: i64) -> State:
        """The same `luck` gives the same dice. `NO_CHOICE` is for a side that does not act."""
        state.setup = self._dice[luck % DICE_COUNT]
        return resolve(state, None if first is NO_CHOICE else first, None if second is NO_CHOICE else second)[0]


def options(state: State, side: i64) -> list[Choice]:
    """Never empty."""
    return legal(state, side) or [NO_CHOICE]
