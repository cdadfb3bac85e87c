"""A stored battle: all that is needed to show it, and to play it again."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, ValidationError, field, msgpack

from arena_protocol import Winner
from arena_protocol.frames import Names, Verified

Chooser = Literal["agent", "clock", "fallback"]


class Step(Struct, frozen=True):
    """One settled step. Step 0 is the leads entering, and has no choices."""

    choices: tuple[str | None, str | None]
    choosers: tuple[Chooser | None, Chooser | None]
    events: bytes  # arena.engine.encode_events, with nothing hidden
    position: bytes  # arena.engine.encode_position


# Stands for stored steps that cannot be decoded. It is not well formed.
UNREADABLE_STEP: Final = Step((None, None), (None, None), None, None)  # type: ignore[arg-type]


class Fork(Struct, frozen=True):
    """Marks a what-if: battle `of` up to `turn`, and from there played on by `agents`.

    `dice` has, for each turn at which the dice were changed, the seed that rolls them from then on.
    """

    of: str
    turn: int
    agents: Names
    dice: dict[int, Annotated[int, Meta(ge=0)]] = field(default_factory=dict)


class Record(Struct, frozen=True):
    """`setup` is `arena.engine.encode_setup`: the format, seed and teams. `reason` is empty while the battle runs.

    After an `error`, `detail` names it and the choices that led to it. A battle is `withheld` while another is
    still to be played with its seed.
    """

    id: str
    format: str
    rules_version: int
    names: Names
    setup: bytes
    steps: list[Step]
    winner: Winner | None
    reason: str
    verified: Verified = Verified()
    detail: str | None = None
    withheld: bool = False
    fork: Fork | None = None

    @property
    def secrecy(self) -> str:
        """Why its seed and teams may not be shown yet, or "" if they may."""
        if not self.reason:
            return "This battle has not ended"
        return "This battle is withheld until the other games with its seed have ended" if self.withheld else ""


def is_well_formed(part: Record | Step) -> bool:
    """Whether each field has its declared type. One read from an edited database need not."""
    try:
        msgpack.decode(msgpack.encode(part), type=type(part))
    except ValidationError:
        return False
    return True
