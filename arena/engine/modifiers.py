"""The games' fixed-point multipliers, in 4096ths, and their rounding."""

from typing import Final

from mypy_extensions import i64

Modifier = i64

HALF: Final = 2048
THREE_QUARTERS: Final = 3072
FIFTH_LESS: Final = 3277
UNCHANGED: Final = 4096
TENTH_MORE: Final = 4505
FIFTH_MORE: Final = 4915
QUARTER_MORE: Final = 5120
THREE_TENTHS_MORE: Final = 5325
THIRD_MORE: Final = 5461
HALF_MORE: Final = 6144
DOUBLE: Final = 8192


def chain(first: Modifier, second: Modifier) -> Modifier:
    return (first * second + 2048) >> 12


def modify(value: i64, modifier: Modifier) -> i64:
    """Rounds to the nearest, and an exact half down."""
    return (value * modifier + 2047) >> 12


def rounded(numerator: i64, denominator: i64) -> i64:
    """Rounds to the nearest, and an exact half up."""
    return (2 * numerator + denominator) // (2 * denominator)


def at_least_one(value: i64) -> i64:
    return value if value > 1 else i64(1)  # With a bare 1, compiled code would box the result.


def percent(hp: i64, max_hp: i64) -> i64:
    """Rounded up, but 100 only at full HP."""
    share = (100 * hp + max_hp - 1) // max_hp
    return 99 if share == 100 and hp < max_hp else share
