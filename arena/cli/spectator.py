"""Follows a live battle over its WebSocket, and puts it on the screen."""

import re
from collections.abc import Callable
from typing import Final
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from arena.cli.screen import Screen
from arena_protocol.codecs import JSON, BadFrameError
from arena_protocol.frames import End, Error, Renamed, Update, Watching

MAX_FRAME_BYTES: Final = 16 * 2**20  # The first frame holds the whole story so far.

_SCHEMES: Final = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_BATTLE_PATH: Final = re.compile(r"(.*/api/battles/[^/]+)(/watch|/play|/replay)?/?")
_THIS_MACHINE: Final = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


class WatchError(Exception):
    """The battle could not be watched to its end. The message is for the user."""


def watch_url(url: str) -> str:
    """The spectators' URL, from any URL of the battle. The query is dropped, so a seat's token goes nowhere."""
    try:
        parts = urlsplit(url.strip())
        battle = _BATTLE_PATH.fullmatch(parts.path)
        if battle and parts.scheme in _SCHEMES and parts.hostname and parts.port != 0:
            return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{battle[1]}/watch"
    except ValueError:
        pass
    raise WatchError("That is not a battle's URL. Give its watch_url, or http://HOST:PORT/api/battles/ID.")


async def spectate(url: str, on_watching: Callable[[], None] = lambda: None) -> None:
    """Show the story so far, and then each step until the end. Raises `WatchError`."""
    async with await _connect(watch_url(url)) as socket:
        try:
            await _follow(socket, on_watching)
        except ConnectionClosed:
            raise WatchError("The connection closed before the battle ended.") from None
        except BadFrameError as error:
            raise WatchError(f"The server sent something unreadable. {error}") from None


async def _connect(url: str) -> ClientConnection:
    parts = urlsplit(url)
    server = parts.netloc.rpartition("@")[2]
    try:
        return await connect(url, proxy=None if parts.hostname in _THIS_MACHINE else True, max_size=MAX_FRAME_BYTES)
    except InvalidStatus as error:
        raise WatchError(f"{server} refused the connection with HTTP {error.response.status_code}.") from None
    except (OSError, ValueError, WebSocketException) as error:
        raise WatchError(f"Cannot reach an arena at {server}: {error}") from None


async def _follow(socket: ClientConnection, on_watching: Callable[[], None]) -> None:
    screen = None
    while True:
        match frame := JSON.decode_server(await socket.recv()):
            case Error():
                raise WatchError(frame.message)
            case Watching():
                screen = Screen(frame.names)
                screen.title(frame.battle, frame.format)
                if frame.steps:
                    screen.step(frame.events, frame.view)
                else:
                    screen.note("The battle has not started.")
                on_watching()
            case Renamed() | Update() | End() if screen is not None:
                if frame.names != screen.names:
                    screen.names = frame.names
                    screen.note(f"The players are now {frame.names.p1} and {frame.names.p2}.")
                if not isinstance(frame, Renamed) and frame.events:
                    screen.step(frame.events, frame.view)
                if isinstance(frame, End):
                    screen.result(frame.winner, frame.reason)
                    return
