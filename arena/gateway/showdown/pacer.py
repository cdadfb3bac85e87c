"""Reads busy clients in batches."""

import asyncio
from typing import Final

from arena.gateway.websocket import WebSocket

_BUSY_BATTLES: Final = 4
_SECONDS_EACH: Final = 0.0006  # about what a quick client spends on a step of one battle
_LONGEST_SECONDS: Final = 0.02


class Pacer:
    """A client with many battles answers them one by one, and each answer would cost a wake-up, a commit and a write.

    It has other work in hand meanwhile, so it is read only now and then. All such clients are read together, as they
    are often each other's opponents.
    """

    def __init__(self) -> None:
        self._resting: set[WebSocket] = set()

    def pace(self, socket: WebSocket, battles: int) -> None:
        if battles >= _BUSY_BATTLES and socket not in self._resting:
            if not self._resting:
                asyncio.get_running_loop().call_later(min(battles * _SECONDS_EACH, _LONGEST_SECONDS), self._wake)
            self._resting.add(socket)
            socket.rest()

    def _wake(self) -> None:
        resting, self._resting = self._resting, set()
        for socket in resting:
            socket.read_again()
