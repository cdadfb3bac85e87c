"""What calls cost, and the limit on a run's spending."""

import asyncio
import threading
from collections.abc import Hashable
from functools import reduce
from typing import Final

from arena.lab.runs.spending import Limit, Spend
from arena_protocol.agent import BudgetError

_POLL_SECONDS: Final = 0.02


class Budget(Limit):
    """A limit in dollars, tokens, both or neither, for callers on any thread.

    Each call under way holds the most that it could cost, so the limit is passed by at most one call.
    """

    def __init__(self, dollars: float | None = None, tokens: int | None = None) -> None:
        super().__init__(dollars, tokens)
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
                if reason := self.refusal:
                    raise BudgetError(reason)
                if not self.refusal_at(reduce(Spend.plus, self._held, self.spent)):
                    self._held.append(most)
                    return
            await asyncio.sleep(_POLL_SECONDS)

    def settle(self, held: Spend, spent: Spend) -> None:
        with self._lock:
            self._held.remove(held)
            self.spent = self.spent.plus(spent)


_shared: Final[dict[Hashable, Budget]] = {}


def shared_budget(run: Hashable, dollars: float | None, tokens: int | None) -> Budget:
    """The one budget of all in this process who name the same run and limits."""
    return _shared.setdefault((run, dollars, tokens), Budget(dollars, tokens))
