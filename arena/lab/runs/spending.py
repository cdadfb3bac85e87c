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


class Limit:
    """In dollars, tokens, both or neither."""

    def __init__(self, dollars: float | None = None, tokens: int | None = None) -> None:
        self.dollars = dollars
        self.tokens = tokens
        self.spent = Spend()

    @property
    def is_limited(self) -> bool:
        return self.dollars is not None or self.tokens is not None

    @property
    def refusal(self) -> str:
        """Why no more may be spent, or ""."""
        return self.refusal_at(self.spent)

    def refusal_at(self, spend: Spend) -> str:
        if self.dollars is not None and spend.dollars >= self.dollars:
            return f"The budget of ${self.dollars:g} is used up: ${spend.dollars:.4f} is spent."
        if self.tokens is not None and spend.tokens >= self.tokens:
            return f"The budget of {self.tokens:,} tokens is used up: {spend.tokens:,} are spent."
        return ""


class Purse(Limit):
    """Each decision under way holds as much as the dearest so far, so the limit is passed by about one decision."""

    def __init__(self, dollars: float | None = None, tokens: int | None = None) -> None:
        super().__init__(dollars, tokens)
        self._dearest = Spend()
        self._holders: set[object] = set()
        self._released = asyncio.Event()

    def pay(self, decisions: Iterable[Decision]) -> None:
        for it in decisions:
            cost = Spend((it.cost or 0.0) + it.presumed_cost, it.input_tokens + it.output_tokens + it.presumed_tokens)
            self.spent = self.spent.plus(cost)
            self._dearest = Spend(max(self._dearest.dollars, cost.dollars), max(self._dearest.tokens, cost.tokens))

    async def hold(self, holder: object) -> str:
        """Wait for room for one more decision, which `release` must follow. Returns the `refusal`."""
        while self._holders and not self.refusal:
            if any(self._dearest) and not self.refusal_at(self.spent.plus(self._dearest, len(self._holders))):
                break
            self._released.clear()
            await self._released.wait()
        self._holders.add(holder)
        return self.refusal

    def release(self, holder: object) -> None:
        self._holders.discard(holder)
        self._released.set()
