#!/usr/bin/env python3
"""Play games, remove all but their states, recover the choices and compare them with what was played.

    python scripts/compiled.py scripts/check_recovery.py --games 1000

Each game is recovered twice: from every state, and from those at the start of each turn and the last. Exits with 1 if
any choice is recovered wrongly, or is missing from those said to fit.
"""

import argparse
import sys
import time
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from arena.lab.decisions.games import Game
from arena.lab.decisions.recovery import recover
from arena.replay.record import Record, Step
from arena_protocol.events import Fainted
from played_games import played_games

ROWS = ("choices", "forced", "recovered", "ambiguous", "wrong", "steps with a faint", "steps in mid-turn")


def stripped(game: Game, turn_starts: bool) -> Record:
    """With no choices, choosers or events."""
    turns = [step.state.turn for step in game.steps]
    kept = [True, *(not turn_starts or later > turn for turn, later in pairwise(turns[:-1])), True]
    steps = [Step((None, None), (None, None), b"", step.position) for step in game.record.steps]
    return replace(game.record, steps=[step for step, is_kept in zip(steps, kept, strict=True) if is_kept])


def compare(true: Game, found: Game) -> Counter[str]:
    """A choice is also wrong if the seat would be scored on another view than it had."""
    assert found.recovery is not None
    if len(found.steps) != len(true.steps):
        return Counter(wrong=1)
    counts: Counter[str] = Counter()
    for side in (0, 1):
        for request, again in zip(true.requests(side), found.requests(side), strict=True):
            played, fits = true.steps[request.id].choices[side], found.recovery.ambiguous.get((request.id, side))
            if fits:
                outcome = "ambiguous" if played in fits and not found.is_own_choice(side, again) else "wrong"
            elif (found.steps[request.id].choices[side], again.view) != (played, request.view):
                outcome = "wrong"
            else:
                outcome = "recovered" if len(request.legal) > 1 else "forced"
            counts.update(["choices", outcome])
    for before, step in pairwise(true.steps):
        counts["steps with a faint"] += any(isinstance(event, Fainted) for event in step.events)
        counts["steps in mid-turn"] += step.state.turn == before.state.turn and step.state.winner is None
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--format", default="kanto")
    args = parser.parse_args()
    counts: list[Counter[str]] = [Counter(), Counter()]
    seconds = [0.0, 0.0]
    for game in map(Game, played_games(range(args.games), args.seed, args.format)):
        for turn_starts in (False, True):
            record, began = stripped(game, turn_starts), time.process_time()
            recovery = recover(record)
            seconds[turn_starts] += time.process_time() - began
            counts[turn_starts] += compare(game, Game(record, recovery))
    print(f"{'':<20}{'every state':>14}{'turn starts':>14}")
    for row in ROWS:
        print(f"{row:<20}" + "".join(f"{it[row]:>14}" for it in counts))
    print(f"{'CPU ms a game':<20}" + "".join(f"{1000 * it / args.games:>14.1f}" for it in seconds))
    sys.exit(any(it["wrong"] for it in counts))


if __name__ == "__main__":
    main()
