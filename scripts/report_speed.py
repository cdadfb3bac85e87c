"""Times `arena bench report` and `compare` on a large folder. See docs/reports.md.

Only each team's first seed is played. The other files are those games again, under their own names and seeds.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

sys.path.append(str(Path(__file__).resolve().parent.parent))

from arena.lab.bench.config import Entrant
from arena.lab.bench.plan import seeds_of
from arena.lab.bench.protocol import library_pastes
from tests.lab.bench.scripted import Scripted

ENTRANTS = [Entrant("heuristic", "heuristic"), *(Entrant(f"random-{number}", "random") for number in range(4))]
COMMANDS = [*(["report", *flag] for flag in ([], ["--json"], ["--markdown"], ["--csv"], ["--html"])), ["compare"]]


def fill(path: Path, games: int) -> int:
    run = Scripted(path, ENTRANTS, games=-(-games // (10 * len(library_pastes("kanto")))), teams=None)
    played = {at: run.play(at) for at in run.plan if at.index == 0}
    for at in run.plan:
        if at.index:
            game = played[replace(at, index=0)]
            run.write(replace(game, at=at, seed=seeds_of(run.config, at).dice, final=f"{at.name:64}"))
    return len(run.plan)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        print(f"{fill(Path(folder), games):,} games")
        for command in COMMANDS:
            began, before = time.perf_counter(), output.tell()
            program = [sys.executable, "-c", "from arena.cli import main; main()", "bench", *command, folder]
            _, status, usage = os.wait4(subprocess.Popen(program, stdout=output).pid, 0)
            if status:
                sys.exit(f"{command} failed.")
            print(
                f"{' '.join(command):18} {usage.ru_utime + usage.ru_stime:5.1f} s of CPU, "
                f"{time.perf_counter() - began:5.1f} s in all, {usage.ru_maxrss / 1024:.0f} MB of memory, "
                f"{(output.tell() - before) / 1000:,.0f} kB written",
                flush=True,
            )


if __name__ == "__main__":
    main()
