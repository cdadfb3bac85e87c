"""The weakest baseline."""

from arena_protocol import Agent, Request


class RandomAgent(Agent):
    """Picks evenly among all legal choices, switches included."""

    name = "random"

    def choose(self, request: Request) -> str:
        return self.rng.choice(request.legal)
