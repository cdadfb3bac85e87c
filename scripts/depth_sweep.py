#!/usr/bin/env python3
"""Play each depth of expectimax against one opponent on the same seeds and teams, to see that depth does no harm.

    python scripts/compiled.py scripts/depth_sweep.py

Exits with 1 unless each score's 95% interval is above 50%, and no paired difference's interval is below 0.
"""

import sys

from arena.lab.statistics import mean_score, paired_difference
from duel import duel, milliseconds, parser_for, percent

DEPTHS = [f"expectimax:depth={depth}" for depth in (1, 2, 3)]


def main() -> None:
    parser = parser_for(__doc__, games=400)
    parser.add_argument("agents", nargs="*", default=DEPTHS, metavar="SPEC", help="others to sweep, weakest first")
    parser.add_argument("--against", default="heuristic", metavar="SPEC")
    args = parser.parse_args()
    print(f"{args.games} games each against {args.against}, {args.teams} teams, seed {args.seed}, 95% intervals\n")
    print("| Agent | Wins | Losses | Draws | Score | Gain on the row above | ms a choice |")
    print("|---|---|---|---|---|---|---|", flush=True)
    problems = []
    before: dict[int, float] = {}
    for spec in args.agents:
        tally = duel(spec, args.against, args)
        if tally.faults:
            sys.exit(1)
        score = mean_score(tally.scores)
        gain = paired_difference(tally.scores, before) if before else None
        counts = [str(tally.outcomes[kind]) for kind in ("wins", "losses", "draws")]
        cells = [f"`{spec}`", *counts, percent(score), percent(gain, "+") if gain else ""]
        print(f"| {' | '.join(cells)} | {milliseconds(tally, 0):.2f} |", flush=True)
        if score.low <= 0.5:
            problems.append(f"{spec} is not shown to beat {args.against}.")
        if gain and gain.high < 0:
            problems.append(f"{spec} is significantly worse than the one before.")
        before = tally.scores
    print(
        "", *problems or [f"Each beats {args.against}, and none is significantly worse than the one before."], sep="\n"
    )
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
