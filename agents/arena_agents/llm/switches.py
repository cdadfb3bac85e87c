"""What the harness adds to the model."""

from typing import Annotated

from msgspec import Meta, Struct


class Switches(Struct, frozen=True):
    perception: bool = False
    preconditions: bool = False
    reflexes: bool = True
    history: Annotated[int, Meta(ge=0, le=1000)] = 3  # turns
    tools: Annotated[int, Meta(ge=0, le=20)] = 0  # calls for each decision
    check_claims: bool = False
    retries: Annotated[int, Meta(ge=0, le=10)] = 2
    constrain: bool = False
