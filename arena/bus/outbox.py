"""The messages that wait for one connection."""

import asyncio
from collections.abc import Callable

from arena.metrics import REFUSALS
from arena_protocol.codecs import Codec
from arena_protocol.frames import Error, Frame, Request


class Outbox:
    """Putting never waits. A reader that falls more than `capacity` messages behind is told so, and dropped.

    The connection sets `notify`, which is called when there is something to `take`, and on closing.
    """

    def __init__(self, codec: Codec, capacity: int) -> None:
        self.codec = codec
        self.closed = asyncio.Event()
        self.refusal: Error | None = None
        self.notify: Callable[[], None] | None = None
        self.unanswered = 0  # Each request entitles the client to one message outside its rate limit.
        self.capacity = capacity
        self._messages: list[bytes] = []

    def send(self, frame: Frame) -> None:
        if type(frame) is Request:
            self.unanswered += 1
        elif type(frame) is Error:
            REFUSALS.labels(frame.code).inc()
        self.hold(self.codec.encode_bytes(frame))
        self.flush()

    def hold(self, message: bytes) -> None:
        """Queue an encoded message, to go with the next `flush`."""
        if self.closed.is_set():
            return
        if len(self._messages) < self.capacity:
            self._messages.append(message)
        else:
            self._messages.clear()
            self.close(Error("too_slow", f"You fell {self.capacity} frames behind. Connect again.", fatal=True))

    def flush(self) -> None:
        if self.notify is not None:
            self.notify()

    def close(self, refusal: Error | None = None) -> None:
        """Take no more. What is waiting is still delivered, and then `refusal`."""
        if self.closed.is_set():
            return
        if refusal is not None:
            REFUSALS.labels(refusal.code).inc()
            self.refusal = refusal
            self._messages.append(self.codec.encode_bytes(refusal))
        self.closed.set()
        self.flush()
        self.notify = None

    def take(self) -> list[bytes]:
        """All that is waiting."""
        messages, self._messages = self._messages, []
        return messages
