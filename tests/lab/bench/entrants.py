"""Agents for workers to load, and a short way to run a config."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

from arena.lab.bench import runner
from arena.lab.bench.config_file import parse_config
from arena.lab.bench.results import read_run
from arena.lab.runs.folder import RunFolder
from arena_protocol import RESIGN, Agent


def spec(name, options=""):
    return f"{__file__}:{name}:{options}"


def config_text(entrants, top="", games=2, teams='["offence"]'):
    tables = "".join(f"[[entrants]]\nid = '{id}'\nagent = '{agent}'\n" for id, agent in entrants.items())
    return f"games_per_team = {games}\nteams = {teams}\n{top}\n{tables}"


async def bench(out, entrants, top="", *, workers=1, concurrency=1, **sizes):
    """The `Run` afterwards, with the runner's `outcomes` and what it `said`."""
    config, said = parse_config(config_text(entrants, top, **sizes)), []
    dispatch = await runner.run(config, RunFolder(out), runner.Options(workers, concurrency, say=said.append))
    run = read_run(out)
    run.outcomes, run.said = dict(dispatch.progress.outcomes), said
    return run


def plays(run):
    return {game.at: (game.seed, game.winner, game.final, game.choices()) for game in run.games()}


def faults(run):
    return [(fault.cause, fault.entrant) for attempt in run.attempts() for fault in attempt.faults]


class Quits(Agent):
    def __init__(self, turn: int = 1):
        self.turn = turn

    def choose(self, request):
        return RESIGN if request.turn >= self.turn else request.legal[0]


class First(Agent):
    def choose(self, request):
        return request.legal[0]


class Fails(Agent):
    """Until the file `unless` exists."""

    def __init__(self, unless: str = "/nowhere"):
        self.unless = Path(unless)

    def choose(self, request):
        if not self.unless.exists():
            raise ValueError("no idea \ud800")
        return RESIGN


class Breaks(Agent):
    """As p1 it starts a child in a session of its own, and then spins with the interpreter's lock held, or dies."""

    def __init__(self, how: str, pids: str):
        self.how, self.pids = how, Path(pids)

    def choose(self, request):
        if request.view.seat == "p2":
            return RESIGN
        child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"], start_new_session=True)
        self.pids.write_text(f"{os.getpid()} {child.pid}")
        if self.how == "dies":
            os._exit(3)
        if self.how == "sleeps":
            time.sleep(60)
        return sum(range(10**11))


class Meets(Agent):
    """It answers only once `count` of it are waiting at the same time."""

    def __init__(self, folder: str, count: int):
        self.folder, self.count = Path(folder), count

    async def choose(self, request):
        (self.folder / str(os.getpid())).touch()
        while len(os.listdir(self.folder)) < self.count:
            await asyncio.sleep(0.01)
        return RESIGN
