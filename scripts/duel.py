#!/usr/bin/env python3
"""Play seeded games between two agents in this process, on the library's teams, and print the score.

    python scripts/duel.py heuristic random --games 1000

Each pair of games has one seed and one pair of teams, and the agents change seats between the two.
"""

import argparse
import asyncio
import inspect
import time
from collections import Counter
from collections.abc import Awaitable, Sequence
from random import Random

from arena.engine import COMPILED, Team, legal, parse_choice, resolve, start, view, view_events
from arena.engine.teams import library
from arena.roster import UnknownAgentError, load_agent
from arena_protocol import SEATS, Agent, Event, Request
from arena_protocol.frames import Names

FORMAT = "kanto"


async def play_game(agents: Sequence[Agent], teams: Sequence[Team], seed: int) -> str:
    """The winner. Each agent gets what a live seat would, and nothing more."""
    state, events = start(FORMAT, teams[0], teams[1], seed)
    names = Names(agents[0].name, agents[1].name)
    unseen: list[list[Event]] = [list(events), list(events)]
    step = 0
    while state.winner is None:
        step += 1
        choices = []
        for side, agent in enumerate(agents):
            options = [str(choice) for choice in legal(state, side)]
            if not options:
                choices.append(None)
                continue
            request = Request(step, state.turn, options, view(state, side), view_events(unseen[side], side), names)
            unseen[side] = []
            answer: str | Awaitable[str] = agent.choose(request)
            choices.append(parse_choice(await answer if inspect.isawaitable(answer) else answer))
        state, events = resolve(state, choices[0], choices[1])
        for backlog in unseen:
            backlog.extend(events)
    return state.winner


async def duel(first: str, second: str, games: int, seed: int = 0) -> Counter[str]:
    """The wins, losses and draws of `first`."""
    teams = list(library(FORMAT).values())
    score: Counter[str] = Counter()
    for game in range(games):
        pair, seat = divmod(game, 2)
        rng = Random(f"{seed}:{pair}")
        agents = [load_agent(spec, rng.getrandbits(64)) for spec in (first, second)]
        winner = await play_game(agents[::-1] if seat else agents, rng.choices(teams, k=2), rng.getrandbits(64))
        score["draws" if winner == "draw" else "wins" if winner == SEATS[seat] else "losses"] += 1
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", help="an agent spec, such as heuristic or my_bot:Greedy")
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    began = time.perf_counter()
    try:
        score = asyncio.run(duel(args.first, args.second, args.games, args.seed))
    except UnknownAgentError as error:
        parser.error(str(error))
    seconds = time.perf_counter() - began
    print(f"{args.first} against {args.second}: {score['wins']} wins, {score['losses']} losses, {score['draws']} draws")
    print(f"{seconds:.1f} s, {args.games / seconds:.0f} games/s, {'compiled' if COMPILED else 'interpreted'} engine")


if __name__ == "__main__":
    main()
