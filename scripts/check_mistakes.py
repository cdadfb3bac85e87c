#!/usr/bin/env python3
"""Play `heuristic` against `random`, and try each charge and prediction in states drawn to fit the seat's view.

    python scripts/compiled.py scripts/check_mistakes.py --games 10000

Exits with 1 if a charged choice gains anything against any reply, if a prediction does without a switch, or if
`heuristic` is charged.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial
from random import Random

from msgspec.structs import replace

from arena import engine
from arena.analysis.certainty import CERTAIN, DOUBTFUL, UNLESS_SWITCH
from arena.engine import shown
from arena.engine.checkpoints import update
from arena.forward.belief import Belief
from arena.lab.decisions.futility import gains
from arena.lab.decisions.games import Game
from arena.lab.decisions.mistakes import DeadChoice, find_mistakes
from arena.lab.pool import cores, in_processes
from arena.replay.record import Record
from played_games import played_games

ASSUMED_AWAY = ("ringtarget", "ironball")
BATCH = 100


class Audit:
    def __init__(self, samples: int, seed: str = "") -> None:
        self.samples = samples
        self.rng = Random(seed)
        self.dead: Counter[tuple[str, str, str]] = Counter()  # by player, kind and certainty
        self.tried: Counter[str] = Counter()  # samples, by certainty
        self.impossible: Counter[str] = Counter()
        self.assumed_away: Counter[str] = Counter()
        self.refuted: list[str] = []

    def add(self, records: Iterable[Record]) -> None:
        for game in map(Game, records):
            for dead in find_mistakes(game).dead:
                self.dead[game.players[dead.side], dead.kind, dead.certainty] += 1
                if dead.certainty != DOUBTFUL:
                    self.try_in_samples(game, dead)

    def try_in_samples(self, game: Game, dead: DeadChoice) -> None:
        # Given the whole story at once, a belief draws no conclusions from damage or order, and so ranges wider.
        told = [request for request in game.requests(dead.side) if request.id <= dead.step]
        belief = Belief(self.rng)
        belief.observe(replace(told[-1], events=[event for request in told for event in request.events]))
        for _ in range(self.samples):
            state = belief.sample()
            if _gives_itself_away(state, 1 - dead.side):
                self.impossible[dead.certainty] += 1
                continue
            self.tried[dead.certainty] += 1
            found = gains(state, dead.side, engine.parse_choice(dead.choice))
            gain = next((it for it in found if dead.certainty == CERTAIN or not it.by_switch), None)
            if gain is None:
                continue
            team = state.team_of(state.active(1 - dead.side))
            if dead.kind == "immune" and any(mon.item.id in ASSUMED_AWAY for mon in team):
                self.assumed_away[dead.certainty] += 1
            else:
                self.refuted.append(f"{game.id}, turn {dead.turn}: {dead.choice} ({dead.certainty}) gains at {gain}")

    def merge(self, other: "Audit") -> None:
        self.dead += other.dead
        self.tried += other.tried
        self.impossible += other.impossible
        self.assumed_away += other.assumed_away
        self.refuted += other.refuted

    def count(self, player: str, certainty: str) -> int:
        return sum(number for key, number in self.dead.items() if (key[0], key[2]) == (player, certainty))


def _gives_itself_away(state: engine.State, foe: int) -> bool:
    """A belief may hand out a hidden item that would have shown itself by now, as a Lum Berry on a burned holder."""
    trial, mon = state.copy(), state.active(foe)
    update(trial)
    return bool(trial.events) or (mon.item.id == "airballoon" and not mon.shown & shown.ITEM)


def _audit_batch(samples: int, seed: int, format_id: str, numbers: range) -> Audit:
    audit = Audit(samples, f"{seed}:{numbers.start}")
    audit.add(played_games(numbers, seed, format_id))
    return audit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--samples", type=int, default=4, help="for each charge and prediction")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=cores())
    parser.add_argument("--format", default="kanto")
    args = parser.parse_args()
    audit = Audit(args.samples)
    batches = [range(args.games)[start : start + BATCH] for start in range(0, args.games, BATCH)]
    for batch in in_processes(partial(_audit_batch, args.samples, args.seed, args.format), batches, args.workers):
        audit.merge(batch)

    certainties = (CERTAIN, UNLESS_SWITCH, DOUBTFUL)
    print(f"{'':<28}{'charged':>12}{'predictions':>12}{'unproved':>12}")
    for player, kind in sorted({key[:2] for key in audit.dead}):
        print(f"{player:<11}{kind:<17}" + "".join(f"{audit.dead[player, kind, it]:>12}" for it in certainties))
    for player in ("heuristic", "random"):
        print(f"{player:<11}{'all':<17}" + "".join(f"{audit.count(player, it):>12}" for it in certainties))
    for title, counts in (
        ("impossible samples", audit.impossible),
        ("samples tried", audit.tried),
        ("Ring Target or Iron Ball", audit.assumed_away),
    ):
        print(f"{title:<28}" + "".join(f"{counts[it]:>12}" for it in certainties[:2]))
    print(f"{len(audit.refuted)} samples refute a charge or a prediction", *audit.refuted, sep="\n")
    sys.exit(bool(audit.refuted or audit.count("heuristic", CERTAIN)))


if __name__ == "__main__":
    main()
