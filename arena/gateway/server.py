"""Puts the store, the lobby and the endpoints behind a listening socket."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Final

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException

from arena.gateway.api import Api, answer_error
from arena.gateway.sockets import Sockets
from arena.gateway.urls import Urls, authority
from arena.match import Limits, Lobby, RefusalError
from arena.store import Store

_PING_SECONDS: Final = 30
_SILENCE_SECONDS: Final = 300  # Long, as a simple client answers no ping while it thinks.
_UNREAD_FRAME_BYTES: Final = 2**20  # A larger frame closes the connection before it is read.
_SHUTDOWN_SECONDS: Final = 2
# uvloop accepts one connection for each listening descriptor in a pass of the loop, so a busy server would starve them.
_ACCEPTS_AT_ONCE: Final = 32
_LOOPBACK_FOR: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class ServeError(Exception):
    """The server cannot start as asked. The message is for the user."""


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the caller's: uvicorn would raise them again before the store has closed."""
        yield


@asynccontextmanager
async def serving(
    db: str,
    host: str = "127.0.0.1",
    port: int = 0,
    public_url: str | None = None,
    limits: Limits | None = None,
    operator_key: str | None = None,
) -> AsyncIterator[str]:
    """Run a server for the length of the block, and give its http:// address. Raises `ServeError` or `StoreError`."""
    limits = limits or Limits()
    try:
        urls = Urls(public_url)
    except ValueError:
        raise ServeError("The public URL must look like https://arena.example.org.") from None
    with _listen(host, port) as listener:
        async with Store.open(db) as store, Lobby.open(store, limits) as lobby:
            app = Starlette(
                routes=[
                    *Sockets(lobby, urls, limits).routes(),
                    *Api(lobby, store, urls, limits, operator_key).routes(),
                ],
                exception_handlers=dict.fromkeys((RefusalError, HTTPException, Exception), answer_error),
            )
            app.router.redirect_slashes = False  # A redirect is built from the Host header.
            server = _Server(_config(app))
            address, port = listener.getsockname()[:2]
            descriptors = [listener.dup() for _ in range(_ACCEPTS_AT_ONCE)]
            running = asyncio.create_task(server.serve(descriptors))
            try:
                yield f"http://{authority(_LOOPBACK_FOR.get(address, address), port)}"
            finally:
                server.should_exit = True
                await running


def _config(app: Starlette) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=_UNREAD_FRAME_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_SILENCE_SECONDS,
        log_config=None,
        log_level=logging.WARNING,  # At INFO, uvicorn logs each WebSocket's URL, token and all.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise ServeError(f"Port {port} is in use. Stop what is using it, or choose another with --port.") from None
        cause = os.strerror(number) if number and number > 0 else "no such host"
        raise ServeError(f"Cannot listen on {authority(host, port)}: {cause}.") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Or a closed connection would wait for ever on a peer that never reads.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENCE_SECONDS * 1000)
    # asyncio sets this only on sockets that name their protocol, and accepted ones inherit it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
