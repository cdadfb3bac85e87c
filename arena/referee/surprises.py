"""Doubts about what a Pokémon will prove to be: one that terastallizes, or a teammate in disguise."""

from functools import partial

from msgspec.structs import replace

from arena.analysis.guesses import NEUTRAL, guess_build
from arena.dealing import random_battle
from arena.engine import marks
from arena.engine.ability import ABILITIES
from arena.engine.body import Body, Build
from arena.engine.formats import Format
from arena.engine.item import NO_ITEM
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES, TERA_TYPES, to_id
from arena.engine.state import State
from arena.engine.teams.allowed import species_pool
from arena.engine.tera import may_tera, terastallize
from arena.referee.board import Board, Change, Doubt
from arena_protocol.views import SideView


def can_terastallize(state: State, side: int) -> bool:
    return state.can_tera(state.active(side)) and may_tera(state.active(side))


def unused_tera(board: Board, side: int) -> Doubt:
    """It comes before any move, so no attacker can count on the types that it sees."""
    types = tera_types(board, side) if can_terastallize(board.state, side) else []
    return Doubt(side, "Terastallization", [(f"Tera {it}", partial(_become, tera_type=it)) for it in types])


def tera_types(board: Board, side: int) -> list[str]:
    """Those that the position allows."""
    build = board.state.active(side).build
    is_open = side in board.open_tera_types and not build.species.tera_type
    return list(TERA_TYPES) if is_open else [build.tera_type.name]


def _become(state: State, mon: Pokemon, tera_type: str) -> None:
    old = mon.build
    sheet = replace(old.sheet, tera_type=tera_type)
    mon.build = Build(sheet, old.level, old.stats, old.ability, old.item, old.body.moves, to_id(old.form))
    terastallize(state, mon)


def usual_level(species: str, rules: Format) -> int:
    """Where teams are generated, each species has its own."""
    dealt = random_battle(rules.id).sets_of(species) if rules.generated else {}
    return next(iter(dealt)).level if dealt else rules.level


def disguise(side: int, seen: SideView, rules: Format) -> Doubt:
    """What is known of the one that it seems to be, such as its item, need not hold for the one that it is."""
    suspects = {
        to_id(mon.species): mon.level
        for mon in seen.team
        if mon is not seen.active and mon.hp and _may_pose(to_id(mon.species), mon.ability, rules)
    }
    if len(seen.team) < seen.team_size:
        shown = {SPECIES[to_id(mon.species)].number for mon in seen.team if rules.species_clause}
        for id in species_pool(rules).values():
            if "illusion" in SPECIES[id].abilities and _may_pose(id, None, rules) and SPECIES[id].number not in shown:
                suspects[id] = usual_level(id, rules)
    options: list[tuple[str, Change]] = [
        (f"{SPECIES[id].name} in disguise", partial(_unmask, species=id, level=level, keeps_item=keeps_item))
        for id, level in suspects.items()
        for keeps_item in (True, False)
    ]
    return Doubt(side, "identity", options)


def _may_pose(species: str, ability: str | None, rules: Format) -> bool:
    could_have = rules.any_set or "illusion" in SPECIES[species].abilities
    return could_have and ability in (None, "illusion") and "illusion" not in rules.banned_abilities


def _unmask(state: State, mon: Pokemon, species: str, level: int, keeps_item: bool) -> None:
    old, body = mon.build, mon.body
    moves, tera_type = tuple(move.id for move in old.body.moves), old.tera_type.name
    build = guess_build(species, level, old.gender, moves, "illusion", old.item.id, None, NEUTRAL, "", tera_type)
    mon.hp = mon.hp and max(mon.hp * build.max_hp // mon.max_hp, 1)
    mon.build, mon.max_hp, mon.ability = build, build.max_hp, ABILITIES["illusion"]
    mon.body = Body(species, build.body.type_names, build.body.stats, body.moves, body.copied)
    mon.item = mon.item if keeps_item else NO_ITEM


def have_terastallized(state: State, mon: Pokemon) -> None:
    """On some earlier turn: it has the form that comes with that, and nothing else has changed."""
    stages, field = mon.stages, state.field
    terastallize(state, mon)
    mon.stages, state.field = stages, field
    mon.marks &= ~marks.THIS_TURN
    state.refresh()
