"""The interface of a player."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from random import Random
from typing import Final

from arena_protocol.accounts import Decision, Profile
from arena_protocol.frames import End, Request

RESIGN: Final = "resign"  # An answer that gives up the battle.


class Fallback(str):
    """A legal choice that the harness made because its model or program gave none. It is not credited to the agent."""


class BudgetError(Exception):
    """Raised from `choose`: the agent may spend no more. Its game is unfinished, and its run stops."""


class HarnessError(Exception):
    """Raised from `choose`: the agent's model or program cannot be used. Its text is shown, with no traceback."""


class Agent(ABC):
    """A player. One instance plays one battle, so it may keep notes on `self`.

    Draw random numbers from `self.rng`, so that a seed repeats the game. `name` is what the agent is called in a
    battle: the name of its class, unless it sets another. An agent that keeps `decisions` has them saved with its
    results.
    """

    name: str
    decisions: Sequence[Decision] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):  # Not inherited: a subclass must not play under its parent's name.
            cls.name = cls.__name__

    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    @abstractmethod
    def choose(self, request: Request) -> str | Awaitable[str]:
        """Return one of `request.legal`. It may be `async`; a plain method runs off the event loop."""

    def finish(self, end: End | None) -> Awaitable[None] | None:
        """Called once, last of all, to release what it holds. `end` is `None` if play broke off. It may be `async`."""
        return None

    def profile(self) -> Profile:
        """What it is made of, to be recorded with its results."""
        return Profile(type(self).__name__)
