"""A battle's saved scores, as the replay page draws them. `arena.lab.decisions.review` makes one."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from arena.replay.record import Record
from arena_protocol import Seat


class Remark(Struct, frozen=True, gc=False):
    """It is shown while the replay stands at step `at`. For luck, `side` is the seat that the dice favoured."""

    kind: Literal["mistake", "prediction", "luck"]
    at: int
    turn: int
    side: Seat
    text: str


class Weighing(Struct, frozen=True, gc=False):
    """A seat's legal choices after step `at`. `scores` has a row for each judge, empty if it gave none."""

    at: int
    side: Seat
    choices: list[str]
    played: int
    scores: list[list[float]]


class Judge(Struct, frozen=True):
    name: str
    unit: str
    is_chance: bool


class Curve(Struct, frozen=True):
    """The chance that `side` wins, after each step, as `source` has it. It may be shown only in `view`."""

    view: str
    side: Seat
    source: str
    chances: list[float]


class Review(Struct, frozen=True):
    """`hint` says how to make the scores that are missing. `has_mistakes` is whether they were looked for."""

    hint: str = ""
    is_scored: bool = False
    has_mistakes: bool = False
    curves: list[Curve] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    judges: list[Judge] = field(default_factory=list)
    weighings: list[Weighing] = field(default_factory=list)

    def seen_by(self, view: str) -> "Review":
        """A seat gets only what was worked out from its own requests. Luck and charges rest on true states."""
        return replace(
            self,
            curves=[it for it in self.curves if it.view == view],
            has_mistakes=self.has_mistakes and view == "all",
            remarks=self.remarks if view == "all" else [],
            weighings=[it for it in self.weighings if view in ("all", it.side)],
        )


# Given a battle, and for one that came as a file, the scores file that came with it, which may be empty.
# It only reads, and raises `PlaybackError`.
Reviewer = Callable[[Record, bytes | None], Review]
