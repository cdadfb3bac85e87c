"""Make `.venv` ready, with the project installed editable: `python3 scripts/bootstrap.py [EXTRA]`.

This file keeps to syntax that old Pythons read, so that they get as far as the message about their version.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    try:
        return subprocess.call(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def find_python() -> str:
    """This Python, or a newer one on the PATH where the system's `python3` is old."""
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    for minor in range(OLDEST_PYTHON[1], 20):
        if succeeds(f"python3.{minor}", "-c", ""):
            return f"python3.{minor}"
    sys.exit(f"Battle Arena needs Python 3.{OLDEST_PYTHON[1]} or newer, and python3 is {sys.version.split()[0]}.")


def create_venv() -> None:
    python = find_python()
    if not succeeds(python, "-c", "import venv, ensurepip"):
        sys.exit("This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    say(f"Creating {VENV}")
    if subprocess.call([python, "-m", "venv", "--clear", str(VENV)]) != 0:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"Could not create {VENV}.")


def install(extra: str) -> None:
    # A stamp holds the path too, because a virtual environment does not survive a move.
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / ("installed-" + (extra or "base"))
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not succeeds(PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"):
        create_venv()
    if not succeeds(PYTHON, "-c", "import pip") and not succeeds(PYTHON, "-m", "ensurepip"):
        create_venv()
    say("Installing Battle Arena and what it needs. Later runs skip this.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit("The install failed, for the reason above. Run the same command to try again.")
    stamp.write_bytes(wanted)
    (VENV / "installed-base").write_bytes(wanted)


if __name__ == "__main__":
    try:
        with open(__file__) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # scripts/run and scripts/test may be started together
            install("".join(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
