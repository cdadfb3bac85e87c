"""What an agent says of itself and of its decisions. The engine measures none of it."""

from typing import Final, Literal

from msgspec import Struct, field

from arena_protocol.views import Seat, Winner

ACCOUNT_VERSION: Final = 1

Switch = bool | int | float | str
Cause = Literal["", "answers", "provider", "clock", "budget", "interrupted"]
Rejection = Literal["unreadable", "illegal", "dead", "false_claim"]


class Profile(Struct, frozen=True, omit_defaults=True):
    """`harness` is the code that plays, `model` the language model or program inside it, if any."""

    harness: str
    model: str = ""
    switches: dict[str, Switch] = field(default_factory=dict)


class Proposal(Struct, frozen=True, omit_defaults=True):
    """A legal choice that a model named, played or not, as checked against its view.

    `dead` and `certainty` are those of `dead_choice`, or "" for a live choice. `claims` says whether each claim held;
    one that the view cannot settle is left out.
    """

    choice: str
    dead: str = ""
    certainty: str = ""
    claims: dict[str, bool] = field(default_factory=dict)


class Decision(Struct, frozen=True, omit_defaults=True):
    """One answer to the request with this id. `cost` is in US dollars, or `None` where the price is not known.

    A `reflex` took the only legal choice without a call. By `nobody`, the thought was cut short and `choice` is "".
    `cause` says why either that or a `fallback` came about. `replies` has each attempt's text, the last one last.
    `retries` counts those sent back, `rejections` has the fault of each reply that had one, and `errors` has each
    failed call. The `presumed_` figures are what a budget was charged for calls whose usage was never reported.
    """

    request: int
    turn: int
    choice: str
    by: Literal["model", "reflex", "fallback", "nobody"]
    seconds: float
    prompt_version: str = ""
    replies: tuple[str, ...] = ()
    retries: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    forced: bool = False
    cause: Cause = ""
    proposals: tuple[Proposal, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    tool_calls: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    presumed_tokens: int = 0
    presumed_cost: float = 0.0


class Account(Struct, frozen=True):
    """An agent's own record of one live battle: a line of a decisions file. `winner` is `None` if it saw no result."""

    version: int
    battle: str
    seat: Seat
    name: str
    winner: Winner | None
    profile: Profile
    decisions: list[Decision]
