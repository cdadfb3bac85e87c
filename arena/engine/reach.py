"""Whether a move gets to its target: reach, shields, immunities and accuracy."""

from mypy_extensions import i64

from arena.engine import hooks, traits
from arena.engine.cause import FAILED, UNDECIDED, Outcome
from arena.engine.damage import is_type_immune
from arena.engine.dice import TO_HIT
from arena.engine.hit import Hit
from arena.engine.modifiers import UNCHANGED, Modifier, chain, modify
from arena.engine.ops.announce import unaffected
from arena.engine.stats import ACCURACY, EVASION, clamp_stage
from arena.engine.types import DARK, FLYING, GRASS, GROUND
from arena_protocol.events import Missed


def get_through(hit: Hit) -> Outcome:
    """All that stops a move for certain. `UNDECIDED` if nothing does."""
    state, target, move = hit.state, hit.target, hit.move
    for effect in state.effects(target, hooks.MODIFY_FOE_HIT):
        effect.modify_foe_hit(hit)
    if target.has(traits.OUT_OF_REACH) and is_out_of_reach(hit):
        state.log(Missed(target.seat, target.name))
        return FAILED
    for effect in state.effects(target, hooks.GUARDS):
        outcome = effect.guards(hit)
        if outcome != UNDECIDED:
            return outcome
    if move.checks_type and is_type_immune(hit):
        floats = hit.type is GROUND and not target.has_type(FLYING) and not target.has(traits.NO_ABILITY)
        if floats and target.ability.traits & traits.AIRBORNE:
            unaffected(state, target, target.ability)
        else:
            unaffected(state, target, move)
        return FAILED
    if (move.powder and target.has_type(GRASS)) or not move.affects(hit) or (hit.mischievous and target.has_type(DARK)):
        unaffected(state, target, move)
        return FAILED
    return UNDECIDED


def is_out_of_reach(hit: Hit) -> bool:
    return not _is_sure(hit) and any(effect.evades(hit) for effect in hit.state.effects(hit.target, hooks.EVADES))


def _is_sure(hit: Hit) -> bool:
    return hit.cannot_miss or hit.user.projects(traits.SURE_HITS) or hit.target.projects(traits.SURE_HITS)


def hit_chance(hit: Hit) -> i64:
    """In percent, and possibly over 100."""
    if not hit.accuracy or _is_sure(hit):
        return 100
    if hit.plain_accuracy:
        return hit.accuracy
    state, user, target = hit.state, hit.user, hit.target
    modifier: Modifier = UNCHANGED
    for effect in state.effects(target, hooks.FOE_ACCURACY_MODIFIER):
        modifier = chain(modifier, effect.foe_accuracy_modifier(hit))
    for effect in state.effects(user, hooks.ACCURACY_MODIFIER):
        modifier = chain(modifier, effect.accuracy_modifier(hit))
    accuracy = modify(hit.accuracy, modifier)
    stage = i64(0) if target.projects(traits.IGNORES_STAGES) else user.stage(ACCURACY)
    if not hit.ignores_evasion and not user.projects(traits.IGNORES_STAGES):
        stage = clamp_stage(stage - target.stage(EVASION))
    if stage:
        accuracy = accuracy * (3 + stage) // 3 if stage > 0 else accuracy * 3 // (3 - stage)
    for effect in state.effects(user, hooks.FINAL_ACCURACY):
        accuracy = effect.final_accuracy(hit, accuracy)
    return accuracy


def rolls_a_hit(hit: Hit) -> bool:
    chance = hit_chance(hit)
    for effect in hit.state.effects(hit.user, hooks.ON_ACCURACY_CHECK):
        effect.on_accuracy_check(hit)
    return chance >= 100 or hit.state.chance(hit.user, TO_HIT, chance, 100)
