"""The interface of a player."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable
from random import Random

from arena_protocol.frames import Request


class Agent(ABC):
    """A player. One instance plays one battle, so it may keep notes on `self`.

    Draw random numbers from `self.rng`, so that a seed repeats the game. `name` is what the agent is called in a
    battle: the name of its class, unless it sets another.
    """

    name: str

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):  # Not inherited: a subclass must not play under its parent's name.
            cls.name = cls.__name__

    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    @abstractmethod
    def choose(self, request: Request) -> str | Awaitable[str]:
        """Return one of `request.legal`. It may be `async`; a plain method runs off the event loop."""
