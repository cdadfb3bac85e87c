"""The rate limit of one connection."""

from time import monotonic
from typing import Final

_BYTES_PER_MESSAGE: Final = 4096  # A larger frame counts as several.


class Allowance:
    """A token bucket that holds one second's messages. A large frame may leave it in debt."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._most = self._left = max(per_second, 1)
        self._counted_at = monotonic()

    def spend(self, size: int) -> bool:
        """Count a frame of `size` bytes. False if it is one too many."""
        now = monotonic()
        left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._left, self._counted_at = left - 1 - size // _BYTES_PER_MESSAGE, now
        return left >= 1
