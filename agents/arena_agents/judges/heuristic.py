"""The `heuristic` judge."""

from arena_agents.bots.heuristic import Heuristic
from arena_agents.bots.weighing.scores import DEAD
from arena_protocol import Request


class HeuristicJudge(Heuristic):
    family = "heuristic"
    unit = "HP bars"

    def scores(self, request: Request) -> dict[str, float]:
        """The bot's, less its penalty on dead choices: one costs the turn that it wastes, and never beats the best."""
        scores = super().scores(request)
        best = max(scores.values())
        ceiling = best if best > DEAD / 2 else best - DEAD
        return {choice: it if it > DEAD / 2 else min(it - DEAD, ceiling) for choice, it in scores.items()}
