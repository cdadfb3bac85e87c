"""What an agent says of itself and of its decisions. The engine measures none of it."""

from typing import Literal

from msgspec import Struct, field

Switch = bool | int | float | str


class Profile(Struct, frozen=True, omit_defaults=True):
    """`harness` is the code that plays, `model` the language model or program inside it, if any."""

    harness: str
    model: str = ""
    switches: dict[str, Switch] = field(default_factory=dict)


class Decision(Struct, frozen=True, omit_defaults=True):
    """One answer to the request with this id. `cost` is in US dollars, or `None` where the price is not known.

    A `reflex` took the only legal choice without a call. `replies` has each attempt's text, the last one last.
    """

    request: int
    turn: int
    choice: str
    by: Literal["model", "reflex", "fallback"]
    seconds: float
    prompt_version: str = ""
    replies: tuple[str, ...] = ()
    retries: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
