"""What a species, move, ability, item, condition, type or nature is, in a few lines of text."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache, partial
from importlib import resources
from math import prod
from typing import Final

from msgspec.structs import replace

from arena.dealing import random_battle
from arena.engine import catalog
from arena.engine.ability import ABILITIES as PLAYED_ABILITIES
from arena.engine.census import census
from arena.engine.formats import FORMATS, Format
from arena.engine.records import ABILITIES, ITEMS, MOVES, NATURES, SPECIES, TYPE_CHART, MoveRecord, learnsets, to_id
from arena.engine.teams.allowed import plain_form, species_pool
from arena.engine.types import TYPELESS
from arena.replay.vocabulary import STATS, STATUSES, ability_name, condition_name, item_name, move_name, stages_text

_LONGEST_NAME: Final = 60
_BASE_STATS: Final = ("HP", "Atk", "Def", "SpA", "SpD", "Spe")
_FLAGS: Final = {
    "contact": "makes contact",
    "sound": "sound",
    "punch": "punch",
    "bite": "bite",
    "bullet": "ball or bomb",
    "pulse": "pulse",
    "slicing": "slicing",
    "wind": "wind",
    "powder": "powder (no effect on Grass types)",
    "bypasssub": "passes Substitute",
    "defrost": "thaws the user",
}


def look_up(name: str, format_id: str = "") -> str:
    """Everything of that name or id: "Psychic" is a move and a type. An unknown name gets the nearest names.

    A species is told of in that format alone, if it is one that is known here.
    """
    name = name[:_LONGEST_NAME]
    key, index = to_id(name.removeprefix("move ")), _index()
    if key in index:
        formats = [FORMATS[format_id]] if format_id in FORMATS else list(FORMATS.values())
        uses = _uses(key, formats) if key in SPECIES else []
        first, *others = (describe() for _, describe in index[key])
        return "\n\n".join([_entry(first, *uses), *others])
    near = dict.fromkeys(index[match][0][0] for match in get_close_matches(key, index, n=3))
    advice = f"Did you mean: {', '.join(near)}?" if near else "Give one name, such as Snorlax, Surf or Leftovers."
    return f"No species, move, ability, item, condition, type or nature is called {name!r}. {advice}"


@cache
def glossary() -> dict[str, dict[str, str]]:
    """What effects do beyond their numbers, by kind ("move", "ability", "item", "condition", "rule") and id."""
    tables = tomllib.loads((resources.files(__package__) / "glossary.toml").read_text(encoding="utf-8"))
    return {kind: {id: text for ids, text in table.items() for id in ids.split()} for kind, table in tables.items()}


@cache
def _index() -> dict[str, list[tuple[str, Callable[[], str]]]]:
    index: dict[str, list[tuple[str, Callable[[], str]]]] = {}

    def enter(describe: Callable[[str], str], id: str, name: str, *aliases: str) -> None:
        for key in {to_id(word) for word in (id, name, *aliases)} - {""}:
            index.setdefault(key, []).append((name, partial(describe, id)))

    for describe, records in ((_species, SPECIES), (_move, MOVES), (_ability, ABILITIES), (_item, ITEMS)):
        for id, record in records.items():
            enter(describe, id, record.name)
    for id in glossary()["condition"]:
        enter(_condition, id, condition_name(id), STATUSES.get(id, ""))
    for id in glossary()["rule"]:
        enter(_rule, id, id.title())
    for id, nature in NATURES.items():
        enter(_nature, id, nature.name)
    for type_name in TYPE_CHART:
        enter(_type, type_name, type_name)
    return index


def _species(id: str) -> str:
    species = SPECIES[id]
    stats = ", ".join(f"{stat} {base}" for stat, base in zip(_BASE_STATS, species.base_stats, strict=True))
    return _entry(
        f"{species.name} (species): {'/'.join(species.types)}, {species.hectograms / 10:g} kg.",
        f"Base stats: {stats}.",
        f"Abilities: {', '.join(map(ability_name, species.abilities))}.",
        f"Takes, by type alone: {_damage_taken(species.types)}.",
        f"Must hold: {' or '.join(map(item_name, species.required_items))}." if species.required_items else "",
    )


def _uses(id: str, formats: list[Format]) -> list[str]:
    """Where a species can be played, and with what."""
    if usual := SPECIES[id].battle_only:
        return [f"A form that {SPECIES[usual].name} takes in battle."]
    id = plain_form(id)
    built = [it for it in formats if not it.generated and id in species_pool(it).values()]
    lines = [_dealt(id, it.id) for it in formats if it.generated and random_battle(it.id).sets_of(id)]
    if built:
        lenient = [it.id for it in built if it.earlier_generations and not it.any_set]
        now, ever = learnsets(False)[id], learnsets(True)[id]
        moves = ever if len(lenient) == len(built) or not now else now
        lines.append(f"Allowed in: {', '.join(it.id for it in built)}. Learns: {_listed(map(move_name, moves))}.")
        if lenient and ever - moves:
            lines.append(f"In {', '.join(lenient)} also: {_listed(map(move_name, ever - moves))}.")
    return lines or [f"Not in {formats[0].id}." if len(formats) == 1 else "No format allows it."]


def _dealt(id: str, format_id: str) -> str:
    sets = random_battle(format_id).sets_of(id)
    return (
        f"Dealt in {format_id} at level {_listed(str(it.level) for it in sets)}."
        f" Its moves there: {_listed(move_name(move) for it in sets for move in it.moves)}."
        f" Abilities: {_listed(ability_name(it.ability) for it in sets)}."
        f" Items: {_listed(item_name(it.item) or 'none' for it in sets)}."
        f" Tera types: {_listed(it.tera_type for it in sets)}."
    )


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(set(names)))


def _move(id: str) -> str:
    move = catalog.MOVES[id].record if id in catalog.MOVES else MOVES[id]
    if id == "revivalblessing":  # Its numbers tell how a teammate comes to be picked, which would mislead.
        move = replace(move, pivots=False, side_condition="")
    if move.absent:
        return f"{move.name} (move): not in Generation 9, so no team can bring it."
    numbers = [
        f"{move.type} {move.category.lower()}",
        "" if move.category == "Status" else f"power {move.power or 'varies'}",
        f"accuracy {move.accuracy}%" if move.accuracy else "no accuracy check",
        f"PP {move.pp}",
        f"priority {move.priority:+}" if move.priority else "",
        *(words for flag, words in _FLAGS.items() if flag in move.flags),
    ]
    head = f"{move.name} (move, id {id}): {', '.join(filter(None, numbers))}."
    conditions = (move.status, move.volatile, move.self_volatile, move.side_condition, move.field_condition)
    # One with the move's own id is found beside it anyway.
    explained = [_condition(other) for other in conditions if other != id and other in glossary()["condition"]]
    return _entry(head, *_move_effects(move), _explanation("move", id), *explained)


def _move_effects(move: MoveRecord) -> list[str]:
    """What its numbers say that it does."""
    aim = "The user" if move.target in ("self", "allies", "adjacentAllyOrSelf") else "The target"
    effects = [
        f"Hits {' to '.join(map(str, move.hits))} times." if move.hits != (1,) else "",
        f"Critical-hit stage +{move.critical_stage}." if move.critical_stage else "",
        _share("The user regains {} of the damage dealt.", move.drain),
        _share("The user takes {} of the damage dealt as recoil.", move.recoil),
        _share("Restores {} of maximum HP.", move.heal),
        _gets(aim, move.boosts, move.status, move.volatile),
        _gets("The user", move.self_boosts, "", move.self_volatile),
        "The user then switches out." if move.pivots else "",
        "Forces the target out for a random teammate." if move.phazes else "",
        "Thaws a frozen target." if move.thaws_target else "",
    ]
    for extra in move.secondaries:
        both = _gets("The target", extra.boosts, extra.status, extra.volatile), _gets("The user", extra.self_boosts)
        effects += [f"{extra.chance}% chance: {effect}" for effect in both if effect]
    if started := move.side_condition or move.field_condition:
        where = "" if move.field_condition else f" on {'the target' if move.target == 'foeSide' else 'the user'}'s side"
        effects.append(f"Starts {condition_name(started)}{where}.")
    return effects


def _share(sentence: str, fraction: tuple[int, int]) -> str:
    return sentence.format(f"{fraction[0] / fraction[1]:.0%}") if fraction[0] else ""


def _gets(who: str, boosts: Mapping[str, int], status: str = "", volatile: str = "") -> str:
    changes = [
        f"gets {stages_text(boosts)}" if boosts else "",
        f"is {STATUSES[status]}" if status else "",
        f"gets the condition {condition_name(volatile)}" if volatile in glossary()["condition"] else "",
    ]
    return f"{who} {' and '.join(filter(None, changes))}." if any(changes) else ""


def _ability(id: str) -> str:
    return f"{ABILITIES[id].name} (ability): {_explanation('ability', id)}"


def _item(id: str) -> str:
    return f"{ITEMS[id].name} (item): {_explanation('item', id)}"


def _condition(id: str) -> str:
    return f"{condition_name(id)} (condition, id {id}): {glossary()['condition'][id]}"


def _rule(id: str) -> str:
    return f"{id.title()} (rule): {glossary()['rule'][id]}"


def _nature(id: str) -> str:
    nature = NATURES[id]
    change = f"x1.1 {STATS[nature.plus]}, x0.9 {STATS[nature.minus]}" if nature.plus else "changes no stat"
    return f"{nature.name} (nature): {change}."


def _explanation(kind: str, id: str) -> str:
    if id in glossary()[kind]:
        effect = PLAYED_ABILITIES.get(id) if kind == "ability" else catalog.ITEMS.get(id)
        return glossary()[kind][id].format(type=getattr(effect, "type", TYPELESS).name)
    entries = (entry for format in FORMATS for entry in census(format))
    entry = next((entry for entry in entries if (entry.kind, entry.id) == (kind, id)), None)
    return "No legal team can bring it." if entry is None or entry.coverage == "missing" else entry.reason


def _type(name: str) -> str:
    return _entry(f"{name} (type).", f"Deals: {_multipliers(TYPE_CHART[name])}.", f"Takes: {_damage_taken([name])}.")


def _damage_taken(types: Iterable[str]) -> str:
    return _multipliers({attack: prod(row.get(type, 1) for type in types) for attack, row in TYPE_CHART.items()})


def _multipliers(by_type: Mapping[str, float]) -> str:
    return "; ".join(
        f"x{times:g} {', '.join(type for type in by_type if by_type[type] == times)}"
        for times in sorted(set(by_type.values()) - {1}, reverse=True)
    )


def _entry(*lines: str) -> str:
    return "\n".join(filter(None, lines))
