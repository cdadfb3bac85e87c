"""What calls cost, and the limit on a run's spending."""

import asyncio
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Final

from arena_protocol.agent import BudgetError

_POLL_SECONDS: Final = 0.02


@dataclass(frozen=True)
class Spend:
    dollars: float = 0.0
    tokens: int = 0

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(self.dollars + other.dollars, self.tokens + other.tokens)


class Budget:
    """A limit in dollars, tokens, both or neither, for callers on any thread.

    Each call under way holds the most that it could cost, so the limit is passed by at most one call.
    """

    def __init__(self, dollars: float | None = None, tokens: int | None = None) -> None:
        self.dollars = dollars
        self.tokens = tokens
        self.spent = Spend()
        self._held: list[Spend] = []
        self._lock = threading.Lock()

    def resume(self, spent: Spend) -> None:
        """Say that the run has spent at least this much in all. Saying it again changes nothing."""
        with self._lock:
            self.spent = Spend(max(self.spent.dollars, spent.dollars), max(self.spent.tokens, spent.tokens))

    async def hold(self, most: Spend) -> None:
        """Wait until the calls under way leave room for another. `settle` must follow. Raises `BudgetError`."""
        while True:
            with self._lock:
                if reason := self._used_up(self.spent):
                    raise BudgetError(reason)
                if not self._used_up(sum(self._held, self.spent)):
                    self._held.append(most)
                    return
            await asyncio.sleep(_POLL_SECONDS)

    def settle(self, held: Spend, spent: Spend) -> None:
        with self._lock:
            self._held.remove(held)
            self.spent += spent

    def _used_up(self, spend: Spend) -> str:
        if self.dollars is not None and spend.dollars >= self.dollars:
            return f"The budget of ${self.dollars:g} is used up: ${spend.dollars:.4f} is spent."
        if self.tokens is not None and spend.tokens >= self.tokens:
            return f"The budget of {self.tokens:,} tokens is used up: {spend.tokens:,} are spent."
        return ""


_shared: Final[dict[Hashable, Budget]] = {}


def shared_budget(run: Hashable, dollars: float | None, tokens: int | None) -> Budget:
    """The one budget of all in this process who name the same run and limits."""
    return _shared.setdefault((run, dollars, tokens), Budget(dollars, tokens))
