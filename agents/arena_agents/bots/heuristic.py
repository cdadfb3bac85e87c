"""The baseline that plays like a sensible beginner."""

from arena_agents.bots.weighing.scores import score_choices
from arena_protocol import Agent, Request


class Heuristic(Agent):
    """Looks one move ahead, then asks who would win if the two Pokémon on the field fought it out.

    It decides from the request alone, and takes the first of equal choices.
    """

    def scores(self, request: Request) -> dict[str, float]:
        """A score for each legal choice, in full HP bars gained on the foe. Dead choices score far below the rest."""
        return dict(zip(request.legal, score_choices(request.view, request.events, request.legal), strict=True))

    def choose(self, request: Request) -> str:
        if len(request.legal) == 1:
            return request.legal[0]
        scores = self.scores(request)
        return max(scores, key=scores.__getitem__)
