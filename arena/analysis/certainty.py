"""How sure a seat can be that a dead choice is wasted. It errs towards doubt: a false charge costs more than a miss.

The engine plays the choice after each thing that the foe could do first, with each ability that it could have and its
stats at both extremes. An unknown item may let the foe move first, add to what its move does, or spare it the hazards.
It is not taken to be one that strips its holder of an immunity, as Ring Target and Iron Ball do. The foe may
also terastallize, or be another Pokémon in disguise.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from mypy_extensions import i64

from arena.analysis.dead import REASONS, dead_kind, does_nothing
from arena.analysis.guesses import HIGHEST, LOWEST, NEUTRAL, guess_build, learnable_moves, possible_abilities
from arena.analysis.reconstruct import own_side, reconstruct
from arena.analysis.shapes import is_hidden_form
from arena.analysis.surprises import could_be_anything, surprises
from arena.analysis.trials import LUCKY, UNLUCKY, aim, before_moving, chosen_move, goes_first, try_move
from arena.engine import hooks, marks, shown
from arena.engine.ability import ABILITIES
from arena.engine.applied import Applied, Conditions
from arena.engine.body import Body, Build
from arena.engine.catalog import ITEMS, STRUGGLE
from arena.engine.cause import UNDECIDED
from arena.engine.formats import Format
from arena.engine.move import STATUS, Move
from arena.engine.moving import forced_move
from arena.engine.ops.volatiles import discard
from arena.engine.order import priority
from arena.engine.pokemon import Pokemon, fresh_pokemon
from arena.engine.reach import get_through
from arena.engine.records import SPECIES
from arena.engine.state import State
from arena.engine.switching import run_entries, switch
from arena.engine.teams.allowed import species_pool
from arena_protocol.views import View

CERTAIN: Final = "certain"  # it does nothing whatever the foe does
UNLESS_SWITCH: Final = "unless_switch"  # only a switch could give it a point, so it may be a prediction
DOUBTFUL: Final = "doubtful"  # a move of the foe's, or something hidden, could give it a point

# Items that add to what their holder's own move does: a cure after Rest, a stage, lost HP, or a charge skipped.
_RIDERS: Final = [ITEMS[id] for id in ("chestoberry", "salacberry", "throatspray", "lifeorb", "powerherb")]
_BOOTS: Final = ITEMS["heavydutyboots"]
_AMPLE_HP: Final = 100_000


class Dead(NamedTuple):
    kind: str
    certainty: str
    reason: str


def dead_choice(view: View, choice: str) -> Dead | None:
    """Why the choice does nothing in the position in view, and how sure that is; `None` if it is live.

    Only a choice that is not `DOUBTFUL` is a provable mistake. Raises `ValueError` for a move that you do not have.
    With `tera` a choice is at most doubtful, since Terastallization is a point in itself.
    """
    side, seen = own_side(view), reconstruct(view)
    state = before_moving(seen, side, choice)
    move = chosen_move(state, side, choice)
    kind = "" if move is None else dead_kind(state, side, move)
    if move is None or not kind:
        return None
    if (
        state is not seen
        or could_be_anything(state, 1 - side)
        or any(not does_nothing(variant, side, move) for variant in surprises(state, 1 - side))
        or any(_may_work(variant, side, move) for variant in _extremes(view, side))
    ):
        return Dead(kind, DOUBTFUL, REASONS[kind])
    may_help = any(_switch_may_help(reconstruct(view, it), side, move, it == HIGHEST) for it in (LOWEST, HIGHEST))
    return Dead(kind, UNLESS_SWITCH if may_help else CERTAIN, REASONS[kind])


def _extremes(view: View, side: i64) -> list[State]:
    states: list[State] = []
    for spread in (LOWEST, HIGHEST):
        state = reconstruct(view, spread)
        _wear_down(state.p1)
        _wear_down(state.p2)
        for ability in _abilities(state.active(1 - side)):
            variant = state.copy()
            variant.active(1 - side).ability = ABILITIES[ability]
            variant.refresh()
            states.append(variant)
    return states


def _wear_down(mon: Pokemon) -> None:
    """Puts each hidden count, such as a Substitute's HP, at its last point."""
    entries = mon.volatiles.entries
    mon.volatiles = Conditions([it.with_count(1) if _has_hidden_count(it) else it for it in entries])


def _has_hidden_count(entry: Applied) -> bool:
    return entry.count > 0 and not entry.condition.shows_count


def _abilities(mon: Pokemon) -> list[str]:
    is_known = mon.shown & shown.ABILITY or mon.is_transformed()
    return [mon.ability.id] if is_known else possible_abilities(mon.body.species)


def _may_work(state: State, side: i64, move: Move) -> bool:
    trial = try_move(state, side, move, LUCKY)
    user, foe = trial.active(side), state.active(1 - side)
    # Fainting to no purpose still lets a teammate in for free, and a Mirror Herb copies what an absorber gains.
    if not user.hp or user.stages != state.active(side).stages or not does_nothing(state, side, move):
        return True
    for foe_move in _possible_moves(state, foe):
        if _may_precede(state, foe, foe_move, move):
            ready = _ready_for(state, foe, foe_move)
            if _opens_a_chance(ready, side, move, foe_move):
                return True
            # Of the moves that it has yet to show, only Rest does with an item what no other does without.
            if not foe.shown & shown.ITEM and (foe.body.slot_of(foe_move) >= 0 or foe_move.id == "rest"):
                for item in _RIDERS:
                    ready.active(foe.side).item = item
                    if _opens_a_chance(ready, side, move, foe_move):
                        return True
    return False


def _opens_a_chance(state: State, side: i64, move: Move, foe_move: Move) -> bool:
    for luck in (LUCKY, UNLUCKY):
        after = try_move(state, 1 - side, foe_move, luck)
        if not after.active(side).hp:
            # A weaker blow would have had the same side effects, and left the user standing.
            spared = state.copy()
            spared.active(side).hp = _AMPLE_HP
            after = try_move(spared, 1 - side, foe_move, luck)
            after.active(side).hp = min(after.active(side).hp, 1)
        if after.active(1 - side).marked(marks.DRAGGED) or _has_a_point(after, side, move):
            return True
    return False


def _has_a_point(state: State, side: i64, move: Move) -> bool:
    user = state.active(side)
    if not user.hp or user.marked(marks.DRAGGED):
        return False
    if not does_nothing(state, side, move):
        return True
    if move.category == STATUS or not state.foe(user).hp:
        return False
    # An attack that gets through may have failed only on a guess about the past, as Fake Out can.
    trial = state.copy()
    return get_through(aim(trial, trial.active(side), move)) == UNDECIDED


def _possible_moves(state: State, foe: Pokemon) -> list[Move]:
    forced = forced_move(state, foe)
    if forced is not None:
        return [forced]
    known = foe.body.moves
    return [STRUGGLE, *known] if len(known) == 4 else [STRUGGLE, *known, *learnable_moves(foe.body.species)]


def _may_precede(state: State, foe: Pokemon, foe_move: Move, move: Move) -> bool:
    if not foe.shown & shown.ITEM:
        return priority(state, foe, foe_move) >= priority(state, state.foe(foe), move)
    return goes_first(state, foe.side, foe_move, move, LUCKY) or goes_first(state, foe.side, foe_move, move, UNLUCKY)


def _ready_for(state: State, mon: Pokemon, move: Move) -> State:
    """It knows the move, and has shaken off what counts its tries at moving, as confusion does."""
    ready = state.copy()
    mon, body = ready.active(mon.side), mon.body
    for entry in mon.volatiles.entries:
        if entry.condition.hooks & hooks.BEFORE_MOVE and _has_hidden_count(entry):
            discard(ready, mon, entry.condition)
    if body.slot_of(move) < 0 and len(body.moves) < 4:
        mon.body = Body(body.species, body.type_names, body.stats, [*body.moves, move], body.copied)
        mon.set_pp(len(body.moves), 1)
    return ready


def _switch_may_help(state: State, side: i64, move: Move, at_best: bool) -> bool:
    """A trapped foe counts too: it may have a Shed Shell or a pivot move.

    `at_best`, the one that enters has healed on the bench and steps over hazards, where it could.
    """
    foe = state.active(1 - side)
    bench = [mon for mon in state.side_of(foe).bench if mon.hp]
    for mon in bench:
        if mon.appeared and any(_entry_helps(state, side, move, mon, it, at_best) for it in _abilities(mon)):
            return True
    rules = state.setup.format
    for mon in bench:
        if not mon.appeared:
            return _any_entry_helps(state, side, move, mon, _newcomers(rules, ""), at_best)
        # Preview does not tell some forms apart, and a view does not say who has entered since.
        is_unproved = rules.preview and mon.hp == mon.max_hp and not mon.shown
        if is_unproved and _any_entry_helps(state, side, move, mon, _newcomers(rules, mon.body.species), at_best):
            return True
    return rules.any_set and len(bench) > 0


def _any_entry_helps(state: State, side: i64, move: Move, place: Pokemon, builds: list[Build], at_best: bool) -> bool:
    return any(
        _entry_helps(state, side, move, fresh_pokemon(build, place.side, place.slot), build.ability.id, at_best)
        for build in builds
    )


def _entry_helps(state: State, side: i64, move: Move, newcomer: Pokemon, ability: str, at_best: bool) -> bool:
    trial = state.copy()
    trial.luck = LUCKY
    foe, entering = trial.active(1 - side), newcomer.copy()
    entering.ability = ABILITIES[ability]
    if at_best and ability == "regenerator":
        entering.hp = entering.max_hp
    if at_best and not entering.shown & shown.ITEM:
        entering.item = _BOOTS
    old = trial.side_of(foe)
    trial.set_side(foe, old.with_bench([entering if mon.slot == entering.slot else mon for mon in old.bench]))
    switch(trial, foe, entering.slot, False)
    run_entries(trial)
    return _has_a_point(trial, side, move)


@lru_cache(maxsize=1024)
def _newcomers(rules: Format, previewed: str) -> list[Build]:
    """Enough of the format's species to show each typing, ability and gender; or of those that preview shows so."""
    covered: set[object] = set()
    builds: list[Build] = []
    for id in species_pool(rules).values():
        species = SPECIES[id]
        if not previewed or (species.base == previewed and is_hidden_form(id)):
            for ability in possible_abilities(id):
                if not covered >= {species.types, ability}:
                    covered |= {species.types, ability}
                    builds.append(guess_build(id, rules.level, "MF"[len(builds) % 2], (), ability, "", None, NEUTRAL))
    return builds
