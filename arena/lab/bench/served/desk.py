"""Where an outside entrant collects its seats, one at a time: a file that is there while a runner is at work."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Final
from urllib.parse import quote

from msgspec import json

from arena.lab.bench.results import read_run
from arena.lab.runs.folder import RunError, RunFolder, Versioned, read_file, slug

_POLL_SECONDS: Final = 0.05
_STARTING_SECONDS: Final = 10  # that a runner started at the same moment may take to open its desks


class Offer(Versioned, frozen=True):
    """`url` is "" while no seat is waiting."""

    url: str


class Desk:
    """Hold `turn` from an offer until its game has ended."""

    def __init__(self, folder: RunFolder, entrant: str, say: Callable[[str], None]) -> None:
        self.turn = asyncio.Lock()
        self._folder = folder
        self._entrant = entrant
        self._say = say
        self.withdraw()

    def offer(self, invitation: str) -> None:
        url = f"{invitation}&name={quote(self._entrant, safe='')}"
        self._write(url)
        self._say(f"Seat for {self._entrant}: {url}")

    def withdraw(self) -> None:
        self._write("")

    def close(self) -> None:
        _path(self._folder, self._entrant).unlink(missing_ok=True)

    def _write(self, url: str) -> None:
        self._folder.write(_path(self._folder, self._entrant), json.encode(Offer(url)), durable=False, mode=0o600)


def next_seat(path: Path, entrant: str) -> str | None:
    """Waits for the entrant's next seat, and gives its URL. `None` once it has no game left. Raises `RunError`."""
    folder, deadline = RunFolder(path), time.monotonic() + _STARTING_SECONDS
    offers = _path(folder, entrant)
    while not folder.manifest.exists() and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    if not offers.exists() and _has_finished(path, entrant):
        return None
    while offers.exists() or time.monotonic() < deadline:
        try:
            if url := read_file(offers, Offer).url:
                return url
            deadline = 0
        except RunError:
            pass  # The desk is not open yet, or has just closed.
        time.sleep(_POLL_SECONDS)
    if _has_finished(path, entrant):
        return None
    raise RunError(f"{entrant} has games left, but no runner is at work in {path}. Run it again, with --server.")


def _has_finished(path: Path, entrant: str) -> bool:
    run = read_run(path)
    outside = [it.id for it in run.config.entrants if it.is_outside]
    if entrant not in outside:
        raise RunError(f"{entrant[:64]!r} is no outside entrant. This run's are: {', '.join(outside) or 'none'}.")
    return all(run.folder.result_path(at.name).exists() for at in run.planned() if entrant in at.entrants)


def _path(folder: RunFolder, entrant: str) -> Path:
    return folder.work / "seats" / f"{slug(entrant)}.json"
