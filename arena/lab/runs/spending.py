"""What an entrant has spent in a whole run, over every process and every resumption."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from arena_protocol.accounts import Decision


class Spend(NamedTuple):
    dollars: float = 0.0
    tokens: int = 0

    def plus(self, other: "Spend", times: int = 1) -> "Spend":
        return Spend(self.dollars + other.dollars * times, self.tokens + other.tokens * times)


class Purse:
    """Each decision under way holds as much as the dearest so far, so the limit is passed by about one decision."""

    def __init__(self, dollars: float | None = None, tokens: int | None = None) -> None:
        self.dollars = dollars
        self.tokens = tokens
        self.spent = Spend()
        self._dearest = Spend()
        self._holders: set[object] = set()
        self._released = asyncio.Event()

    @property
    def is_limited(self) -> bool:
        return self.dollars is not None or self.tokens is not None

    @property
    def refusal(self) -> str:
        """Why no more may be spent, or ""."""
        return self._refusal(self.spent)

    def pay(self, decisions: Iterable[Decision]) -> None:
        for it in decisions:
            cost = Spend((it.cost or 0.0) + it.presumed_cost, it.input_tokens + it.output_tokens + it.presumed_tokens)
            self.spent = self.spent.plus(cost)
            self._dearest = Spend(max(self._dearest.dollars, cost.dollars), max(self._dearest.tokens, cost.tokens))

    async def hold(self, holder: object) -> str:
        """Wait for room for one more decision, which `release` must follow. Returns the `refusal`."""
        while self._holders and not self.refusal:
            if any(self._dearest) and not self._refusal(self.spent.plus(self._dearest, len(self._holders))):
                break
            self._released.clear()
            await self._released.wait()
        self._holders.add(holder)
        return self.refusal

    def release(self, holder: object) -> None:
        self._holders.discard(holder)
        self._released.set()

    def _refusal(self, spend: Spend) -> str:
        if self.dollars is not None and spend.dollars >= self.dollars:
            return f"This run has spent ${spend.dollars:.4f} of its budget of ${self.dollars:g}."
        if self.tokens is not None and spend.tokens >= self.tokens:
            return f"This run has spent {spend.tokens:,} of its budget of {self.tokens:,} tokens."
        return ""
