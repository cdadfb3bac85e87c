"""Follows a live battle over its WebSocket, and puts it on the screen."""

import re
from collections.abc import Callable
from contextlib import aclosing
from typing import Final

from arena.cli.remote import note_loss
from arena.cli.screen import Screen
from arena.remote.addresses import split_url
from arena.remote.errors import RemoteError
from arena.remote.line import Dialer, Line, Patience
from arena.remote.news import News
from arena_protocol.frames import End, Renamed, Update, Watching

_BATTLE_PATH: Final = re.compile(r"(.*/api/battles/[^/]+)(/watch|/play|/replay)?/?")


class WatchError(RemoteError):
    """The URL names no battle."""


def watch_url(url: str) -> str:
    """The spectators' URL, from any URL of the battle. The query is dropped, so a seat's token goes nowhere."""
    parts = split_url(url)
    if parts is None or not (battle := _BATTLE_PATH.fullmatch(parts.path)):
        raise WatchError("That is not a battle's URL. Give its watch_url, or http://HOST:PORT/api/battles/ID.")
    return parts._replace(path=f"{battle[1]}/watch", query="").geturl()


async def spectate(url: str, on_watching: Callable[[], None] = lambda: None, patience: Patience | None = None) -> None:
    """Show the story so far, and then each step once until the end, across reconnections. Raises `RemoteError`."""
    async with aclosing(Line(Dialer(patience=patience, on_lost=note_loss), watch_url(url))) as line:
        first = await line.receive()
        if not isinstance(first, Watching):
            raise RemoteError("The server did not answer as an arena does.")
        screen, news, verified = Screen(first.names), News(), first.verified
        screen.title(first.battle, first.format)
        screen.players(verified)
        if first.steps:
            screen.step(news.of(first), first.view)
        else:
            screen.note("The battle has not started.")
        on_watching()
        while True:
            frame = await line.receive()
            if not isinstance(frame, Watching | Renamed | Update | End):
                continue
            if (frame.names, frame.verified) != (screen.names, verified):
                screen.names, verified = frame.names, frame.verified
                screen.note("The players are now:")
                screen.players(verified)
            if not isinstance(frame, Renamed) and (events := news.of(frame)):
                screen.step(events, frame.view)
            if isinstance(frame, End):
                screen.players(verified)  # The result names the winner with no mark.
                screen.result(frame.winner, frame.reason)
                return
