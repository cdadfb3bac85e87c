"""The damage formula."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks, marks, traits
from arena.engine.dice import CRITICAL, DAMAGE
from arena.engine.hit import Hit
from arena.engine.modifiers import DOUBLE, FIFTH_MORE, HALF_MORE, UNCHANGED, Modifier, at_least_one, chain, modify
from arena.engine.move import NOT_FIXED
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import at_stage
from arena.engine.types import FLYING, GHOST, GROUND, STELLAR, TYPELESS
from arena_protocol.events import CriticalHit, Effectiveness

ROLLS: Final = 16
_LEAST_TERA_POWER: Final = 60
_EFFECTIVENESS: Final = Effectiveness  # Compiled code need not look a constant up.
_EVER_STELLAR: Final = "terapagosstellar"


def base_damage(level: i64, power: i64, attack: i64, defense: i64) -> i64:
    return (2 * level // 5 + 2) * power * attack // at_least_one(defense) // 50 + 2


def vary(state: State, mon: Pokemon, damage: i64) -> i64:
    return damage * (100 - state.below(mon, DAMAGE, ROLLS)) // 100


def is_type_immune(hit: Hit) -> bool:
    target = hit.target
    types = i64(0) if target.has(traits.NO_TYPE_IMMUNITY) else target.types
    if hit.type is GROUND:
        return not target.has(traits.PULLED_DOWN) and (types & FLYING.bit != 0 or target.has(traits.AIRBORNE))
    if hit.ignores_ghost_immunity:
        types &= ~GHOST.bit
    return types & hit.type.useless_against != 0


def roll_damage(hit: Hit) -> i64:
    """The damage of the present hit. Announces its effectiveness and a critical hit, and may use up a berry."""
    state, user, target = hit.state, hit.user, hit.target
    fixed = hit.move.fixed_damage(hit)
    if fixed != NOT_FIXED:
        return fixed
    hit.power = hit.move.base_power(hit)
    hit.critical = _rolls_critical(hit)
    hit.effectiveness = effectiveness(hit)
    damage = base_damage(user.build.level, _power(hit), _attack(hit), _defense(hit))
    damage = modify(damage, state.weather.weather_modifier(hit))
    if hit.critical:
        damage = damage * 3 >> 1
    damage = vary(state, user, damage)
    if user.marked(marks.TERASTALLIZED):
        damage = modify(damage, _tera_bonus(hit))
    elif user.has_type(hit.type):
        damage = modify(damage, hit.same_type_bonus)
    if hit.effectiveness:
        damage = damage << hit.effectiveness if hit.effectiveness > 0 else damage >> -hit.effectiveness
        state.log(_EFFECTIVENESS(target.seat, target.name, hit.effectiveness > 0))
    if hit.critical:
        state.log(CriticalHit(target.seat, target.name))
    damage = modify(damage, user.status.status_modifier(hit))
    return at_least_one(modify(damage, _final_modifier(hit)))


def effectiveness(hit: Hit) -> i64:
    target = hit.target
    if hit.type is GROUND and target.has(traits.WEIGHED_DOWN) and target.has_type(FLYING):
        return 0
    if hit.type is STELLAR:
        doublings: i64 = 1 if target.marked(marks.TERASTALLIZED) else 0
    else:
        doublings = hit.move.effectiveness(hit)
    for effect in hit.state.effects(target, hooks.EFFECTIVENESS_TAKEN):
        doublings = effect.effectiveness_taken(hit, doublings)
    return doublings


def _has_tera_boost(hit: Hit) -> bool:
    user = hit.user
    if user.has_tera_type():
        return user.has_type(hit.type)
    return not user.marked(marks.STELLAR_SPENT * hit.type.bit)


def _tera_bonus(hit: Hit) -> Modifier:
    """The same-type bonus of a terastallized user, whose old types still count."""
    user = hit.user
    was_own = user.body.types & hit.type.bit != 0
    if hit.type is TYPELESS or not (hit.stellar or _has_tera_boost(hit)):
        return HALF_MORE if was_own else UNCHANGED
    if user.has_tera_type():
        return hit.same_type_bonus if not was_own else DOUBLE if hit.same_type_bonus == HALF_MORE else 9216
    hit.stellar = True
    if user.body.species != _EVER_STELLAR:
        user.marks |= marks.STELLAR_SPENT * hit.type.bit
    return DOUBLE if was_own else FIFTH_MORE


def _rolls_critical(hit: Hit) -> bool:
    stage = hit.critical_stage
    odds: i64 = 24 if stage == 0 else 8 if stage == 1 else 2 if stage == 2 else 1
    return hit.state.chance(hit.user, CRITICAL, 1, odds) and not hit.target.has(traits.NO_CRITICAL_HITS)


def _power(hit: Hit) -> i64:
    modifier = hit.power_bonus
    for effect in hit.state.effects(hit.user, hooks.POWER_MODIFIER):
        modifier = chain(modifier, effect.power_modifier(hit))
    for effect in hit.state.effects(hit.target, hooks.FOE_POWER_MODIFIER):
        modifier = chain(modifier, effect.foe_power_modifier(hit))
    move = hit.move
    power = at_least_one(modify(hit.power, chain(modifier, move.power_modifier(hit))))
    is_weak = power < _LEAST_TERA_POWER and move.takes_tera_floor
    if is_weak and hit.user.marked(marks.TERASTALLIZED) and _has_tera_boost(hit):
        return _LEAST_TERA_POWER
    return power


def _attack(hit: Hit) -> i64:
    owner = hit.target if hit.uses_target_attack else hit.user
    stage = owner.stage(hit.attack_stat)
    if (hit.critical and stage < 0) or hit.target.projects(traits.IGNORES_STAGES):
        stage = 0
    attack = at_stage(owner.raw_stat(hit.attack_stat), stage)
    for effect in hit.state.effects(hit.user, hooks.RAW_ATTACK):
        attack = effect.raw_attack(hit, attack)
    modifier = hit.attack_bonus
    for effect in hit.state.effects(hit.user, hooks.ATTACK_MODIFIER):
        modifier = chain(modifier, effect.attack_modifier(hit))
    for effect in hit.state.effects(hit.target, hooks.FOE_ATTACK_MODIFIER):
        modifier = chain(modifier, effect.foe_attack_modifier(hit))
    return modify(attack, modifier)


def _defense(hit: Hit) -> i64:
    stage = hit.target.stage(hit.defense_stat)
    if (hit.critical and stage > 0) or hit.ignores_defense_stages or hit.user.projects(traits.IGNORES_STAGES):
        stage = 0
    defense = at_stage(hit.target.raw_stat(hit.defense_stat), stage)
    for effect in hit.state.effects(hit.target, hooks.RAW_DEFENSE):
        defense = effect.raw_defense(hit, defense)
    modifier: Modifier = UNCHANGED
    for effect in hit.state.effects(hit.target, hooks.DEFENSE_MODIFIER):
        modifier = chain(modifier, effect.defense_modifier(hit))
    for effect in hit.state.effects(hit.user, hooks.FOE_DEFENSE_MODIFIER):
        modifier = chain(modifier, effect.foe_defense_modifier(hit))
    return modify(defense, modifier)


def _final_modifier(hit: Hit) -> Modifier:
    modifier: Modifier = UNCHANGED
    for effect in hit.state.effects(hit.user, hooks.DAMAGE_MODIFIER):
        modifier = chain(modifier, effect.damage_modifier(hit))
    for effect in hit.state.effects(hit.target, hooks.FOE_DAMAGE_MODIFIER):
        modifier = chain(modifier, effect.foe_damage_modifier(hit))
    return modifier
