"""What the bots that look ahead have in common."""

import threading
import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from arena.analysis.certainty import CERTAIN, dead_choice
from arena.analysis.guesses import rules_of
from arena.engine import State, legal
from arena.forward.belief import Belief
from arena_agents.bots.heuristic import Heuristic
from arena_agents.bots.searching.weights import tuned_weights
from arena_agents.bots.searching.worlds import Instinct
from arena_protocol import Agent, Fallback, Request

_BURST: Final = threading.Lock()


class UnforeseenError(Exception):
    """No sampled state gives the seat the choices that it has."""


class LooksAhead(Agent):
    """Show it every request of its battle, in order, through `choose`, `scores` or `observe`."""

    # The weights were tuned with nothing hidden. At full confidence, the few samples that are close decide everything.
    confidence = 0.5
    instinct: Instinct  # from the first request on

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.belief = Belief(self.rng)

    @abstractmethod
    def _values(self, request: Request, side: int) -> list[float]: ...

    def observe(self, request: Request) -> None:
        with taking_turns():
            if not hasattr(self, "instinct"):
                self.instinct = Instinct(tuned_weights(rules_of(request.view)), self.confidence)
            self.belief.observe(request)

    def scores(self, request: Request) -> dict[str, float]:
        """For each legal choice, a cautious estimate of the chance of winning after it."""
        return dict(zip(request.legal, self._values(request, request.view.seat == "p2"), strict=True))

    def choose(self, request: Request) -> str:
        if len(request.legal) == 1:
            self.observe(request)
            return request.legal[0]
        try:
            scores = self.scores(request)
        except UnforeseenError:
            return Fallback(Heuristic().choose(request))
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        # Where every choice scores about the same, noise would otherwise pick one that does nothing.
        return next((choice for choice in ranked if not _is_futile(request, choice)), ranked[0])

    def _sample(self, request: Request, side: int) -> State:
        state = self.belief.sample()
        if [choice.text for choice in legal(state, side)] != request.legal:
            raise UnforeseenError(f"No sampled state has the choices of turn {request.turn}.")
        return state


def _is_futile(request: Request, choice: str) -> bool:
    """Terastallization does not excuse a move that is as dead with it as without."""
    dead = dead_choice(request.view, choice)
    if dead is not None and choice.endswith(" tera"):
        dead = dead_choice(request.view, choice.removesuffix(" tera"))
    return dead is not None and dead.certainty == CERTAIN


@contextmanager
def taking_turns() -> Iterator[None]:
    """Around a short burst of work.

    Compiled code keeps the interpreter to itself, and in live play an event loop is waiting for it. However many bots
    are thinking, the loop then waits for one burst at most.
    """
    with _BURST:
        yield
        if threading.current_thread() is not threading.main_thread():
            time.sleep(0)
