"""Dice as a keyed hash of (seed, turn, seat, purpose, repeat), so that no roll depends on what else was rolled."""

import struct
from hashlib import blake2b
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

# Purposes. Each has a five-bit repeat counter for each seat, which starts again every turn.
TO_HIT: Final = 0
CRITICAL: Final = 1
DAMAGE: Final = 2
SECONDARY: Final = 3
DURATION: Final = 4
STATUS_CHECK: Final = 5
VOLATILE_CHECK: Final = 6
MOVE_LUCK: Final = 7
ABILITY_LUCK: Final = 8
ITEM_LUCK: Final = 9
ACTION_TIE: Final = 10
EFFECT_TIE: Final = 11
GENDER: Final = 12  # rolled once for each slot, with no counter

FREE_LUCK: Final = -1
_WORD: Final = 0xFFFFFFFF


def _mix(word: i64) -> i64:
    # Both factors are below 2**31, so no product leaves 63 bits and compiled arithmetic equals Python's.
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _WORD
    return word ^ (word >> 15)


@final
@mypyc_attr(acyclic=True)
class Dice:
    def __init__(self, seed: int) -> None:
        if not 0 <= seed < 1 << 64:
            raise ValueError("A seed is a whole number from 0 to 2**64 - 1.")
        first, second, third = struct.unpack("<3I", blake2b(seed.to_bytes(8, "little"), digest_size=12).digest())
        self._first: i64 = first
        self._second: i64 = second
        self._third: i64 = third

    def roll(self, turn: i64, seat: i64, purpose: i64, repeat: i64) -> i64:
        """32 uniform bits."""
        address = ((turn << 10) | (seat << 9) | (purpose << 5) | repeat) & _WORD
        return _mix(_mix(_mix(address ^ self._first) ^ self._second) ^ self._third)


def fixed_roll(luck: float) -> i64:
    """What every roll comes out as under fixed luck."""
    if not 0 <= luck < 1:
        raise ValueError("Luck is a number from 0 up to, but not including, 1.")
    return int(luck * 4294967296.0)
