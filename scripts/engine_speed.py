"""Prints the compiled engine's turns a second beside Showdown's: random play on the same random teams, on one core.

The two take turns for several rounds, so that a busy moment on the machine falls on both. See docs/engine.md.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from random import Random

from arena import engine
from arena.dealing import deal_team, random_team
from arena.engine import Team, legal, resolve, start
from arena.engine.formats import get_format
from arena.engine.teams import write_team
from compiled import compiled_environment
from random_play import pick
from simulator import ask_showdown

TURN_LIMIT = 300


def turns_per_second(format_id: str, teams: list[Team], seconds: float) -> float:
    """Through the public functions, with starting battles and the random player counted."""
    rng = Random(0)
    random = rng.random
    turns, started = 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        state, _ = start(format_id, rng.choice(teams), rng.choice(teams), rng.getrandbits(64))
        while state.winner is None and state.turn < TURN_LIMIT:
            state, _ = resolve(state, pick(legal(state, 0), random), pick(legal(state, 1), random))
        turns += state.turn
    return turns / (time.perf_counter() - started)


def microseconds(format_id: str, teams: list[Team]) -> dict[str, float]:
    """The other calls that live battles and search pay for, on states ten steps into a battle."""
    random = Random(0).random
    states = [start(format_id, team, teams[0], 0)[0] for team in teams]
    for _ in range(10):
        states = [resolve(it, pick(legal(it, 0), random), pick(legal(it, 1), random))[0] for it in states]
    encoded = [engine.encode(state) for state in states]

    def mean(call: Callable[..., object], inputs: list) -> float:
        return min(timeit.repeat(lambda: list(map(call, inputs)), number=1, repeat=9)) / len(inputs) * 1e6

    return {
        "view": mean(partial(engine.view, viewer=0), states),
        "encode_position": mean(engine.encode_position, states),
        "decode, teams seen before": mean(engine.decode, encoded[:50]),
        "decode, new teams": mean(engine.decode, encoded),
        "parse_team": mean(engine.parse_team, [write_team(team) for team in teams]),
    }


def import_milliseconds(environment: dict[str, str]) -> float:
    code = "import time; started = time.perf_counter(); import arena.engine; print(time.perf_counter() - started)"
    return 1000 * min(float(subprocess.check_output([sys.executable, "-c", code], env=environment)) for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", default="kanto")
    parser.add_argument("--seed", default="speed", help="of the 200 teams")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="time only the engine that this Python imports, as JSON")
    options = parser.parse_args()
    rng = Random(options.seed)
    draw = deal_team if get_format(options.format).generated else random_team
    teams = [draw(options.format, rng) for _ in range(200)]
    if options.alone:
        rate = turns_per_second(options.format, teams, options.seconds)
        print(json.dumps({"compiled": engine.COMPILED, "rate": rate, "calls": microseconds(options.format, teams)}))
        return

    environment = compiled_environment()
    alone = [sys.executable, __file__, "--alone", *sys.argv[1:]]
    ours, theirs = [], []
    for _ in range(options.rounds):
        ours.append(json.loads(subprocess.check_output(alone, env=environment)))
        theirs += ask_showdown(["time", str(options.seconds), options.format], map(write_team, teams))
    if not ours[0]["compiled"]:
        sys.exit("The engine did not compile. Is there a C compiler?")
    showdown = statistics.median(theirs)
    rates = {"Showdown": showdown, "compiled": statistics.median(run["rate"] for run in ours)}
    if not engine.COMPILED:
        rates["interpreted"] = turns_per_second(options.format, teams, options.seconds)
    for name, rate in rates.items():
        print(f"{name:<26}{rate:>9,.0f} turns/s{rate / showdown:>7.1f}x")
    for name in ours[0]["calls"]:
        print(f"{name:<26}{statistics.median(run['calls'][name] for run in ours):>9.1f} µs")
    print(f"{'import arena.engine':<26}{import_milliseconds(environment):>9.0f} ms")


if __name__ == "__main__":
    main()
