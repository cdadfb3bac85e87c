"""One player's record in a format."""

from typing import Final

from sqlalchemy import Connection, and_, bindparam, case, func, select

from arena.players import name_key, wilson
from arena.store.ratings import get_standing
from arena.store.tables import battles, seats
from arena_protocol.api import Player, Rivalry

_GAMES_IN_HISTORY: Final = 500
_OPPONENTS: Final = 20
_GAMES_AGAINST_OPPONENTS: Final = 5000  # so that a player of any size answers quickly

_RATED_SEATS: Final = (
    select(seats.c.battle_id, seats.c.side, seats.c.rating_before, seats.c.rating_after)
    .where(seats.c.name_key == bindparam("key"), seats.c.verified == bindparam("verified"))
    .where(seats.c.format == bindparam("format"), seats.c.rating_after.is_not(None))
    .order_by(seats.c.battle_id.desc())
)
_own = _RATED_SEATS.limit(_GAMES_AGAINST_OPPONENTS).subquery()
_wins = func.sum(case((battles.c.winner == case((_own.c.side == 0, "p1"), else_="p2"), 1), else_=0))
_draws = func.sum(case((battles.c.winner == "draw", 1), else_=0))
_RIVALRIES: Final = (
    select(func.max(seats.c.name), seats.c.verified, func.count(), _wins, _draws)
    .select_from(_own)
    .join(seats, and_(seats.c.battle_id == _own.c.battle_id, seats.c.side == 1 - _own.c.side))
    .join(battles, battles.c.id == _own.c.battle_id)
    .group_by(seats.c.name_key, seats.c.verified)
    .order_by(func.count().desc(), seats.c.name_key)
    .limit(_OPPONENTS)
)
# Ids sort by when battles began, and ratings move when they end.
_HISTORY: Final = (
    select(_own.c.rating_before, _own.c.rating_after)
    .join(battles, battles.c.id == _own.c.battle_id)
    .order_by(battles.c.ended_at.desc())
    .limit(_GAMES_IN_HISTORY)
)


def get_player(connection: Connection, format_id: str, name: str, verified: bool) -> Player:
    who = {"key": name_key(name), "verified": verified, "format": format_id}
    standing = get_standing(connection, format_id, name, verified)
    latest_first = connection.execute(_HISTORY, who).all()
    # Counted back from today's rating, as games that end in one transaction have no order of their own.
    history = [standing.rating] if standing else []
    for before, after in latest_first:
        history.append(history[-1] - (after - before))
    rivalries = [_rivalry(*row) for row in connection.execute(_RIVALRIES, who)]
    return Player(format_id, standing, [round(rating, 1) for rating in reversed(history)], rivalries)


def _rivalry(name: str, verified: bool, games: int, wins: int, draws: int) -> Rivalry:
    points = wins + draws / 2
    return Rivalry(name, verified, wins, games - wins - draws, draws, points / games, wilson(points, games))
