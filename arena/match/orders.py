"""From a request for a battle to its terms and seats."""

from random import Random, SystemRandom

from msgspec import Struct

from arena.engine.formats import UnknownFormatError, get_format
from arena.match.bots import check_bot
from arena.match.limits import Limits
from arena.match.refusal import RefusalError
from arena.match.teams import accept_team, deal_team
from arena.match.tokens import new_token
from arena.store import SeatRow, SeatRows, Store, Terms
from arena_protocol import SEATS
from arena_protocol.api import NewBattle, NewSeat, TimeControl
from arena_protocol.names import clean_name


class Plan(Struct, frozen=True):
    terms: Terms
    seats: SeatRows
    invitations: list[str | None]
    bots: dict[int, tuple[str, int]]  # by side: the agent's name and seed


def known_format(format_id: str) -> str:
    try:
        return get_format(format_id).id
    except UnknownFormatError as error:
        raise RefusalError("unknown_format", str(error)) from None


async def plan_battle(order: NewBattle, store: Store, limits: Limits) -> Plan:
    """With a seed, the dealt teams and the bots' luck follow from it too. Raises `RefusalError`."""
    clock = order.clock or TimeControl(limits.choice_seconds, limits.reserve_seconds)
    terms = Terms(
        known_format(order.format),
        clock.choice_seconds,
        clock.reserve_seconds,
        seed=order.seed,
        exhibition=order.exhibition,
        withheld=order.withheld,
    )
    rng = SystemRandom() if order.seed is None else Random(order.seed)
    wanted = (order.p1 or NewSeat(), order.p2 or NewSeat())
    bots = {side: (it.agent, rng.getrandbits(64)) for side, it in enumerate(wanted) if it.agent is not None}
    for name, _ in bots.values():
        check_bot(name)
    first, first_token = await _plan_seat(0, wanted[0], terms, store, rng)
    second, second_token = await _plan_seat(1, wanted[1], terms, store, rng)
    return Plan(terms, (first, second), [first_token, second_token], bots)


async def _plan_seat(side: int, wanted: NewSeat, terms: Terms, store: Store, rng: Random) -> tuple[SeatRow, str | None]:
    guess, format_id = clean_name(wanted.name or ""), terms.format
    if guess and not terms.exhibition and await store.is_claimed(guess):
        raise RefusalError("name_taken", f"{guess!r} is a claimed handle. Leave it out: its owner gives it on joining.")
    name = guess or wanted.agent or f"Player {side + 1}"
    paste = wanted.team if wanted.team and not wanted.team.isspace() else None
    whose = f"{SEATS[side]}'s"
    team = await accept_team(paste, format_id, whose, from_creator=True) if paste else deal_team(format_id, rng)
    token, token_hash = new_token() if wanted.agent is None else (None, None)
    row = SeatRow(name, name, wanted.agent, invitation_hash=token_hash, given_team=team, team_is_fixed=bool(paste))
    return row, token
