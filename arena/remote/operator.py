"""What only a server's operator may ask of it."""

import asyncio
import time
from typing import Final, TypeVar

from arena.remote import OUTAGE_SECONDS
from arena.remote.calls import call
from arena.remote.errors import RefusedError, RemoteError
from arena.replay.files import ReplayFileError, decode_replay
from arena.replay.record import Record
from arena_protocol import Seat
from arena_protocol.api import BattleSummary, CreatedBattle, NewBattle, Stopped

KEY_VARIABLE: Final = "ARENA_OPERATOR_KEY"

_PAUSE_SECONDS: Final = 0.5

_Answer = TypeVar("_Answer")


class Operator:
    """Its methods raise `RemoteError`. A server that is lost or unavailable is tried for `outage` seconds."""

    def __init__(self, server: str, key: str, outage: float = OUTAGE_SECONDS) -> None:
        self._server = server
        self._key = key
        self._outage = outage

    async def check(self) -> None:
        """That the server is there and takes the key, which it looks at before it looks for the battle."""
        try:
            await self.stop("0")
        except RefusedError as refusal:
            if refusal.code != "not_found":
                raise

    async def create(self, order: NewBattle) -> CreatedBattle:
        return await self._call("POST", "", CreatedBattle, order)

    async def stop(self, battle: str) -> list[Seat]:
        """The seats that were empty. One that has ended is left as it is."""
        return (await self._call("POST", f"/{battle}/stop", Stopped)).empty

    async def release(self, battle: str) -> None:
        await self._call("POST", f"/{battle}/release", BattleSummary)

    async def record(self, battle: str) -> Record:
        """Of a battle that has ended, withheld or not."""
        try:
            return decode_replay(await self._call("GET", f"/{battle}/replay", bytes))
        except ReplayFileError as error:
            raise RemoteError(f"The server's replay cannot be read. {error}") from None

    async def _call(self, method: str, path: str, answer: type[_Answer], body: NewBattle | None = None) -> _Answer:
        deadline = time.monotonic() + self._outage
        while True:
            try:
                return await asyncio.to_thread(
                    call, self._server, method, f"/api/battles{path}", answer, body=body, secret=self._key
                )
            except RemoteError as error:
                if time.monotonic() >= deadline or (isinstance(error, RefusedError) and error.code != "unavailable"):
                    raise
            await asyncio.sleep(_PAUSE_SECONDS)
