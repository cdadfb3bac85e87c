"""A deadline that is cheap to move."""

import asyncio
from collections.abc import Callable
from math import inf


class Alarm:
    """Calls `ring`, with how late it is, once the loop's time passes the deadline.

    Putting the deadline off, as each turn does, touches no timer.
    """

    def __init__(self, ring: Callable[[float], None]) -> None:
        self._ring = ring
        self._loop = asyncio.get_running_loop()
        self._deadline = inf
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = inf

    def set(self, deadline: float) -> None:
        self._deadline = deadline
        if deadline < self._timer_due:
            if self._timer is not None:
                self._timer.cancel()
            self._timer = self._loop.call_at(deadline, self._check)
            self._timer_due = deadline

    def clear(self) -> None:
        """Do not ring until set again."""
        self._deadline = inf

    def close(self) -> None:
        """Also let go of the timer and of `ring`, either of which would keep the owner in memory."""
        if self._timer is not None:
            self._timer.cancel()
        self._timer, self._deadline, self._timer_due = None, inf, inf
        self._ring = lambda _late: None

    def _check(self) -> None:
        due, self._timer, self._timer_due = self._timer_due, None, inf
        if self._deadline > due:
            self.set(self._deadline)
        else:
            self._deadline = inf
            self._ring(self._loop.time() - due)
