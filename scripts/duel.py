#!/usr/bin/env python3
"""Play seeded games between two agents with no server, and print the first one's score.

    python scripts/duel.py heuristic random --games 1000

Each pair of games has one seed and one pair of teams, and the agents change seats between the two. A draw counts as
half, and the interval treats the pair as the sample. The first fault of an agent, or a spent budget, ends the duel.
"""

import argparse
import sys
import time
from contextlib import closing

from arena.cli.printable import printable_lines
from arena.engine import COMPILED
from arena.engine.formats import FormatError
from arena.lab.formats import open_format
from arena.lab.pairs import TEAM_SOURCES, Series, play_pairs
from arena.lab.pool import cores
from arena.lab.statistics import Estimate, Tally, mean_score
from arena.roster import UnknownAgentError

PROGRESS_SECONDS = 1 if sys.stderr.isatty() else 15


def parser_for(description: str | None, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=_even, default=games, metavar="N", help=f"an even number (default {games})")
    parser.add_argument(
        "--teams",
        choices=TEAM_SOURCES,
        default="library",
        help="random: two new legal ones for each pair; random-mirror: one, for both seats",
    )
    parser.add_argument("--format", type=_format, default="kanto", metavar="F", help="an id, or a format's TOML file")
    parser.add_argument("--seed", type=int, default=0, metavar="S")
    parser.add_argument(
        "--workers", type=_positive, default=cores(), metavar="N", help="processes (default: one a core)"
    )
    return parser


def duel(first: str, second: str, args: argparse.Namespace) -> Tally:
    """Shows progress, and any fault, on standard error."""
    tally, series = Tally(), Series(TEAM_SOURCES[args.teams], args.seed, args.format)
    began = shown = time.monotonic()
    try:
        with closing(play_pairs(first, second, series, args.games // 2, args.workers)) as pairs:
            for pair in pairs:
                tally.add(pair)
                if tally.faults:
                    fault = tally.faults[0]
                    print(printable_lines(f"{fault.trace}Pair {pair.number + 1}: {fault.message}"), file=sys.stderr)
                    break
                if (now := time.monotonic()) - shown > PROGRESS_SECONDS:
                    shown, done = now, tally.outcomes.total()
                    left, score = (now - began) * (args.games - done) / done, mean_score(tally.scores).mean
                    print(f"{first}: {done} of {args.games} games, {score:.1%}, {left:.0f} s left", file=sys.stderr)
    except UnknownAgentError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print(f"Interrupted. {first}: {outcomes(tally)}.", file=sys.stderr)
        sys.exit(130)
    return tally


def outcomes(tally: Tally) -> str:
    kinds = ["wins", "losses", "draws"] + ["unfinished"] * bool(tally.outcomes["unfinished"])
    return ", ".join(f"{tally.outcomes[kind]} {kind}" for kind in kinds)


def percent(estimate: Estimate, sign: str = "") -> str:
    return f"{estimate.mean:{sign}.1%} [{estimate.low:{sign}.1%}, {estimate.high:{sign}.1%}]"


def milliseconds(tally: Tally, agent: int) -> float:
    return 1000 * tally.seconds[agent] / max(1, tally.choices[agent])


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("it must be a whole number, at least 1")
    return int(text)


def _format(text: str) -> str:
    try:
        return open_format(text).id
    except FormatError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _even(text: str) -> int:
    if _positive(text) % 2:
        raise argparse.ArgumentTypeError("games are played in pairs, so it must be even")
    return int(text)


def main() -> None:
    parser = parser_for(__doc__, games=1000)
    parser.add_argument("first", help="an agent spec, such as heuristic or my_bot:Greedy")
    parser.add_argument("second")
    args = parser.parse_args()
    began = time.perf_counter()
    tally = duel(args.first, args.second, args)
    seconds = time.perf_counter() - began
    print(f"{args.first} against {args.second}: {outcomes(tally)}")
    if tally.scores:
        print(f"score and 95% interval, over {len(tally.scores)} pairs: {percent(mean_score(tally.scores))}")
    for agent, spec in enumerate((args.first, args.second)):
        fallbacks = f", {tally.fallbacks[agent]} of {tally.choices[agent]} by fallback" * bool(tally.fallbacks[agent])
        print(f"{spec}: {milliseconds(tally, agent):.3f} ms a choice{fallbacks}")
    engine = "compiled" if COMPILED else "interpreted"
    print(f"{seconds:.1f} s, {tally.outcomes.total() / seconds:.1f} games/s, {engine} engine")
    sys.exit(bool(tally.faults))


if __name__ == "__main__":
    main()
