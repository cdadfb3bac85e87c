#!/usr/bin/env python3
"""A bot that imports nothing of the arena's: `arena-agent check cmd:agents/examples/program.py`."""

import json
import os
import random
import sys

rng = random.Random(int(os.environ["ARENA_SEED"]))

for line in sys.stdin:
    frame = json.loads(line)
    if frame["type"] == "request":
        me = frame["view"][frame["view"]["seat"]]
        power = {f"move {move['id']}": move["power"] for move in me["team"][me["active_index"]]["moves"]}
        choice = max(frame["legal"], key=lambda choice: power.get(choice, 0) + rng.random())
        print(json.dumps({"type": "choice", "id": frame["id"], "choice": choice}), flush=True)
    elif frame["type"] == "end":
        print("The winner is", frame["winner"], file=sys.stderr)
