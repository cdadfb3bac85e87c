"""The messages that wait for one connection."""

import asyncio
from collections import deque

from arena_protocol.codecs import Codec
from arena_protocol.frames import Error, Frame


class Outbox:
    """Putting never waits. A reader that falls more than `capacity` messages behind is told so, and dropped."""

    def __init__(self, codec: Codec, capacity: int) -> None:
        self.codec = codec
        self.closed = asyncio.Event()
        self.refusal: Error | None = None
        self._capacity = capacity
        self._messages: deque[str | bytes] = deque()
        self._arrival: asyncio.Future[None] | None = None

    def send(self, frame: Frame) -> None:
        self.put(self.codec.encode(frame))

    def put(self, message: str | bytes) -> None:
        if self.closed.is_set():
            return
        if len(self._messages) < self._capacity:
            self._messages.append(message)
            self._wake()
        else:
            self._messages.clear()
            self.close(Error("too_slow", f"You fell {self._capacity} frames behind. Connect again.", fatal=True))

    def close(self, refusal: Error | None = None) -> None:
        """Take no more. What is waiting is still delivered, and then `refusal`."""
        if self.closed.is_set():
            return
        if refusal is not None:
            self.refusal = refusal
            self._messages.append(self.codec.encode(refusal))
        self.closed.set()
        self._wake()

    async def take(self) -> str | bytes | None:
        """The next message, or `None` after the last."""
        while not self._messages:
            if self.closed.is_set():
                return None
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._messages.popleft()

    def _wake(self) -> None:
        if self._arrival is not None and not self._arrival.done():
            self._arrival.set_result(None)
