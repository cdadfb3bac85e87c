"""The server on which battles are made: the one that the user named, or else a private one in this process."""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import SplitResult, urlsplit

from arena.remote.addresses import http_address, socket_address
from arena.remote.errors import RemoteError


class Venue:
    """A private arena starts when first needed, and stores its battles in `db`, or else in a temporary folder."""

    def __init__(self, server: str | None = None, secret: str | None = None, db: str | None = None) -> None:
        self._server = None if server is None else http_address(server)
        self._secret = secret
        self._db = db
        self._hosting: asyncio.Task[None] | None = None
        self._started = asyncio.Event()
        self._closing = asyncio.Event()
        self._private_address: str | None = None
        self._failure = ""

    @property
    def is_private(self) -> bool:
        return self._server is None

    async def address(self) -> str:
        """Raises `RemoteError` if the private arena cannot start."""
        if self._server is not None:
            return self._server
        if self._hosting is None or self._hosting.done():
            self._started.clear()
            self._hosting = asyncio.create_task(self._host())
        await self._started.wait()
        if self._private_address is None:
            raise RemoteError(f"The private arena cannot start. {self._failure}")
        return self._private_address

    def secret_for(self, url: SplitResult) -> str | None:
        """Only the user's own server is shown it: any other URL came through the model, from who knows where."""
        return (
            self._secret if self._server and _origin(urlsplit(socket_address(self._server))) == _origin(url) else None
        )

    async def aclose(self) -> None:
        self._closing.set()
        if self._hosting is not None:
            await self._hosting

    async def _host(self) -> None:
        # Late, as they take longer to import than all else, and a client waits for us to start.
        from arena.gateway import ServeError, configure_logs, serving
        from arena.store import StoreError

        configure_logs()
        try:
            with ExitStack() as stack:
                db = self._db or str(Path(stack.enter_context(TemporaryDirectory(prefix="arena-mcp-"))) / "arena.db")
                async with serving(db) as self._private_address:
                    self._started.set()
                    await self._closing.wait()
        except (ServeError, StoreError, OSError) as error:
            self._failure = str(error)
        finally:
            self._private_address = None
            self._started.set()


def _origin(url: SplitResult) -> tuple[str, str | None, int]:
    return url.scheme, url.hostname, url.port or (443 if url.scheme == "wss" else 80)
