"""Pieces of an observation, as the bytes of float32 numbers. Joining cached pieces is what makes observing fast."""

from functools import cache, lru_cache
from operator import attrgetter
from struct import Struct
from typing import Final

from arena.analysis.matchups import type_matchup
from arena.engine.records import MOVES, SPECIES, MoveRecord, SpeciesRecord, to_id
from arena.engine.types import STELLAR, TYPES
from arena_agents.rl import layout
from arena_agents.rl.actions import MOVE_SLOTS
from arena_agents.rl.blocks import Block
from arena_protocol import PokemonView

_TOP_BASE_STAT: Final = 255
_TOP_STAT: Final = 720
_TOP_POWER: Final = 250
_TOP_STRENGTH: Final = 400
_USUAL_POWER: Final = 60  # stands in for a power that varies

_ID: Final = attrgetter("id")
_HEALTH: Final = Struct(f"{len(layout.HEALTH)}f")
_PP: Final = Struct(f"{MOVE_SLOTS}f")
_AIMS: Final = Struct(f"{MOVE_SLOTS * len(layout.FEATURES['aims'])}f")
_MATCHUP: Final = Struct(f"{len(layout.FEATURES['matchups'])}f")
_BODY: Final = Block(layout.BODY)
_COVERAGE: Final = Block(layout.COVERAGE)
_MOVE: Final = Block(layout.FEATURES["moves"])
_GUISE: Final = Block(layout.FULL_FEATURES["more_team"])
_STAGES: Final = Block(layout.STAGES)
NO_STAGES: Final = _STAGES.blank
NO_PP: Final = bytes(_PP.size)
_STATUSES: Final = {status: Block(layout.STATUS).pack({status: 1}) for status in ("", *layout.STATUS)}


class Body:
    """What a species or form, its present types and its level tell. `tera` is the type that it has terastallized to."""

    def __init__(self, species: str, transformed: str, types: tuple[str, ...], level: int, tera: str) -> None:
        record = _species(transformed or species)
        stats = record.base_stats
        _, attack, defense, special_attack, special_defense, speed = stats
        self.types = tuple(name for name in types if name in TYPES)  # Double Shock leaves a type that is none.
        self.tera = tera
        self.bonuses = _bonuses(record.types if tera else types, tera)
        self.attack = {"Physical": attack * level, "Special": special_attack * level}
        self.defense = {"Physical": defense * level, "Special": special_defense * level}
        self.speed = speed * level
        self.taken = _multipliers(self.types)
        self.features = _BODY.pack(
            {"known": 1, "level": level / 100, "transformed": bool(transformed)}
            | dict.fromkeys(types, 1)
            | {name: stat / _TOP_BASE_STAT for name, stat in zip(layout.BASE_STATS, stats, strict=True)}
        )


class Build:
    """A body with its known moves. An attack is a slot, type, category and strength before the target's part."""

    __slots__ = ("attacks", "body", "features", "move_ids", "moves")

    def __init__(self, body: Body, moves: tuple[str, ...]) -> None:
        self.body = body
        self.move_ids = moves
        attacks, coverage = [], 0
        for slot, id in enumerate(moves):
            if attack := _attack(id):
                type, category, power = attack
                if id == "terablast" and body.tera not in ("", STELLAR.name):
                    type, category = body.tera, max(("Special", "Physical"), key=body.attack.__getitem__)
                attacks.append((slot, type, category, power * body.attack[category] * body.bonuses.get(type, 1)))
                coverage |= TYPES[type].bit
        self.attacks = tuple(attacks)
        self.moves = b"".join(map(_move, moves)).ljust(len(_MOVE.blank) * MOVE_SLOTS, b"\0")
        self.features = body.features + _coverage(coverage)


_body: Final = lru_cache(1 << 13)(Body)


@lru_cache(1 << 14)
def _build(species: str, transformed: str, types: tuple[str, ...], level: int, tera: str, *moves: str) -> Build:
    return Build(_body(species, transformed, types, level, tera), moves)


def build_of(mon: PokemonView) -> Build:
    """Equal builds are one object, so that they are quick keys."""
    tera = mon.tera_type or "" if mon.terastallized else ""
    return _build(mon.form or mon.species, mon.transformed, mon.types, mon.level, tera, *map(_ID, mon.moves))


def tera_build(mon: PokemonView, build: Build) -> Build:
    """Its build if it terastallized now, to a type that is known."""
    tera = mon.tera_type or ""
    types = mon.types if tera == STELLAR.name else (tera,)
    return _build(mon.form or mon.species, mon.transformed, types, mon.level, tera, *build.move_ids)


@cache
def guise(tera_type: str | None, terastallized: bool, other_form: bool, disguised: bool) -> bytes:
    flags = {"terastallized": terastallized, "other_form": other_form, "disguised": disguised}
    return _GUISE.pack(flags | {f"tera_{tera_type}": True})


def pokemon(mon: PokemonView, build: Build) -> bytes:
    hp, item, stats = mon.hp, mon.item, mon.stats
    exact = (
        (0, 0, 0, 0, 0, 0)
        if stats is None
        else (
            stats.hp / _TOP_STAT, stats.attack / _TOP_STAT, stats.defense / _TOP_STAT,
            stats.special_attack / _TOP_STAT, stats.special_defense / _TOP_STAT, stats.speed / _TOP_STAT,
        )
    )  # fmt: skip
    health = _HEALTH.pack(hp / mon.max_hp, not hp, item is not None, bool(item), mon.ability is not None, *exact)
    return build.features + _STATUSES[mon.status] + health


def pp(mon: PokemonView) -> bytes:
    left = [0.0] * MOVE_SLOTS
    for slot, move in enumerate(mon.moves):
        left[slot] = (move.pp or 0) / move.max_pp
    return _PP.pack(*left)


def stages(boosts: dict[str, int]) -> bytes:
    return _stages(*boosts.items())


@lru_cache(1 << 12)
def _stages(*boosts: tuple[str, int]) -> bytes:
    return _STAGES.pack({stat: stage / 6 for stat, stage in boosts})


@lru_cache(1 << 12)
def aims(build: Build, target: Body) -> bytes:
    values = [0.0] * (2 * MOVE_SLOTS)
    for slot, type, category, force in build.attacks:
        multiplier = target.taken[type]
        strength = force * multiplier / target.defense[category]
        values[2 * slot] = multiplier / 4
        values[2 * slot + 1] = strength if strength < 1 else 1
    return _AIMS.pack(*values)


@lru_cache(1 << 12)
def matchup(build: Build, target: Body) -> bytes:
    user, best, exposure = build.body, 0.0, 0.0
    for _, type, category, force in build.attacks:
        if (strength := force * target.taken[type] / target.defense[category]) > best:
            best = strength
    for type in target.types:
        if user.taken[type] > exposure:
            exposure = user.taken[type]
    return _MATCHUP.pack(best if best < 1 else 1, exposure / 4, user.speed > target.speed)


@cache
def _species(name: str) -> SpeciesRecord:
    return SPECIES[to_id(name)]


@cache
def _bonuses(types: tuple[str, ...], tera: str) -> dict[str, float]:
    """The same-type bonus, by an attack's type. Stellar's, which comes once for each type, is left out."""
    return dict.fromkeys(types, 1.5) | {tera: 2 if tera in types else 1.5}


@cache
def _multipliers(types: tuple[str, ...]) -> dict[str, float]:
    return {attack: type_matchup(attack, types) for attack in TYPES}


def _hits(move: MoveRecord) -> float:
    return (move.hits[0] + move.hits[-1]) / 2


def _accuracy(move: MoveRecord) -> float:
    return move.accuracy / 100 or 1


@cache
def _attack(id: str) -> tuple[str, str, float] | None:
    """Its type, category and mean power."""
    move = MOVES[id]
    power = (move.power or _USUAL_POWER) * _hits(move) * _accuracy(move) / _TOP_STRENGTH
    return None if move.category == "Status" else (move.type, move.category, power)


@cache
def _coverage(types: int) -> bytes:
    return _COVERAGE.pack({f"attacks_{name}": bool(types & type.bit) for name, type in TYPES.items()})


@cache
def _move(id: str) -> bytes:
    move = MOVES[id]
    own, foes = (move.boosts, {}) if move.target == "self" else (move.self_boosts, move.boosts)
    return _MOVE.pack(
        {
            "known": 1,
            move.type: 1,
            move.category: 1,
            "power": min(move.power / _TOP_POWER, 1),
            "accuracy": _accuracy(move),
            "priority": move.priority / 7,
            "hits": _hits(move) / 10,
            "heals": "heal" in move.flags and move.category == "Status",
            "drains": move.drain[0] > 0,
            "recoils": move.recoil[0] > 0,
            "raises_own": any(stage > 0 for stage in own.values()),
            "lowers_own": any(stage < 0 for stage in own.values()),
            "lowers_foes": any(stage < 0 for stage in foes.values()),
            "inflicts": 1 if move.status else max([it.chance / 100 for it in move.secondaries if it.status], default=0),
            "sets_side": bool(move.side_condition),
            "sets_field": bool(move.field_condition),
            "pivots": move.pivots,
            "phazes": move.phazes,
        }
    )
