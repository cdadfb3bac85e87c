"""Which results move ratings."""

from typing import Final

from arena.match.limits import Limits
from arena.players import is_placeholder, name_key
from arena.store import Result, SeatRows, Terms

_EARNED: Final = ("rules", "resigned", "timeout", "absent")


def is_rated(result: Result, terms: Terms, seats: SeatRows, limits: Limits) -> bool:
    first, second = seats
    if terms.exhibition or result.winner is None or result.reason not in _EARNED:
        return False
    if is_placeholder(first.name) or is_placeholder(second.name) or name_key(first.name) == name_key(second.name):
        return False
    return terms.ladder or not (first.verified or second.verified) or _is_unarranged(terms, seats, limits)


def _is_unarranged(terms: Terms, seats: SeatRows, limits: Limits) -> bool:
    """The creator holds both invitations, so even a team that an occupant brought may be the creator's choice."""
    usual_clock = (terms.choice_seconds, terms.reserve_seconds) == (limits.choice_seconds, limits.reserve_seconds)
    return usual_clock and terms.seed is None and not any(seat.team_is_fixed or seat.changed_hands for seat in seats)
