"""The interface of a player."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable

from arena_protocol.frames import Request


class Agent(ABC):
    """A player. One instance plays one battle, so it may keep notes on `self`."""

    @abstractmethod
    def choose(self, request: Request) -> str | Awaitable[str]:
        """Return one of `request.legal`. It may be `async`; a plain method runs off the event loop."""
