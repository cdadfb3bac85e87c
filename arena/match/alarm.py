"""A deadline that is cheap to move."""

import asyncio
from collections.abc import Callable


class Alarm:
    """Calls `ring` when the deadline passes. Putting the deadline off, as each turn does, touches no timer."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._loop = asyncio.get_running_loop()
        self._deadline: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = 0.0

    def set(self, seconds: float) -> None:
        self._deadline = self._loop.time() + seconds
        if self._timer is None or self._deadline < self._timer_due:
            self._arm(self._deadline)

    def clear(self) -> None:
        """Do not ring until set again."""
        self._deadline = None

    def close(self) -> None:
        """For good. It lets go of the timer and of `ring`, which would keep the owner in memory."""
        if self._timer is not None:
            self._timer.cancel()
        self._deadline = self._timer = None
        self._ring = lambda: None

    def _arm(self, due: float) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self._loop.call_at(due, self._check)
        self._timer_due = due

    def _check(self) -> None:
        self._timer = None
        if self._deadline is None:
            return
        if self._deadline > self._timer_due:
            self._arm(self._deadline)
        else:
            self._deadline = None
            self._ring()
