"""Whatever is under test: a model, a program, or a reference of ours.

Whose fault a failure is, for every lane:
- A hang, a crash, garbage or a prompt too long for it is the subject's. It is a `Reply`, is recorded as the item's
  result, and is never asked again, so that hanging on a hard item cannot pay.
- A provider's outage, a spent budget or an error of ours is not. It is raised, is recorded as an attempt, and the next
  run tries the item again.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from arena.lab.runs.spending import Spend

Fault = Literal["", "hung", "crashed", "too-long", "cut-off"]


class OutageError(Exception):
    """No reply came, through no fault of the subject's. A later try may fare better."""


class Tool(NamedTuple):
    """`schema` is the JSON Schema of its arguments."""

    name: str
    description: str
    schema: dict[str, Any]


class ToolCall(Struct, frozen=True):
    """As the subject made it: the name may be no tool's. `arguments` is `None` if they were no JSON object."""

    name: str
    arguments: dict[str, Any] | None


class Ask(NamedTuple):
    """`turns` are ours and the subject's by turns, ours first and last. `schema` is that of the answer wanted.

    With `tools` and no `schema`, a call is the answer wanted. `item` is for reference subjects, and is never sent.
    """

    instructions: str
    turns: Sequence[str]
    schema: dict[str, Any] | None = None
    tools: Sequence[Tool] = ()
    seed: int = 0
    item: object = None


class Reply(Struct, frozen=True, omit_defaults=True):
    """With a `fault`, it is no answer whatever its text, and `detail` says more. `call` is its first, not yet run."""

    text: str = ""
    call: ToolCall | None = None
    fault: Fault = ""
    detail: str = ""


class Usage(Struct, omit_defaults=True):
    """We measure `seconds`; a provider reports the rest. `cost` is in US dollars, or `None` where no price is known.

    The `presumed_` figures are what a budget was charged for calls whose usage was never reported.
    """

    seconds: float = 0.0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    presumed_tokens: int = 0
    presumed_cost: float = 0.0

    @property
    def spend(self) -> Spend:
        tokens = self.input_tokens + self.output_tokens + self.presumed_tokens
        return Spend((self.cost or 0.0) + self.presumed_cost, tokens)

    def add(self, other: "Usage") -> None:
        self.seconds += other.seconds
        self.input_tokens += other.input_tokens
        self.output_tokens += other.output_tokens
        self.presumed_tokens += other.presumed_tokens
        self.presumed_cost += other.presumed_cost
        if other.cost is not None:
            self.cost = (self.cost or 0.0) + other.cost


class Profile(Struct, frozen=True):
    """`kind` is "llm", "cmd" or "reference". `settings` has all else that could change a reply."""

    kind: str
    name: str
    settings: dict[str, str] = {}

    @property
    def label(self) -> str:
        return f"{self.kind}:{self.name}"


class Subject(ABC):
    """It keeps nothing from one `ask` to the next, and takes several at once."""

    @abstractmethod
    def profile(self) -> Profile: ...

    @abstractmethod
    async def ask(self, ask: Ask, usage: Usage) -> Reply:
        """Tokens and cost go on `usage`, however it ends.

        Raises `OutageError`, or `HarnessError` or `BudgetError` if there is no use in going on.
        """

    def resume(self, spent: Spend) -> None:  # noqa: B027
        """Hear what earlier runs have spent of its budget."""

    async def close(self) -> None:  # noqa: B027
        pass
