"""Stats and their stages. A `Stages` value packs a signed byte for each stat, so that copying one costs nothing."""

from typing import Final

from mypy_extensions import i64

ATK: Final = 0
DEF: Final = 1
SPA: Final = 2
SPD: Final = 3
SPE: Final = 4
ACCURACY: Final = 5
EVASION: Final = 6
STAT_COUNT: Final = 7
STAT_NAMES: Final = ["atk", "def", "spa", "spd", "spe", "accuracy", "evasion"]
MAX_STAGE: Final = 6

Stages = i64


def stages(stat: i64, amount: i64) -> Stages:
    """One stat's stages; combine several stats with `|`."""
    return (amount & 255) << (8 * stat)


def stage_of(packed: Stages, stat: i64) -> i64:
    return (((packed >> (8 * stat)) & 255) ^ 128) - 128


def with_stage(packed: Stages, stat: i64, amount: i64) -> Stages:
    return (packed & ~stages(stat, -1)) | stages(stat, amount)


def has_drop(packed: Stages) -> bool:
    return packed & 0x80808080808080 != 0


def rises(packed: Stages) -> Stages:
    """Only the stages above zero."""
    return packed & ~(((packed >> 7) & 0x01010101010101) * 255)


def clamp_stage(amount: i64) -> i64:
    if amount > MAX_STAGE:
        return MAX_STAGE
    return i64(-MAX_STAGE) if amount < -MAX_STAGE else amount


def pack_stages(by_name: dict[str, int]) -> Stages:
    packed: i64 = 0
    for name, amount in by_name.items():
        packed |= stages(STAT_NAMES.index(name), amount)
    return packed


def unpack_stages(packed: Stages) -> dict[str, int]:
    by_name: dict[str, int] = {}
    stat: i64 = 0
    while packed >> (8 * stat):
        if amount := stage_of(packed, stat):
            by_name[STAT_NAMES[stat]] = amount
        stat += 1
    return by_name


def at_stage(value: i64, stage: i64) -> i64:
    return value * (2 + stage) >> 1 if stage >= 0 else value * 2 // (2 - stage)
