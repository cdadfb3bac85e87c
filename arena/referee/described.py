"""The view that a short description amounts to."""

from typing import Final, cast

from arena.engine.body import compute_stats
from arena.engine.catalog import MOVES
from arena.engine.condition import Condition
from arena.engine.formats import Format
from arena.engine.move import Move
from arena.engine.ops.field import FieldCondition
from arena.engine.ops.sides import SideCondition
from arena.engine.ops.status import Status
from arena.engine.ops.volatiles import Volatile
from arena.engine.records import SPECIES
from arena.engine.sheet import PokemonSet, Spread
from arena.engine.teams.names import ABILITY, ITEM, NATURE, POKEMON, TERA_TYPE
from arena.engine.teams.problems import quote
from arena.referee.names import find, find_condition, find_format, find_move, find_played
from arena.referee.questions import Described, Fighter, QuestionError
from arena.referee.surprises import usual_level
from arena_protocol.views import ConditionView, MoveView, PokemonView, SideView, View

_STATS: Final = ("hp", "atk", "def", "spa", "spd", "spe")
_TURN: Final = 2
_NAMING_A_MOVE: Final = ("encore", "disable", "choicelock", "twoturnmove", "lockedmove")
_FILLER: Final = MOVES["tackle"]  # The rules count on a Pokémon having a move.


def view_of(described: Described, fighters: list[Fighter]) -> View:
    rules = find_format(described.format)
    field = [_condition(text) for text in described.field]
    for condition, _ in field:
        _check_kind(condition, FieldCondition, "a weather, terrain or room")
    groups = [condition.group for condition, _ in field if condition.group]
    if len(groups) != len(set(groups)):
        raise QuestionError("A field has one weather and one terrain at most.")
    p1, p2 = (_side(fighter, rules) for fighter in fighters)
    return View(rules.id, None, _TURN, None, "", "", tuple(seen for _, seen in field), p1, p2)


def _check_kind(condition: Condition, kinds: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(condition, kinds):
        raise QuestionError(f"{quote(condition.id)} is not {wanted}.")


def _condition(text: str) -> tuple[Condition, ConditionView]:
    name, _, detail = (part.strip() for part in text.partition(":"))
    condition = find_condition(name)
    count = int(detail) if detail.isdecimal() else int(condition.shows_count)
    move = find_move(detail).id if detail and not detail.isdecimal() else ""
    if condition.id in _NAMING_A_MOVE and not move:
        raise QuestionError(f'Say which move it holds, as in "{condition.id}:surf".')
    return condition, ConditionView(condition.id, _TURN, count, move)


def _side(fighter: Fighter, rules: Format) -> SideView:
    conditions = [_condition(text) for text in fighter.conditions]
    for condition, _ in conditions:
        _check_kind(condition, (Volatile, SideCondition), "a condition of a Pokémon or its side")
    volatiles = tuple(seen for condition, seen in conditions if isinstance(condition, Volatile))
    team = [_pokemon(fighter, rules, volatiles)]
    if fighter.teammate_asleep:
        team.append(_pokemon(Fighter(species="Mew", status="slp"), rules, ()))
    around = tuple(seen for _, seen in conditions if seen not in volatiles)
    can_tera = rules.tera and not (fighter.terastallized or fighter.tera_spent)
    return SideView(max(1 + fighter.bench, len(team)), 0, tuple(team), around, can_tera)


def _pokemon(fighter: Fighter, rules: Format, volatiles: tuple[ConditionView, ...]) -> PokemonView:
    id = find(POKEMON, fighter.species)
    evs = fighter.evs or {}
    if not set(evs) <= set(_STATS):
        raise QuestionError(f"EVs are by {', '.join(_STATS)}.")
    spread = cast(Spread, tuple(evs.get(stat, 0) for stat in _STATS))
    level = fighter.level or usual_level(id, rules)
    stats = compute_stats(PokemonSet(id, "", (), "", find(NATURE, fighter.nature or "serious"), spread), level)
    status = find_condition(fighter.status) if fighter.status else None
    if status is not None:
        _check_kind(status, Status, "a status")
    left = {find_move(name): pp for name, pp in fighter.pp.items()}
    held = [MOVES[seen.move] for seen in volatiles if seen.move]
    moves = dict.fromkeys([*map(find_move, fighter.moves)] or [*left, *held] or [_FILLER])
    if not set(left) <= set(moves):
        raise QuestionError("`pp` names a move that is not in `moves`.")
    ability, item = fighter.ability, fighter.item
    species = SPECIES[id]
    return PokemonView(
        species.name, 1, "", level, species.gender, species.types,
        max(round(stats.hp * fighter.hp / 100), 1), stats.hp, status.id if status else "",
        find_played(ABILITY, ability) if ability else None,
        "" if item is not None and item.strip().lower() in ("", "none") else item and find_played(ITEM, item),
        tuple(_move(move, left.get(move, move.max_pp)) for move in moves), stats, fighter.boosts, volatiles, "",
        tera_type=_tera_type(fighter, id, rules),
    )  # fmt: skip


def _tera_type(fighter: Fighter, species: str, rules: Format) -> str | None:
    required = SPECIES[species].tera_type
    given = TERA_TYPE.records[find(TERA_TYPE, fighter.tera_type)].name if fighter.tera_type else required
    if fighter.terastallized and not rules.tera:
        raise QuestionError(f"{rules.id} has no Terastallization. Name a format that does, such as gen9ou.")
    if fighter.terastallized and not given:
        raise QuestionError("Say to which `tera_type` it has terastallized.")
    if required not in ("", given):
        raise QuestionError(f"The Tera type of {SPECIES[species].name} is always {required}.")
    return given if given and rules.tera else None


def _move(move: Move, pp: int) -> MoveView:
    return MoveView(move.id, "", "", 0, 0, pp, move.max_pp)
