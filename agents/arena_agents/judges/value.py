"""The value function with which luck is measured. Unlike a judge, it sees the whole state."""

from collections.abc import Sequence
from typing import Final

from arena.engine import State
from arena_agents.bots.searching.board import Board
from arena_agents.bots.searching.evaluation import Evaluation
from arena_agents.bots.searching.weights import tuned_weights
from arena_agents.judges.network import network_for
from arena_agents.judges.positions import describe

# The evaluation was tuned on a search with nothing hidden, which throws away fewer leads than other players do.
_CONFIDENCE: Final = 0.6


def evaluated_chances(states: Sequence[State]) -> list[float]:
    """p1's chance of winning by the search bots' evaluation, which fits any teams. The first state is the opening."""
    board, weights = Board(states[0]), tuned_weights()
    evaluation = Evaluation(weights.early, weights.late, _CONFIDENCE)
    return [evaluation.chance(board, state) for state in states]


def winning_chances(states: Sequence[State]) -> list[float]:
    """By the network for these teams, or by the evaluation where there is none."""
    setup = states[0].setup
    if (network := network_for(setup.format.id, setup.teams)) is None:
        return evaluated_chances(states)
    rows = describe(Board(states[0]), [state for state in states if state.winner is None])
    guesses = iter(network.chances(rows).tolist())
    return [next(guesses) if it.winner is None else {"p1": 1.0, "draw": 0.5, "p2": 0.0}[it.winner] for it in states]
