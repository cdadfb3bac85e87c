"""The account of the calls that went into one answer."""

from dataclasses import dataclass, field

from arena.lab.runs.spending import Spend


@dataclass
class Tally:
    """Tokens and `cost` are as the provider reported them; `cost` is `None` where the price is not known.

    `presumed` is what the budget was charged besides, for calls that were lost or came with no figures.
    """

    cost: float | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    presumed: Spend = field(default_factory=Spend)
    errors: list[str] = field(default_factory=list)

    def add(self, input_tokens: int, output_tokens: int, dollars: float) -> None:
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens
        if self.cost is not None:
            self.cost += dollars
