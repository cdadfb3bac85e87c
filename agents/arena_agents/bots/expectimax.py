"""`expectimax:depth=N`."""

from typing import Annotated

from msgspec import Meta

from arena_agents.bots.looking import LooksAhead, taking_turns
from arena_agents.bots.searching.lookahead import Lookahead
from arena_agents.bots.searching.worlds import World
from arena_protocol import Request
from arena_protocol.accounts import Profile


class Expectimax(LooksAhead):
    """Looks `depth` turns ahead in each of `samples` sampled states, and takes the best choice on average."""

    def __init__(
        self,
        depth: Annotated[int, Meta(ge=1, le=6)] = 2,
        samples: Annotated[int, Meta(ge=1, le=1000)] = 16,
        seed: int | None = None,
    ) -> None:
        super().__init__(seed)
        self.depth = depth
        self.samples = samples

    def profile(self) -> Profile:
        return Profile("Expectimax", switches={"depth": self.depth, "samples": self.samples})

    def _values(self, request: Request, side: int) -> list[float]:
        self.observe(request)
        by_sample = []
        for _ in range(self.samples):
            with taking_turns():
                state = self._sample(request, side)
                lookahead = Lookahead(World(state, self.instinct), side)
                by_sample.append(lookahead.values(state, self.depth, self.rng.getrandbits(30)))
        return [sum(values) / self.samples for values in zip(*by_sample, strict=True)]
