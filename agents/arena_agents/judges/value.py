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


def winning_chances(states: Sequence[State]) -> list[list[float]]:
    """Two opinions of p1's chance in each state, of which the first is the opening.

    One is the search bots' evaluation, which fits any teams. The other is a network's, which knows one team and weaker
    play; where the teams have none, it is the evaluation again.
    """
    setup, board = states[0].setup, Board(states[0])
    weights = tuned_weights(setup.format)
    evaluation = Evaluation(weights.early, weights.late, _CONFIDENCE)
    evaluated = [evaluation.chance(board, state) for state in states]
    if (network := network_for(setup.format.id, setup.teams)) is None:
        return [evaluated, evaluated]
    guesses = iter(network.chances(describe(board, [state for state in states if state.winner is None])).tolist())
    return [evaluated, [end if it.winner else next(guesses) for it, end in zip(states, evaluated, strict=True)]]
