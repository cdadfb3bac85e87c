"""One WebSocket, from its handshake to its close. It speaks ASGI itself, as wrappers would cost on every frame."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

import structlog
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from arena.bus import Outbox
from arena.match import Limits, RefusalError
from arena_protocol.codecs import JSON, MSGPACK, SUBPROTOCOL, BadFrameError
from arena_protocol.frames import ClientFrame

_NORMAL_CLOSURE: Final = 1000
_POLICY_VIOLATION: Final = 1008

_log = structlog.get_logger(__name__)


class Connection(HTTPConnection):
    """Frames go out through `outbox`, and closing that ends the connection."""

    def __init__(self, scope: Scope, receive: Receive, limits: Limits) -> None:
        super().__init__(scope)
        self.outbox = Outbox(MSGPACK if SUBPROTOCOL in scope["subprotocols"] else JSON, limits.frames_behind)
        self._receive = receive
        self._max_bytes = limits.message_bytes

    async def receive(self) -> ClientFrame | None:
        """The next frame, or `None` if the client has left. Raises `RefusalError` for a bad one."""
        message = await self._receive()
        if message["type"] != "websocket.receive":
            return None
        text = message.get("text")
        return self._decode(message["bytes"] if text is None else text)

    async def listen(self, handle: Callable[[ClientFrame], Awaitable[None]]) -> None:
        """Pass on each frame until the client leaves. A refusal of one is sent back, and the connection goes on."""
        while True:
            try:
                if (frame := await self.receive()) is None:
                    return
                await handle(frame)
            except RefusalError as refusal:
                self.outbox.send(refusal.frame(fatal=False))
                await asyncio.sleep(0)  # A burst of bad frames must not keep the loop from other battles.

    def _decode(self, data: str | bytes) -> ClientFrame:
        if len(data.encode() if isinstance(data, str) else data) > self._max_bytes:
            raise RefusalError("too_large", f"A frame may have {self._max_bytes} bytes at most.")
        try:
            return self.outbox.codec.decode_client(data)
        except BadFrameError as error:
            raise RefusalError("bad_frame", str(error)) from None


class Endpoint:
    """An ASGI application that runs `session` on each connection. If it raises, the client is told why."""

    def __init__(self, session: Callable[[Connection], Awaitable[None]], limits: Limits) -> None:
        self._session = session
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = Connection(scope, receive, self._limits)
        outbox = connection.outbox
        await receive()
        # Accept before judging: a browser cannot read why a handshake was refused.
        await send({"type": "websocket.accept", "subprotocol": SUBPROTOCOL if outbox.codec is MSGPACK else None})
        reading = asyncio.create_task(self._read(connection))
        writing = asyncio.create_task(_write(outbox, send))
        try:
            await outbox.closed.wait()
            await asyncio.wait([reading, writing], timeout=self._limits.transfer_seconds)
        finally:
            reading.cancel()
            writing.cancel()

    async def _read(self, connection: Connection) -> None:
        try:
            await self._session(connection)
        except RefusalError as refusal:
            connection.outbox.close(refusal.frame(fatal=True))
        except Exception:
            _log.exception("connection failed")
            connection.outbox.close(RefusalError("internal", "The server failed. Its log says why.").frame(fatal=True))
        finally:
            connection.outbox.close()


async def _write(outbox: Outbox, send: Send) -> None:
    kind = "bytes" if outbox.codec is MSGPACK else "text"
    # uvicorn raises the first if the client has gone, and the second if it has just closed the connection itself.
    with suppress(OSError, RuntimeError):
        while (message := await outbox.take()) is not None:
            await send({"type": "websocket.send", kind: message})
        refusal = outbox.refusal
        code, reason = (_NORMAL_CLOSURE, "") if refusal is None else (_POLICY_VIOLATION, refusal.code)
        await send({"type": "websocket.close", "code": code, "reason": reason})
    outbox.close()
