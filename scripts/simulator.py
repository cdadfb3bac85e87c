"""Runs `showdown/referee.cjs`, installing Showdown's simulator beside it on first use."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent / "showdown"


def ask_showdown(arguments: list[str], inputs: Iterable[object]) -> list[Any]:
    """Sends each input as a JSON line, and returns the lines of the answer."""
    if not shutil.which("npm"):
        sys.exit("This script needs Node.js 20 or newer, with npm.")
    if not (FOLDER / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=FOLDER, check=True)
    lines = "".join(json.dumps(item) + "\n" for item in inputs)
    command = ["node", str(FOLDER / "referee.cjs"), *arguments]
    done = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]
