"""Live battles: seats, tokens and the turn loop. Knows no socket and no SQL."""

from arena.match.limits import Limits
from arena.match.lobby import Lobby
from arena.match.match import Match
from arena.match.refusal import RefusalError
from arena.match.seat import Arrival

__all__ = ["Arrival", "Limits", "Lobby", "Match", "RefusalError"]
