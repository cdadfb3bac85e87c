"""What the server hands to the store, and gets back."""

from msgspec import Struct

from arena.replay.record import Record, Step
from arena_protocol import Winner
from arena_protocol.api import BattleState


class Terms(Struct, frozen=True):
    """What is fixed when a battle is made. `seed` is set only where the operator chose it."""

    format: str
    choice_seconds: float
    reserve_seconds: float
    ladder: bool = False
    seed: int | None = None
    exhibition: bool = False
    withheld: bool = False  # until the operator releases its replay


class SeatRow(Struct, frozen=True):
    """Who sits in a seat, and the hashes of the tokens that admit to it. A bot's seat has an `agent` and no tokens.

    The two teams are pastes or library names, and are emptied at the start, when the battle's set-up takes them over.
    """

    name: str
    creators_name: str
    agent: str | None = None
    verified: bool = False
    invitation_hash: bytes | None = None
    invitation_open: bool = True
    resume_hash: bytes | None = None
    given_team: str = ""
    team_is_fixed: bool = False  # the creator chose it or, from the start, the occupant did
    own_team: str | None = None  # the occupant's; "" while it is awaited
    changed_hands: bool = False  # after the start, so that someone else has seen its team
    reserve_used: float = 0
    timeouts: int = 0  # in a row


SeatRows = tuple[SeatRow, SeatRow]


class Result(Struct, frozen=True):
    """If `rated`, the transaction that stores it moves both seats' ratings; its `Change` then has `seats`."""

    winner: Winner | None
    reason: str
    rated: bool = False
    detail: str | None = None


class Change(Struct):
    """What is new in one battle. All of it is committed, or none.

    `terms` creates the battle, and needs `seats`. `step` has the `number` given, and leaves the battle at `turn`.
    """

    battle_id: str
    terms: Terms | None = None
    seats: SeatRows | None = None
    setup: bytes | None = None
    step: Step | None = None
    number: int = 0
    turn: int = 0
    result: Result | None = None


class Unfinished(Struct, frozen=True):
    """A battle that a server is to take up again."""

    terms: Terms
    seats: SeatRows
    record: Record


class BattleFilter(Struct, frozen=True):
    """`player` matches either seat as handles are compared; `verified` narrows that to one kind of name."""

    player: str | None = None
    verified: bool | None = None
    format: str | None = None
    state: BattleState | None = None
