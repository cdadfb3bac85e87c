"""Paired games: one seed and one pair of teams, played twice, with the agents changing seats and so teams."""

from collections.abc import Callable, Generator
from functools import partial
from random import Random
from typing import Final, NamedTuple

from arena.dealing import deal_team, random_team
from arena.engine import Team
from arena.engine.teams import library
from arena.lab.game import Played, run_game
from arena.lab.pool import in_processes
from arena.lab.table import Deal
from arena.roster import load_agent

TeamSource = Callable[[str, Random], tuple[Team, Team]]


def library_teams(format_id: str, rng: Random) -> tuple[Team, Team]:
    """Or what is dealt in a format that has no library, such as a generated one."""
    teams = list(library(format_id).values())
    first, second = rng.choices(teams, k=2) if teams else (deal_team(format_id, rng), deal_team(format_id, rng))
    return first, second


def random_teams(format_id: str, rng: Random) -> tuple[Team, Team]:
    return random_team(format_id, rng), random_team(format_id, rng)


def random_mirror(format_id: str, rng: Random) -> tuple[Team, Team]:
    team = random_team(format_id, rng)
    return team, team


TEAM_SOURCES: Final[dict[str, TeamSource]] = {
    "library": library_teams,
    "random": random_teams,
    "random-mirror": random_mirror,
}


class Series(NamedTuple):
    """An endless numbered run of deals. They do not depend on who plays them."""

    teams: TeamSource = library_teams
    seed: int = 0
    format: str = "kanto"

    def deal(self, number: int) -> tuple[Deal, tuple[int, int]]:
        """The deal, and a seed for each agent."""
        rng = Random(f"{self.seed}:{number}")
        agent_seeds = rng.getrandbits(64), rng.getrandbits(64)
        return Deal(self.format, self.teams(self.format, rng), rng.getrandbits(64)), agent_seeds


class Pair(NamedTuple):
    """The first agent sat at p1 in the first game, and at p2 in the second."""

    number: int
    games: tuple[Played, Played]

    @property
    def scores(self) -> list[float | None]:
        """The first agent's, in each game."""
        return [game.score(side) for side, game in enumerate(self.games)]


def play_pair(first: str, second: str, series: Series, number: int) -> Pair:
    """Each game has new agents, made from the specs. Raises `UnknownAgentError`."""
    deal, seeds = series.deal(number)
    home = run_game(deal, (load_agent(first, seeds[0]), load_agent(second, seeds[1])))
    away = run_game(deal, (load_agent(second, seeds[1]), load_agent(first, seeds[0])))
    return Pair(number, (home, away))


def play_pairs(first: str, second: str, series: Series, pairs: int, workers: int = 1) -> Generator[Pair, None, None]:
    """The series' first `pairs` pairs, in order. They are the same for any number of worker processes."""
    return in_processes(partial(play_pair, first, second, series), range(pairs), min(workers, pairs))
