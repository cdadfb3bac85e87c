"""The database as a running server uses it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from typing import Final, Self, TypeVar, TypeVarTuple

from sqlalchemy import Connection, Engine

from arena.players import name_key
from arena.replay.record import Record
from arena.store import contents, handles, players, queries, ratings, saving
from arena.store.database import StoreError, connect_to_write, explained, open_to_serve
from arena.store.rows import BattleFilter, Change, SeatRows, Unfinished
from arena.store.writer import Writer
from arena_protocol.api import BattleSummary, Leaderboard, Player

_READERS: Final = 2
_EVERY_BATTLE: Final = BattleFilter()

_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")


class Store:
    """Each call is one whole transaction on a worker thread: an async driver would change threads at each statement.

    All but `save` raise `StoreError` if the database fails. Its message has no path, so a client may be shown it.
    """

    def __init__(self, engine: Engine, writer: Writer, reading: Executor, claimed: set[str]) -> None:
        self._engine = engine
        self._writer = writer
        self._reading = reading
        self._maybe_claimed = claimed  # Spares most who join a query. No other server writes handles.

    @classmethod
    @asynccontextmanager
    async def open(cls, db: str) -> AsyncIterator[Self]:
        """Raises `StoreError`."""
        with ExitStack() as stack:
            engine = stack.enter_context(open_to_serve(db))
            with explained(db), engine.connect() as reading:
                unpacked, claimed = contents.list_unpacked(reading), handles.list_keys(reading)
                connection = stack.enter_context(connect_to_write(engine))
            writer = Writer(connection, stack.enter_context(ThreadPoolExecutor(1)), unpacked)
            writer_tasks = [asyncio.create_task(work) for work in (writer.commit_changes(), writer.keep_up())]
            try:
                yield cls(engine, writer, stack.enter_context(ThreadPoolExecutor(_READERS)), claimed)
            finally:
                for task in writer_tasks:
                    task.cancel()
                await asyncio.wait(writer_tasks)
                await writer.pack_all()

    @property
    def fault(self) -> str | None:
        """Why writes are held up, if they are."""
        return self._writer.fault

    def save(self, change: Change) -> Awaitable[None]:
        """Done once `change` is on disk. Wait for it before saving another change to the same battle."""
        return self._writer.save(change)

    async def summary(self, battle_id: str) -> BattleSummary | None:
        return await self._read(queries.get_summary, battle_id)

    async def summaries(
        self, limit: int, before: str | None = None, wanted: BattleFilter = _EVERY_BATTLE
    ) -> list[BattleSummary]:
        """Newest first."""
        return await self._read(queries.list_summaries, limit, before, wanted)

    async def record(self, battle_id: str) -> Record | None:
        return await self._read(queries.get_record, battle_id)

    async def seats(self, battle_id: str) -> SeatRows | None:
        return await self._read(queries.get_seats, battle_id)

    async def unfinished(self) -> list[Unfinished]:
        """Oldest first. A record from an edited database need not be well formed."""
        return await self._read(queries.list_unfinished)

    async def release(self, battle_id: str) -> None:
        """Stop withholding the battle's replay."""
        await self._write(saving.release, battle_id)

    async def claim_handle(self, name: str, secret_hash: bytes) -> bool:
        """False if the handle is taken."""
        self._maybe_claimed.add(name_key(name))
        return await self._write(handles.claim, name, secret_hash)

    async def rotate_secret(self, old_hash: bytes, new_hash: bytes) -> str | None:
        """The handle's name, or None if no handle has the old secret."""
        return await self._write(handles.rotate_secret, old_hash, new_hash)

    async def handle_with_secret(self, secret_hash: bytes) -> str | None:
        return await self._read(handles.with_secret, secret_hash)

    async def is_claimed(self, name: str) -> bool:
        return name_key(name) in self._maybe_claimed and await self._read(handles.is_claimed, name)

    async def rating(self, format_id: str, name: str, verified: bool) -> float:
        return await self._read(ratings.get_rating, format_id, name, verified)

    async def leaderboard(self, format_id: str, limit: int, offset: int = 0) -> Leaderboard:
        """`limit` and `offset` apply to each of the two lists."""
        return await self._read(ratings.get_leaderboard, format_id, limit, offset)

    async def player(self, format_id: str, name: str, verified: bool) -> Player:
        return await self._read(players.get_player, format_id, name, verified)

    async def _read(self, query: Callable[[Connection, *_Arguments], _Answer], *args: *_Arguments) -> _Answer:
        def transact() -> _Answer:
            with explained(), self._engine.connect() as connection:
                return query(connection, *args)

        return await asyncio.get_running_loop().run_in_executor(self._reading, transact)

    async def _write(self, query: Callable[[Connection, *_Arguments], _Answer], *args: *_Arguments) -> _Answer:
        if self.fault is not None:  # Each try at a locked database would hold up the writer.
            raise StoreError(f"Cannot use the database: {self.fault}.")
        with explained():
            return await self._writer.transact(query, *args)
