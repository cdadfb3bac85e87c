"""The way out to one client."""

import asyncio
from typing import Final

import msgspec

from arena.bus import Outbox
from arena.showdown.spelling import field
from arena_protocol.codecs import Codec
from arena_protocol.frames import Error, Frame

_MOST_HELD: Final = 64
_MESSAGES_A_ROOM: Final = 6  # that can be under way without the client being behind


def popup(text: str) -> str:
    return "|popup|" + "||".join(map(field, text.split("\n")))


class _Popups(Codec):
    """The only frames that reach an outbox as such are the refusals that end a connection."""

    def __init__(self) -> None:
        super().__init__("Showdown", msgspec.json, binary=False)
        self.encode_bytes = self._encode

    @staticmethod
    def _encode(frame: Frame) -> bytes:
        assert isinstance(frame, Error)
        return popup(frame.message).encode()


POPUPS: Final = _Popups()


class Channel:
    """All that its battles say in one pass of the event loop goes out in one write."""

    def __init__(self, outbox: Outbox) -> None:
        self.outbox = outbox
        self._least_capacity = outbox.capacity
        self._held = 0
        self._call_soon = asyncio.get_running_loop().call_soon

    def send(self, text: str) -> None:
        self.put(text.encode())

    def put(self, message: bytes) -> None:
        self.outbox.hold(message)
        self._held += 1
        if self._held == 1:
            self._call_soon(self._flush)
        elif self._held >= min(_MOST_HELD, self._least_capacity):
            self._flush()

    def make_room_for(self, rooms: int) -> None:
        self.outbox.capacity = self._least_capacity + _MESSAGES_A_ROOM * rooms

    def _flush(self) -> None:
        self._held = 0
        self.outbox.flush()
