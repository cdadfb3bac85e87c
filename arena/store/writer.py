"""Commits the changes of all battles in shared transactions."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Final

import structlog
from sqlalchemy.exc import OperationalError

from arena.store.rows import Change

_RETRY_SECONDS: Final = 0.5
# A transaction costs far more than a row, so a busy server pauses after one, to let more battles share the next.
_BUSY_BATCH: Final = 4
_PAUSE_SECONDS_EACH: Final = 0.00025
_LONGEST_PAUSE_SECONDS: Final = 0.004

_log = structlog.get_logger(__name__)

_Entry = tuple[Change, asyncio.Future[None]]


class Writer:
    """What arrives during one transaction makes up the next.

    A battle waits for each change before it makes another, so there are never more changes here than live battles.
    `fault` says why the database is refusing writes; they are then tried again until it takes them.
    """

    def __init__(self, commit: Callable[[Sequence[Change]], Awaitable[None]]) -> None:
        self.fault: str | None = None
        self._commit = commit
        self._waiting: list[_Entry] = []
        self._has_work = asyncio.Event()

    def save(self, change: Change) -> asyncio.Future[None]:
        """The future is done once `change` is on disk."""
        saved: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        self._has_work.set()
        return saved

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            batch, self._waiting = self._waiting, []
            await self._settle(batch)
            if len(batch) >= _BUSY_BATCH:
                await asyncio.sleep(min(len(batch) * _PAUSE_SECONDS_EACH, _LONGEST_PAUSE_SECONDS))

    async def _settle(self, batch: list[_Entry]) -> None:
        try:
            await self._commit_patiently([change for change, _ in batch])
        except Exception as error:
            if len(batch) > 1:  # One battle's bad change must not fail the others'.
                for entry in batch:
                    await self._settle([entry])
            elif not batch[0][1].cancelled():
                batch[0][1].set_exception(error)
        else:
            for _, saved in batch:
                if not saved.cancelled():
                    saved.set_result(None)

    async def _commit_patiently(self, changes: list[Change]) -> None:
        while True:
            try:
                await self._commit(changes)
                break
            except OperationalError as error:
                if self.fault is None:
                    _log.error("store refuses writes", cause=str(error.orig))
                self.fault = str(error.orig)
                await asyncio.sleep(_RETRY_SECONDS)
        if self.fault is not None:
            _log.info("store takes writes again")
            self.fault = None
