"""The database as a running server uses it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Concatenate, Final, ParamSpec, Self, TypeVar

from sqlalchemy import Connection, Engine

from arena.replay.record import Record
from arena.store import queries
from arena.store.database import explained, open_to_serve
from arena.store.rows import Change, SeatRows
from arena.store.writer import Writer
from arena_protocol.api import BattleSummary

_READERS: Final = 2

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Store:
    """Each call is one whole transaction on a worker thread: an async driver would change threads at each statement."""

    def __init__(self, db: str, engine: Engine, writing: Executor, reading: Executor) -> None:
        self._db = db
        self._engine = engine
        self._writing = writing
        self._reading = reading
        self._writer = Writer(self._commit)

    @classmethod
    @asynccontextmanager
    async def open(cls, db: str) -> AsyncIterator[Self]:
        """Raises `StoreError`."""
        with open_to_serve(db) as engine, ThreadPoolExecutor(1) as writing, ThreadPoolExecutor(_READERS) as reading:
            store = cls(db, engine, writing, reading)
            committing = asyncio.create_task(store._writer.run())
            try:
                yield store
            finally:
                committing.cancel()
                await asyncio.wait([committing])

    @property
    def fault(self) -> str | None:
        """Why writes are held up, if they are."""
        return self._writer.fault

    def save(self, change: Change) -> Awaitable[None]:
        """Done once `change` is on disk. Wait for it before saving another change to the same battle."""
        return self._writer.save(change)

    async def end_unfinished(self, reason: str) -> int:
        with explained(self._db):
            return await self._run(self._writing, queries.end_unfinished, reason)

    async def summary(self, battle_id: str) -> BattleSummary | None:
        return await self._run(self._reading, queries.get_summary, battle_id)

    async def summaries(self, limit: int, before: str | None = None) -> list[BattleSummary]:
        """Newest first."""
        return await self._run(self._reading, queries.list_summaries, limit, before)

    async def record(self, battle_id: str) -> Record | None:
        return await self._run(self._reading, queries.get_record, battle_id)

    async def seats(self, battle_id: str) -> SeatRows | None:
        return await self._run(self._reading, queries.get_seats, battle_id)

    def _commit(self, changes: Sequence[Change]) -> Awaitable[None]:
        return self._run(self._writing, queries.apply_changes, changes)

    def _run(
        self,
        threads: Executor,
        query: Callable[Concatenate[Connection, _Arguments], _Answer],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> Awaitable[_Answer]:
        def transact() -> _Answer:
            with self._engine.begin() as connection:
                return query(connection, *args, **kwargs)

        return asyncio.get_running_loop().run_in_executor(threads, transact)
