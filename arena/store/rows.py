"""What the server hands to the store."""

from msgspec import Struct

from arena.replay.record import Step
from arena_protocol import Winner


class SeatRow(Struct, frozen=True):
    """Who sits in a seat, and the hashes of the tokens that admit to it. A bot's seat has an `agent` and no tokens."""

    name: str
    agent: str | None = None
    invitation_hash: bytes | None = None
    invitation_open: bool = True
    resume_hash: bytes | None = None


SeatRows = tuple[SeatRow, SeatRow]


class Result(Struct, frozen=True):
    winner: Winner | None
    reason: str


class Change(Struct):
    """What is new in one battle. All of it is committed, or none.

    `new_format` creates the battle, and needs `seats`. `step` has the `number` given, and leaves the battle at `turn`.
    """

    battle_id: str
    new_format: str | None = None
    seats: SeatRows | None = None
    setup: bytes | None = None
    step: Step | None = None
    number: int = 0
    turn: int = 0
    result: Result | None = None
