"""The `expectimax` judge."""

from typing import Annotated

from msgspec import Meta

from arena.engine import State
from arena_agents.bots.searching.lookahead import Lookahead
from arena_agents.bots.searching.worlds import World
from arena_agents.judges.sampling import SamplingJudge


class ExpectimaxJudge(SamplingJudge):
    """The bot's search, `depth` turns ahead in each of `samples` states."""

    family = "expectimax"
    unit = "position value"

    def __init__(
        self,
        depth: Annotated[int, Meta(ge=1, le=6)] = 2,
        samples: Annotated[int, Meta(ge=4, le=10_000)] = 16,
        seed: int | None = None,
    ) -> None:
        super().__init__(samples, seed)
        self.depth = depth

    def _try_each(self, state: State, side: int) -> list[float]:
        return Lookahead(World(state, self.instinct), side).values(state, self.depth, self.rng.getrandbits(30))
