"""Not a test: `python -m tests.replay.timing` prints the figures in docs/replays.md."""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from arena import engine
from arena.replay.files import encode_replay, write_replay
from tests.replay.battles import recorded, store_records

BATTLES = 2000


def cpu_seconds(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([Path(sys.executable).with_name("arena"), *arguments], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(folder):
    records = [recorded(seed) for seed in range(BATTLES)]
    longest = max(records, key=lambda record: len(record.steps))
    store_records(folder / "arena.db", records)
    write_replay(folder / "longest.replay", longest)
    steps = sum(len(record.steps) for record in records)
    print(f"{'compiled' if engine.COMPILED else 'interpreted'} engine, {BATTLES} battles, {steps} steps")
    print(f"median replay file: {statistics.median(len(encode_replay(record)) for record in records):.0f} bytes")
    print(f"arena verify: {cpu_seconds('verify', '--db', folder / 'arena.db'):.1f} s of CPU")
    print(f"arena replay, {len(longest.steps)} steps: {cpu_seconds('replay', folder / 'longest.replay'):.2f} s of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
