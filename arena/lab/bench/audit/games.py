"""The checks of one game file: against the plan, the rules, and what the slate's bots would have chosen."""

from pathlib import Path
from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from arena.lab.bench.audit.belonging import belonging_fault
from arena.lab.bench.deals import deal_of
from arena.lab.bench.plan import Coordinates, is_salted, seeds_of
from arena.lab.bench.replays import read_game, verify_game
from arena.lab.bench.results import Game, Manifest
from arena.lab.bench.traits import traits_of
from arena.lab.runs.folder import name_of
from arena.lab.runs.stamp import Stamp, digest
from arena.lab.table import Table
from arena.replay.files import ReplayFileError
from arena.roster import load_agent
from arena_protocol import SEATS, Agent

QUICK_BOTS: Final = ("random", "heuristic")

Status = Literal["verified", "rejected", "unchecked"]


class Basis(NamedTuple):
    """What games are checked against. Seats whose spec is among `bots` are asked for their choices again."""

    manifest: Manifest
    identities: dict[str, str]
    salt: str
    bots: tuple[str, ...]


class Finding(NamedTuple):
    """`at` is `None` if the file cannot be read. Two files with one `mark` are of one playing."""

    file: str
    status: Status
    why: str = ""
    at: Coordinates | None = None
    stamp: Stamp | None = None
    mark: int = 0


def check_files(basis: Basis, paths: list[Path]) -> list[Finding]:
    return [_check_file(basis, path) for path in paths]


def _check_file(basis: Basis, path: Path) -> Finding:
    try:
        game = read_game(path)
    except ReplayFileError as error:
        return Finding(path.name, "rejected", str(error))
    # A number's hash is the same in every process. Two playings never share both times and the last state.
    mark = hash((game.began, game.ended, int(digest(game.final), 16)))
    return Finding(path.name, *_check(basis, game, name_of(path)), game.at, game.stamp, mark)


def _check(basis: Basis, game: Game, name: str) -> tuple[Status, str]:
    config = basis.manifest.config
    if fault := belonging_fault(basis.manifest, basis.identities, game, name):
        return "rejected", fault
    if is_salted(config, game.at) and not basis.salt:
        return "unchecked", "Its seed comes from the run's secret, which is not published yet."
    seeds = seeds_of(config, game.at, basis.salt)
    if game.withheld and is_salted(config, game.at):
        game = replace(game, seed=seeds.dice, withheld=False)
    if game.seed != seeds.dice:
        return "rejected", "Its seed is not the one that the plan gives this game."
    verdict = verify_game(game)
    if verdict.outcome == "failed":
        return "rejected", verdict.detail
    if verdict.outcome == "other rules":
        return "unchecked", f"It was {verdict.detail}."
    entrants = [config.entrant(id) for id in game.at.entrants]
    bots = {
        side: load_agent(it.agent, seeds.agents[side]) for side, it in enumerate(entrants) if it.agent in basis.bots
    }
    if not (bots and (stray := _stray_choice(game, bots))):
        return "verified", ""
    side, where = stray
    why = f"{where} it has a choice that {entrants[side].id} does not make there."
    if digest(traits_of(entrants[side], bots[side]).settings.identity) == game.sides[side].identity:
        return "rejected", why
    return "unchecked", f"{why} It names another version of that bot: verify it with the commit in its stamp."


def _stray_choice(game: Game, bots: dict[int, Agent]) -> tuple[int, str] | None:
    """The rules allow a game in which a baseline was made to blunder or resign. Its own code does not."""
    if game.reason == "resigned" and (resigned := [side for side in bots if game.winner != SEATS[side]]):
        return resigned[0], "In its resignation"
    table = Table(deal_of(game.format, game.rules, game.team, game.seed), game.at.entrants)
    for number, step in enumerate(game.choices(), 1):
        table.offer()
        for side, request in enumerate(table.requests):
            if request is None:
                continue
            if side in bots:
                by_clock = step.choosers[side] == "clock" and game.battle and step.choices[side] == request.legal[0]
                if bots[side].choose(request) != step.choices[side] and not by_clock:
                    return side, f"In step {number}"
            table.answer(side, request, step.choices[side])
    return None
