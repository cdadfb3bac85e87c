"""All that a server writes, on one connection and one thread."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Concatenate, Final, ParamSpec, TypeVar

import structlog
from sqlalchemy import Connection, delete, insert
from sqlalchemy.exc import OperationalError

from arena.store import contents, saving
from arena.store.database import trim_log
from arena.store.rows import Change
from arena.store.tables import probe

_RETRY_SECONDS: Final = 0.5
_UPKEEP_SECONDS: Final = 1
_RECOVERY_BYTES: Final = 64 * 1024  # that must fit before a fault counts as over
# A transaction costs far more than a row, so a busy server pauses after one, to let more battles share the next.
_BUSY_BATCH: Final = 4
_PAUSE_SECONDS_EACH: Final = 0.00025
_LONGEST_PAUSE_SECONDS: Final = 0.004
# Battles that ran together share pages, which are written fewer times if they are packed together.
_PACKED_AT_ONCE: Final = 16

_log = structlog.get_logger(__name__)

_Entry = tuple[Change, asyncio.Future[None]]
_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Writer:
    """Commits the changes of all battles in shared transactions: what arrives during one makes up the next.

    A battle waits for each change before it makes another, so there are never more changes here than live battles.
    `fault` says why the database is refusing writes; changes are then tried again until it takes them.
    """

    def __init__(self, connection: Connection, thread: Executor, unpacked: list[str]) -> None:
        self.fault: str | None = None
        self._connection = connection
        self._thread = thread
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Entry] = []
        self._has_work = asyncio.Event()
        self._has_written = False
        self._unpacked = unpacked

    def save(self, change: Change) -> asyncio.Future[None]:
        """The future is done once `change` is on disk."""
        saved: asyncio.Future[None] = self._loop.create_future()
        self._waiting.append((change, saved))
        self._has_work.set()
        return saved

    async def transact(
        self,
        query: Callable[Concatenate[Connection, _Arguments], _Answer],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Answer:
        """Try `query` once, in a transaction of its own."""

        def run() -> _Answer:
            with self._connection.begin():
                return query(self._connection, *args, **kwargs)

        try:
            return await self._loop.run_in_executor(self._thread, run)
        except OperationalError as error:
            if self.fault is None:
                _log.error("store refuses writes", cause=str(error.orig))
            self.fault = str(error.orig)
            raise

    async def commit_changes(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            batch, self._waiting = self._waiting, []
            await self._settle(batch)
            if len(self._unpacked) >= _PACKED_AT_ONCE:
                await self._pack_some()
            elif len(batch) >= _BUSY_BATCH:
                await asyncio.sleep(min(len(batch) * _PAUSE_SECONDS_EACH, _LONGEST_PAUSE_SECONDS))

    async def keep_up(self) -> None:
        """Finds a fault, and its end, while no battle is writing. Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_UPKEEP_SECONDS)
            if not self._has_written:
                await self._probe()
                await self.pack_all()
            self._has_written = False
            await self._loop.run_in_executor(self._thread, trim_log, self._connection)

    async def pack_all(self) -> None:
        while self._unpacked and self.fault is None:
            await self._pack_some()

    async def _settle(self, batch: list[_Entry]) -> None:
        changes = [change for change, _ in batch]
        try:
            await self._commit_patiently(changes)
        except Exception as error:
            if len(batch) > 1:  # One battle's bad change must not fail the others'.
                for entry in batch:
                    await self._settle([entry])
            elif not batch[0][1].cancelled():
                batch[0][1].set_exception(error)
        else:
            for change, saved in batch:
                if change.result is not None:
                    self._unpacked.append(change.battle_id)
                if not saved.cancelled():
                    saved.set_result(None)

    async def _commit_patiently(self, changes: list[Change]) -> None:
        while True:
            self._has_written = True
            try:
                await self.transact(saving.apply_changes, changes)
            except OperationalError:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self._clear_fault()
                return

    async def _probe(self) -> None:
        with suppress(OperationalError):
            await self.transact(_rewrite_probe, 8 if self.fault is None else _RECOVERY_BYTES)
            self._clear_fault()

    def _clear_fault(self) -> None:
        if self.fault is not None:
            _log.info("store takes writes again")
            self.fault = None

    async def _pack_some(self) -> None:
        """A battle that is not packed is only larger, and the next server to start tries it again."""
        some = self._unpacked[:_PACKED_AT_ONCE]
        del self._unpacked[:_PACKED_AT_ONCE]
        try:
            await self.transact(contents.pack_battles, some)
        except OperationalError:
            self._unpacked += some
        except Exception:
            _log.exception("battles not packed", battles=some)


def _rewrite_probe(connection: Connection, size: int) -> None:
    connection.execute(delete(probe))
    connection.execute(insert(probe), {"id": 0, "filler": os.urandom(size)})
