"""Which teams an environment's seats are dealt."""

from collections.abc import Callable, Iterable
from random import Random

from arena.dealing import deal_team
from arena.engine import Team
from arena.engine.teams import library, load_team

# Text is a paste or a library team's name. `None` is the whole library, or what a format without one deals.
Teams = Team | str | Iterable[Team | str] | Callable[[Random], Team | str] | None


class Dealer:
    """Text is checked against the format, at once where it can be. A `Team` is played as it is."""

    def __init__(self, teams: Teams, format_id: str) -> None:
        self._format_id = format_id
        self._make = teams if callable(teams) else None
        if teams is None:
            self._pool = list(library(format_id).values())
        elif not callable(teams):
            several = isinstance(teams, Iterable) and not isinstance(teams, str | bytes)
            self._pool = [self._load(team) for team in (teams if several else [teams])]  # type: ignore[union-attr]
            if not self._pool:
                raise ValueError("The list of teams is empty. Leave it out to play the whole library.")

    def deal(self, rng: Random) -> Team:
        if self._make is not None:
            return self._load(self._make(rng))
        return rng.choice(self._pool) if self._pool else deal_team(self._format_id, rng)

    def _load(self, team: object) -> Team:
        if isinstance(team, str):
            return load_team(team, self._format_id)
        if isinstance(team, Team):
            return team
        raise TypeError(f"A team is a library team's name, the text of a paste or a Team, not {team!r:.60}.")
