"""The commit that this code comes from. setup.py runs this file too, so it imports nothing of ours."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

BUILT_FROM: Final = "origin.json"  # beside this file, in a wheel

# What goes into the package. A run folder or a config elsewhere in the checkout changes no game.
_SOURCES: Final = ("arena", "protocol/arena_protocol", "agents/arena_agents", "setup.py", "pyproject.toml")
_HERE: Final = "arena/lab/runs/origin.py"


class Origin(NamedTuple):
    commit: str = ""
    dirty: bool = False


@cache
def origin() -> Origin:
    here = Path(__file__).resolve()
    built = here.with_name(BUILT_FROM)
    return Origin(**json.loads(built.read_bytes())) if built.is_file() else of_checkout(here.parents[3])


def of_checkout(root: Path) -> Origin:
    """Unknown unless `root` is the top of a checkout of this project: a repository around it is someone else's."""
    if not (root / ".git").exists():
        return Origin()
    try:
        _git(root, "cat-file", "-e", f"HEAD:{_HERE}")
        changes = _git(root, "status", "--porcelain", "--untracked-files=normal", "--", *_SOURCES)
        return Origin(_git(root, "rev-parse", "HEAD"), bool(changes))
    except (OSError, subprocess.CalledProcessError):
        return Origin()


def _git(root: Path, *arguments: str) -> str:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}  # as in a hook
    command = ["git", "--no-optional-locks", *arguments]
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, check=True).stdout.decode().strip()
