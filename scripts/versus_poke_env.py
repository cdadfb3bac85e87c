"""Plays an agent against poke-env's unmodified `SimpleHeuristicsPlayer` in Random Battles.

    python scripts/compiled.py scripts/versus_poke_env.py search:ms=100 --games 400 --results versus.jsonl

Each worker starts a server of its own, on whose ladder the two meet, one game at a time. The server draws the teams
and the dice, so every game is new. Each result is added to the file as it comes, and the games that are there count
toward `--games`: the same command resumes a run, and files joined by `cat` sum several.
"""

import argparse
import asyncio
import json
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from poke_env import AccountConfiguration, ServerConfiguration
from poke_env.player import SimpleHeuristicsPlayer

from arena.engine import COMPILED
from arena.lab.pool import cores, in_processes
from arena.players import wilson
from arena.roster import UnknownAgentError, load_agent
from arena_agents.ladder import Game, play_ladder
from poke_env_check import fresh_server

FORMAT = "gen9randombattle"


async def play(spec: str, results: Path, games: int, url: str) -> None:
    def note(game: Game) -> None:
        reason = game.end.reason if game.end else str(game.error)
        with results.open("a") as file:
            print(json.dumps({"version": 1, "agent": spec, "outcome": game.outcome, "reason": reason}), file=file)

    server = ServerConfiguration(f"ws{url.removeprefix('http')}/showdown/websocket", f"{url}/showdown/login")
    # New names for each game, as the ladder is slow to pair players whose ratings are far apart.
    for number in range(games):
        account = AccountConfiguration(f"Simple {number}", None)
        rival = SimpleHeuristicsPlayer(account, battle_format=FORMAT, server_configuration=server)
        ours = play_ladder(url, partial(load_agent, spec), format=FORMAT, name=f"Ours {number}", on_game=note)
        await asyncio.gather(rival.ladder(1), ours)
        await rival.ps_client.stop_listening()


def work(spec: str, results: Path, games: int) -> None:
    with tempfile.TemporaryDirectory() as folder, fresh_server(Path(folder, "arena.db")) as url:
        asyncio.run(play(spec, results, games, url))


def played(spec: str, results: Path) -> list[dict[str, str]]:
    games = map(json.loads, results.read_text().splitlines() if results.exists() else [])
    return [game for game in games if game["agent"] == spec]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("agent", help="a spec, such as search:ms=100")
    parser.add_argument("--games", type=int, default=400, metavar="N", help="in all (default 400)")
    parser.add_argument("--results", type=Path, required=True, metavar="FILE", help="a line of JSON for each game")
    parser.add_argument("--workers", type=int, default=cores(), metavar="N", help="processes (default: one a core)")
    args = parser.parse_args()
    try:
        load_agent(args.agent)
    except UnknownAgentError as error:
        sys.exit(str(error))
    left = args.games - len(played(args.agent, args.results))
    if (workers := min(max(args.workers, 1), left)) > 0:
        shares = [len(range(worker, left, workers)) for worker in range(workers)]
        list(in_processes(partial(work, args.agent, args.results), shares, workers))
    games = played(args.agent, args.results)
    wins = sum(game["outcome"] == "won" for game in games)
    low, high = wilson(wins, len(games))
    print(f"{args.agent} won {wins} of {len(games)}: {wins / max(len(games), 1):.1%} [{low:.1%}, {high:.1%}]")
    for (outcome, reason), count in Counter((game["outcome"], game["reason"]) for game in games).most_common():
        print(f"{count:6} {outcome} ({reason})")
    print(f"Wilson's 95% interval; {'compiled' if COMPILED else 'interpreted'} engine")


if __name__ == "__main__":
    main()
