"""Compares our battle log with Showdown's own, line by line, on recorded battles. See docs/showdown.md.

Each FILE is JSON lines, plain or .xz, as `differential.py --save` writes them. A battle counts up to the step at which
the two engines' HP parts, if it does.
"""

import argparse
import json
import lzma
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from arena.engine import EVERYTHING, view, view_events
from arena.engine.sim import Script, describe, play
from arena.showdown.log import BattleLog
from arena_protocol.frames import Names

# The heading is the server's, and these say nothing about the battle.
LEFT_OUT = ("|gametype", "|player", "|gen|", "|tier", "|rule", "|t:", "|-hint", "|debug", "|win", "|tie")


def paired_logs(battle: dict[str, Any]) -> Iterator[tuple[list[str], list[str]]]:
    """Showdown's lines and ours for each turn."""
    log, theirs, ours = None, [], []
    steps = zip(battle["log"], battle["states"], play(msgspec.convert(battle, Script)), strict=False)
    with suppress(ValueError):  # A team or a choice that our engine refuses: the differential check reports those.
        for lines, wanted, (state, events) in steps:
            if _health(wanted) != _health(describe(state)):
                return
            log = log or BattleLog(view(state, EVERYTHING), Names("p1", "p2"))
            ours += log.tell(view_events(events, EVERYTHING))
            theirs += [line for line in lines if line != "|" and not line.startswith(LEFT_OUT)]
            if state.winner or (ours and ours[-1].startswith("|turn")):
                yield theirs, ours
                theirs, ours = [], []


def _health(state: dict[str, Any]) -> list[int]:
    return [mon["hp"] for side in state["sides"] for mon in side["team"]]


def shape(line: str) -> str:
    line = re.sub(r"p[12]a?: [^|]*", "P", re.sub(r"\d+/\d+( \w+)?|0 fnt", "HP", line))
    return re.sub(r"^\|(move|switch|drag)\|P\|[^|]*", r"|\1|P|…", line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--count", type=int, help="battles from each file")
    parser.add_argument("--show", type=int, default=20, help="how many kinds of differing line to print")
    options = parser.parse_args()
    for path in options.files:
        counts, kinds = Counter[str](), Counter[str]()
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
            for line in islice(file, options.count):
                turns = list(paired_logs(json.loads(line)))
                counts["battles"] += bool(turns)
                for theirs, ours in turns:
                    counts.update(showdown_lines=len(theirs), our_lines=len(ours))
                    for verdict, i, j, k, m in SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes():
                        if verdict == "equal":
                            counts["agree"] += j - i
                        else:
                            kinds.update(f"only Showdown  {shape(it)}" for it in theirs[i:j])
                            kinds.update(f"only ours      {shape(it)}" for it in ours[k:m])
        for kind, count in kinds.most_common(options.show):
            print(f"{count:7} {kind}")
        print(
            f"{path.name}: {dict(counts)}: {counts['agree'] / max(1, counts['showdown_lines']):.2%} of Showdown's lines"
        )


if __name__ == "__main__":
    main()
