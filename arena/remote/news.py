"""Each event once, although every new connection tells the battle from its start."""

from arena_protocol import Event
from arena_protocol.frames import End, Joined, Request, Update, Watching


class News:
    def __init__(self) -> None:
        self._known = 0
        self._told = 0  # on this connection

    def of(self, frame: Joined | Request | Watching | Update | End) -> list[Event]:
        """The frame's events that no earlier frame had. Pass every frame that has events, in order."""
        if isinstance(frame, Joined | Watching):
            self._told = 0
        fresh = frame.events[self._known - self._told :]
        self._told += len(frame.events)
        self._known = max(self._known, self._told)
        return fresh
