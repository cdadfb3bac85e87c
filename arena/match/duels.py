"""A battle between two who have agreed to it, and are both here."""

from random import SystemRandom
from typing import Final

from msgspec import Struct

from arena.match.handles import Identity
from arena.match.limits import Limits
from arena.match.orders import Plan
from arena.match.teams import deal_team
from arena.match.tokens import new_token
from arena.store import SeatRow, Terms

_RNG: Final = SystemRandom()


class Contender(Struct, frozen=True):
    """`team` has been accepted for the format, or is "" to be dealt one. A bot's name is its agent's."""

    who: Identity
    team: str = ""
    is_bot: bool = False


def plan_duel(format_id: str, contenders: tuple[Contender, Contender], limits: Limits) -> Plan:
    """Nobody else may take a seat: the plan's `invitations` are resume tokens."""
    (first, first_token), (second, second_token) = (_plan_seat(format_id, contender) for contender in contenders)
    bots = {side: (it.who.name, _RNG.getrandbits(64)) for side, it in enumerate(contenders) if it.is_bot}
    terms = Terms(format_id, limits.choice_seconds, limits.reserve_seconds)
    return Plan(terms, (first, second), [first_token, second_token], bots)


def _plan_seat(format_id: str, contender: Contender) -> tuple[SeatRow, str | None]:
    name = contender.who.name
    token, token_hash = (None, None) if contender.is_bot else new_token()
    row = SeatRow(
        name,
        name,
        name if contender.is_bot else None,
        contender.who.verified,
        invitation_open=False,
        resume_hash=token_hash,
        given_team=contender.team or deal_team(format_id, _RNG),
        team_is_fixed=bool(contender.team),
    )
    return row, token
