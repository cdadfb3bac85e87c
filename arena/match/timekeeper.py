"""A battle's clocks. Time is passed in, and runs for a seat only while it owes a choice."""

from math import inf

from msgspec import Struct
from msgspec.structs import replace

from arena.match.limits import Limits
from arena.match.seat import Seat
from arena.store import Result, Terms
from arena_protocol import SEATS
from arena_protocol.frames import Clock, Frame


class Face(Struct, frozen=True):
    """`left` is null while the clock is not running."""

    left: float | None
    reserve: float


class Clocks(Frame, frozen=True, tag="clocks"):
    """Both clocks, for those who follow a battle on a page."""

    p1: Face
    p2: Face


class Timekeeper:
    def __init__(self, seats: tuple[Seat, Seat], terms: Terms, limits: Limits) -> None:
        self._seats = seats
        self._terms = terms
        self._limits = limits

    def reading(self, seat: Seat, now: float) -> Clock:
        left = max(0.0, self._choice_deadline(seat) - now)
        return Clock(round(left, 3), round(min(left, self._terms.reserve_seconds - seat.row.reserve_used), 3))

    def faces(self, now: float) -> Clocks:
        readings = [(seat.owes_choice, self.reading(seat, now)) for seat in self._seats]
        return Clocks(*(Face(clock.left if running else None, clock.reserve) for running, clock in readings))

    def next_deadline(self) -> float:
        first, second = self._seats
        return min(self._choice_deadline(first), self._choice_deadline(second), self._absence_deadline())

    def charge(self, seat: Seat, now: float) -> None:
        """The seat has answered by itself."""
        over = now - seat.asked_at - self._terms.choice_seconds
        if over > 0 or seat.row.timeouts:
            used = min(self._terms.reserve_seconds, seat.row.reserve_used + max(0.0, over))
            seat.row = replace(seat.row, reserve_used=used, timeouts=0)

    def refund(self, seconds: float) -> None:
        """The server itself stood still for this long."""
        for seat in self._seats:
            seat.asked_at += seconds
            seat.left_at += seconds

    def enforce(self, now: float) -> Result | None:
        """Chooses for each seat that is out of time. Gives the result if that, or an absence, ends the battle."""
        if now >= self._absence_deadline():
            return self._forfeit([_is_missed(seat) for seat in self._seats], "absent")
        for seat in self._seats:
            if now >= self._choice_deadline(seat):
                seat.row = replace(seat.row, reserve_used=self._terms.reserve_seconds, timeouts=seat.row.timeouts + 1)
                seat.choose(seat.legal[0], "clock")
        out = [seat.row.timeouts >= self._limits.timeouts_in_a_row for seat in self._seats]
        return self._forfeit(out, "timeout") if any(out) else None

    def _choice_deadline(self, seat: Seat) -> float:
        if not seat.owes_choice:
            return inf
        return seat.asked_at + self._terms.choice_seconds + self._terms.reserve_seconds - seat.row.reserve_used

    def _absence_deadline(self) -> float:
        """With both away it is the later of the two: one outage must not hand a win to whoever dropped last."""
        since = [max(seat.left_at, seat.asked_at) for seat in self._seats if _is_missed(seat)]
        return max(since) + self._limits.absent_seconds if since else inf

    def _forfeit(self, at_fault: list[bool], reason: str) -> Result:
        return Result(None, "abandoned") if all(at_fault) else Result(SEATS[at_fault.index(False)], reason)


def _is_missed(seat: Seat) -> bool:
    return seat.link is None and seat.owes_choice
