"""One planned game, as handed to whatever plays it. Playing gives a value, and only the runner writes."""

import time
from collections.abc import Sequence

from msgspec import Raw, Struct, json

from arena.engine.formats import Format
from arena.lab.bench.config import Entrant
from arena.lab.bench.deals import deal_of
from arena.lab.bench.plan import Coordinates, Seeds
from arena.lab.bench.results import Attempt, Fault, Game, Side
from arena.lab.runs.stamp import Stamp
from arena.lab.table import Choices, Deal
from arena_protocol import Winner
from arena_protocol.accounts import Decision, Profile


class Seated(Struct, frozen=True):
    """`spec` is the one to load: the entrant's, with what its budget has spent. `identity` is as in `Side`."""

    entrant: Entrant
    spec: str
    profile: Profile
    identity: str
    choice_seconds: float = 600.0

    def side(self, side: int, steps: Sequence[Choices], seconds: float, decisions: Sequence[Decision]) -> Side:
        choosers = [step.choosers[side] for step in steps]
        counts = len(choosers) - choosers.count(None), choosers.count("fallback"), choosers.count("clock")
        return Side(self.profile, self.identity, seconds, *counts, list(decisions))


class Job(Struct, frozen=True):
    """`team` and `rules` are as in `Game`. `choice_seconds` is the longer of the seats' limits on one choice."""

    at: Coordinates
    stamp: Stamp
    format: str
    team: str
    seeds: Seeds
    seats: tuple[Seated, Seated]
    choice_seconds: float
    rules: Format | None = None

    @property
    def deal(self) -> Deal:
        return deal_of(self.format, self.rules, self.team, self.seeds.dice)

    def sides(
        self,
        steps: Sequence[Choices] = (),
        seconds: Sequence[float] = (0.0, 0.0),
        decisions: Sequence[Sequence[Decision]] = ((), ()),
    ) -> tuple[Side, Side]:
        first, second = (seat.side(side, steps, seconds[side], decisions[side]) for side, seat in enumerate(self.seats))
        return first, second

    def game(
        self,
        began: float,
        sides: tuple[Side, Side],
        steps: Sequence[Choices],
        *,
        winner: Winner,
        reason: str,
        turn: int,
        final: str,
        faults: Sequence[Fault] = (),
        battle: str = "",
    ) -> Game:
        """`steps` leaves out the leads' entering, in which nobody chooses."""
        setup = self.at, self.stamp, self.format, self.team, self.seeds.dice
        chosen = Raw(json.encode(steps))
        result = winner, reason, turn, final, sides
        return Game(*setup, *result, began, time.time(), chosen, tuple(faults), battle, rules=self.rules)

    def attempt(
        self,
        began: float,
        faults: Sequence[Fault],
        sides: tuple[Side, Side] | None = None,
        turn: int = 0,
        battle: str = "",
    ) -> Attempt:
        return Attempt(self.at, self.stamp, tuple(faults), turn, sides or self.sides(), began, time.time(), battle)
