"""Checks that a view from outside is one that the engine can be set up from."""

from typing import Final

from arena.engine.condition import CONDITIONS
from arena.engine.ops.field import FieldCondition
from arena.engine.ops.sides import SideCondition
from arena.engine.ops.status import Status
from arena.engine.ops.volatiles import Volatile
from arena.engine.records import SPECIES, TERA_TYPES, TYPE_CHART, to_id
from arena.engine.stats import MAX_STAGE, STAT_NAMES
from arena.engine.teams.names import ABILITY, ITEM, POKEMON
from arena.referee.names import find, find_condition, find_format, find_move, find_played
from arena.referee.questions import QuestionError
from arena_protocol.views import ConditionView, PokemonView, View

_MOST_CONDITIONS: Final = 40
_LARGEST_STAT: Final = 999


def check_view(view: View) -> None:
    rules = find_format(view.format)
    _require(0 <= view.turn <= rules.turn_limit, "turn")
    _check_conditions(view.field, FieldCondition, view)
    for side in (view.p1, view.p2):
        _require(0 <= side.active_index < len(side.team) <= side.team_size <= 6, "size of team")
        _check_conditions(side.conditions, SideCondition, view)
        for mon in side.team:
            _check_pokemon(mon)
            _check_conditions(mon.volatiles, Volatile, view)


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise QuestionError(f"The position has an impossible {what}.")


def _check_conditions(conditions: tuple[ConditionView, ...], kind: type, view: View) -> None:
    _require(len({it.id for it in conditions}) == len(conditions) <= _MOST_CONDITIONS, "list of conditions")
    for it in conditions:
        condition = find_condition(it.id)
        _require(condition.id == it.id and isinstance(condition, kind), "condition")
        most = getattr(condition, "most_layers", _LARGEST_STAT)
        _require(0 <= it.since <= view.turn + 1 and 0 <= it.count <= most, f"count or turn for {it.id}")
        _require(not it.move or find_move(it.move).id == it.move, "move id")


def _check_pokemon(mon: PokemonView) -> None:
    _require(find(POKEMON, mon.species) == to_id(mon.species) and to_id(mon.species) in SPECIES, "species")
    _require(all(not it or to_id(it) in SPECIES for it in (mon.transformed, mon.form, mon.disguise)), "form")
    _require(not mon.form or SPECIES[to_id(mon.form)].number == SPECIES[to_id(mon.species)].number, "form")
    _require(mon.tera_type in TERA_TYPES or (mon.tera_type is None and not mon.terastallized), "Tera type")
    _require(not mon.ability or find_played(ABILITY, mon.ability) == mon.ability, "ability id")
    _require(not mon.item or find_played(ITEM, mon.item) == mon.item, "item id")
    _require(not mon.status or isinstance(CONDITIONS.get(mon.status), Status), "status")
    _require(1 <= mon.level <= 100 and mon.gender in ("", "M", "F", "N"), "level or gender")
    _require(len(mon.types) <= 3 and all(name in TYPE_CHART or name == "???" for name in mon.types), "type")
    _require(0 <= mon.hp <= mon.max_hp == (mon.stats.hp if mon.stats else 100), "HP")
    stats = [getattr(mon.stats, name) for name in mon.stats.__struct_fields__] if mon.stats else []
    _require(all(1 <= stat <= _LARGEST_STAT for stat in stats), "stat")
    stages_fit = all(name in STAT_NAMES and abs(stage) <= MAX_STAGE for name, stage in mon.boosts.items())
    _require(stages_fit, f"boost. They are by {', '.join(STAT_NAMES)}")
    _require(len(mon.moves) <= 4, "number of moves")
    for move in mon.moves:
        known = find_move(move.id)
        _require(known.id == move.id, "move id")
        _require(0 <= (move.pp or 0) <= move.max_pp <= known.max_pp, "number of PP")
