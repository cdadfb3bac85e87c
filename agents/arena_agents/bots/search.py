"""`search:ms=N` and `search:iterations=N`."""

from math import inf, sqrt
from time import perf_counter
from typing import Annotated, Final

from msgspec import Meta

from arena.engine import State
from arena.roster import UnknownAgentError
from arena_agents.bots.looking import LooksAhead, taking_turns
from arena_agents.bots.searching.tree import Forest
from arena_protocol import Request
from arena_protocol.accounts import Profile

_USUAL_MS: Final = 100.0
_BATCH: Final = 64  # iterations between looks at the clock
_FEWEST_SAMPLES: Final = 4
_MORE_SAMPLES: Final = 0.3  # times the root of the iterations so far
_CLOCK_SHARE: Final = 0.5  # of the time left, at most
_CATCH_UP: Final = 0.5  # the share of the iterations to come that the second choice could hope to gain on the first
_CAUTION: Final = 0.2  # taken off a choice's mean, over the root of its visits


class Search(LooksAhead):
    """Thinks for up to `ms` a choice, or else for a number of `iterations`, which a seed repeats."""

    def __init__(
        self,
        ms: Annotated[float, Meta(gt=0, le=600_000)] | None = None,
        iterations: Annotated[int, Meta(ge=0, le=100_000_000)] = 0,
        seed: int | None = None,
    ) -> None:
        super().__init__(seed)
        if ms and iterations:
            raise UnknownAgentError("The budget of search cannot be both ms and iterations.")
        self.ms = ms or _USUAL_MS
        self.iterations = iterations

    def profile(self) -> Profile:
        return Profile("Search", switches={"iterations": self.iterations} if self.iterations else {"ms": self.ms})

    def _values(self, request: Request, side: int) -> list[float]:
        seconds = inf if self.iterations else self.ms / 1000
        deadline = perf_counter() + min(seconds, request.clock.left * _CLOCK_SHARE if request.clock else inf)
        self.observe(request)
        forest, done, began = Forest(side, self.instinct, self.rng.getrandbits(30)), 0, perf_counter()
        while True:
            batch = min(_BATCH, self.iterations - done) if self.iterations else _BATCH
            with taking_turns():
                while len(forest.trees) < _FEWEST_SAMPLES + _MORE_SAMPLES * sqrt(done):
                    state = self._sample(request, side)
                    forest.plant(state, _essence(state, side))
                forest.grow(batch)
            done, now = done + batch, perf_counter()
            if done == self.iterations or now >= deadline:
                break
            if not self.iterations and _lead(forest, side) * (now - began) > _CATCH_UP * done * (deadline - now):
                break
        return _scores(forest, side)


def _essence(state: State, side: int) -> object:
    """Samples that agree in this differ too little to be worth a tree each."""
    foe = state.active(1 - side)
    return state.setup.teams[1 - side].sets, foe.queued, state.p1.status_count, state.p2.status_count


def _lead(forest: Forest, side: int) -> float:
    """In visits, of the first choice over the second."""
    *_, second, first = [0.0, *sorted(arm.visits for arm in forest.hand(side).arms)]
    return first - second


def _scores(forest: Forest, side: int) -> list[float]:
    hand, chance = forest.hand(side), 1 - forest.value() if side else forest.value()
    par, doubt = hand.total / hand.visits, _CAUTION * sqrt(4 * chance * (1 - chance))
    edges = [(arm.total + par) / (arm.visits + 1) - par - doubt / sqrt(arm.visits + 1) for arm in hand.arms]
    # A sample's first visits can carry an edge past 0 or 1. All are moved alike, so that their order holds.
    excess = max(chance + max(edges) - 1, 0.0) + min(chance + max(edges), 0.0)
    return [max(chance + edge - excess, 0.0) for edge in edges]
