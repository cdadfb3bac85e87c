"""Who is who, and how strong."""

from arena.players.names import is_placeholder, name_key
from arena.players.ratings import START_RATING, Rated, after_game, rating_margin, wilson

__all__ = ["START_RATING", "Rated", "after_game", "is_placeholder", "name_key", "rating_margin", "wilson"]
