"""The eighteen types. A set of types is an int with one bit for each."""

from typing import Final, final

from mypy_extensions import i64

from arena.engine.records import TYPE_CHART

_BITS: Final = {name: 1 << index for index, name in enumerate([*TYPE_CHART, "Stellar"])}


def _defenders(name: str, multiplier: float) -> i64:
    return sum(_BITS[defender] for defender, times in TYPE_CHART.get(name, {}).items() if times == multiplier)


@final
class Type:
    def __init__(self, name: str) -> None:
        self.name = name
        self.bit: i64 = _BITS.get(name, 0)
        self.strong_against: i64 = _defenders(name, 2)
        self.weak_against: i64 = _defenders(name, 0.5)
        self.useless_against: i64 = _defenders(name, 0)


TYPES: Final = {name: Type(name) for name in TYPE_CHART}
TYPELESS: Final = Type("???")
STELLAR: Final = Type("Stellar")  # of Terastallization and its moves, and never a defending type
ANY_TYPE: Final = TYPES | {TYPELESS.name: TYPELESS, STELLAR.name: STELLAR}
BUG: Final = TYPES["Bug"]
DARK: Final = TYPES["Dark"]
DRAGON: Final = TYPES["Dragon"]
ELECTRIC: Final = TYPES["Electric"]
FAIRY: Final = TYPES["Fairy"]
FIGHTING: Final = TYPES["Fighting"]
FIRE: Final = TYPES["Fire"]
FLYING: Final = TYPES["Flying"]
GHOST: Final = TYPES["Ghost"]
GRASS: Final = TYPES["Grass"]
GROUND: Final = TYPES["Ground"]
ICE: Final = TYPES["Ice"]
NORMAL: Final = TYPES["Normal"]
POISON: Final = TYPES["Poison"]
PSYCHIC: Final = TYPES["Psychic"]
ROCK: Final = TYPES["Rock"]
STEEL: Final = TYPES["Steel"]
WATER: Final = TYPES["Water"]


def type_set(names: tuple[str, ...]) -> i64:
    bits: i64 = 0
    for name in names:
        bits |= ANY_TYPE[name].bit
    return bits


def _count(types: i64) -> i64:
    count: i64 = 0
    while types:
        types &= types - 1
        count += 1
    return count


def doublings(attack: Type, defenders: i64) -> i64:
    """How many times the damage doubles, or halves if negative. Immunity is a separate question."""
    return _count(defenders & attack.strong_against) - _count(defenders & attack.weak_against)
