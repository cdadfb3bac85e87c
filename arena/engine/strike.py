"""A launched move against its target: each hit, and all that comes with it."""

from mypy_extensions import i64

from arena.engine import hooks, marks, traits
from arena.engine.cause import DRAIN, FAILED, RECOIL, UNDECIDED, WORKED, Outcome
from arena.engine.checkpoints import announce_faints, update
from arena.engine.condition import NO_CONDITION
from arena.engine.damage import roll_damage
from arena.engine.dice import MOVE_LUCK, SECONDARY
from arena.engine.hit import Hit
from arena.engine.modifiers import rounded
from arena.engine.move import FOE, FOE_SIDE, PHYSICAL, SELF, STATUS, Secondary
from arena.engine.ops.announce import activate, failed
from arena.engine.ops.field import add_field_condition
from arena.engine.ops.hp import drain, heal, hurt, take_blow
from arena.engine.ops.sides import add_side_condition
from arena.engine.ops.stages import boost
from arena.engine.ops.status import inflict
from arena.engine.ops.volatiles import add_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.reach import get_through, rolls_a_hit
from arena.engine.state import State
from arena_protocol.events import HitCount, Missed


def strike(hit: Hit) -> Outcome:
    state, target = hit.state, hit.target
    logged: i64 = len(state.events)
    outcome: Outcome = _approach(hit) if hit.move.works(hit) else i64(FAILED)
    if outcome == UNDECIDED:
        outcome = _land_status_move(hit) if hit.category == STATUS else _land_attack(hit)
    if outcome == FAILED and len(state.events) == logged:
        failed(state, hit.user)
    elif outcome == WORKED and hit.category != STATUS and not hit.on_decoy and not hit.drops_secondaries:
        for effect in state.effects(target, hooks.AFTER_HITS_TAKEN):
            effect.after_hits_taken(hit)
    return outcome


def commit(hit: Hit) -> None:
    for effect in hit.state.effects(hit.user, hooks.ON_COMMIT):
        effect.on_commit(hit)


def _approach(hit: Hit) -> Outcome:
    commit(hit)
    if hit.aim != FOE:
        return _approach_side(hit) if hit.aim == FOE_SIDE else UNDECIDED
    outcome = get_through(hit)
    if outcome == UNDECIDED and not rolls_a_hit(hit):
        hit.state.log(Missed(hit.target.seat, hit.target.name))
        for effect in hit.state.effects(hit.user, hooks.ON_MISS):
            effect.on_miss(hit)
        return FAILED
    return outcome


def _approach_side(hit: Hit) -> Outcome:
    for effect in hit.state.effects(hit.target, hooks.GUARDS_SIDE):
        outcome = effect.guards_side(hit)
        if outcome != UNDECIDED:
            return outcome
    return UNDECIDED


def meets_decoy(hit: Hit) -> bool:
    return hit.target.has(traits.BEHIND_DECOY) and hit.aim == FOE and not (hit.move.passes_decoy or hit.pierces)


def _land_status_move(hit: Hit) -> Outcome:
    if not hit.move.connects(hit):
        return FAILED
    if meets_decoy(hit):
        failed(hit.state, hit.user)
        return WORKED  # as effects that ask whether the last move failed see it
    if not _apply_main_effects(hit):
        return FAILED
    _apply_user_effects(hit)
    _drag_out(hit)
    if hit.aim == FOE or hit.aim == SELF:
        update(hit.state)
    return WORKED


def _land_attack(hit: Hit) -> Outcome:
    state, user, target, move = hit.state, hit.user, hit.target, hit.move
    planned = _plan_hits(hit)
    awake = not user.status.halts_hits
    while hit.number < planned and target.hp:
        if hit.number and (not user.hp or (awake and user.status.halts_hits)):
            break
        if hit.number and hit.rolls_each_hit and not rolls_a_hit(hit):
            break
        if not move.connects(hit):
            return FAILED
        hit.number += 1
        _land_one_hit(hit)
        update(state)
    announce_faints(state)
    if hit.most_hits > 1:
        state.log(HitCount(target.seat, target.name, hit.number))
    take_recoil(hit, hit.total_damage)
    move.after_hits(hit)
    update(state)
    return WORKED


def _plan_hits(hit: Hit) -> i64:
    if hit.fewest_hits == hit.most_hits:
        return (
            10 - hit.state.below(hit.user, MOVE_LUCK, 7)
            if hit.favours_many_hits and hit.most_hits == 10
            else hit.most_hits
        )
    roll = hit.state.below(hit.user, MOVE_LUCK, 20)
    if roll < 14 and hit.favours_many_hits:
        return 5 - hit.state.below(hit.user, MOVE_LUCK, 2)
    return 2 if roll < 7 else 3 if roll < 14 else 4 if roll < 17 else 5


def _land_one_hit(hit: Hit) -> None:
    state, user, target, move = hit.state, hit.user, hit.target, hit.move
    for effect in state.effects(user, hooks.BEFORE_DAMAGE):
        effect.before_damage(hit)
    hit.on_decoy = meets_decoy(hit)
    if hit.on_decoy:
        for effect in state.effects(target, hooks.TAKES_HIT):
            effect.takes_hit(hit)
        _pivot(hit)
    else:
        _deal_damage(hit)
        _apply_main_effects(hit)
        for effect in state.effects(target, hooks.ON_HIT_LANDED):
            effect.on_hit_landed(hit)
    if not hit.drops_secondaries:
        _apply_user_effects(hit)
        for secondary in move.secondaries:
            _roll_secondary(hit, secondary)
    if hit.lent_secondary is not None:
        _roll_secondary(hit, hit.lent_secondary)
    if not hit.on_decoy:
        _drag_out(hit)
        for effect in state.effects(target, hooks.ON_DAMAGED):
            effect.on_damaged(hit)
        for effect in state.effects(user, hooks.ON_DAMAGE_DEALT):
            effect.on_damage_dealt(hit)
    move.after_hit(hit)


def _deal_damage(hit: Hit) -> None:
    state, target, move = hit.state, hit.target, hit.move
    hit.damage = take_blow(state, target, move.limit_damage(hit, roll_damage(hit)), move, hit.category == PHYSICAL)
    hit.total_damage += hit.damage
    target.damage_taken = hit.damage
    target.times_hit += 1
    target.marks |= marks.STRUCK | marks.STRUCK_PHYSICALLY if hit.category == PHYSICAL else marks.STRUCK
    if not target.hp and not hit.delayed:
        target.marks |= marks.KNOCKED_OUT
    if move.drain_share and hit.damage:
        drain(state, hit.user, rounded(hit.damage * move.drain_share, 300), DRAIN)


def take_recoil(hit: Hit, damage: i64) -> None:
    if hit.move.recoil_share and damage and not hit.user.has(traits.NO_RECOIL):
        hurt(hit.state, hit.user, rounded(damage * hit.move.recoil_share, 300), RECOIL, hit.user)


def _apply_main_effects(hit: Hit) -> bool:
    """What the move's numbers and its `on_hit` do to the target. Says whether any of it did anything."""
    state, user, target, move = hit.state, hit.user, hit.target, hit.move
    worked = False
    if changes := move.stage_changes(hit):
        worked = boost(state, target, changes, move, user)
    if move.heal_share:
        worked = heal(state, target, rounded(target.max_hp * move.heal_share, 300), move)
    if move.status is not NO_CONDITION:
        worked = inflict(state, target, move.status, move, user) or worked
    if move.volatile is not NO_CONDITION:
        worked = add_volatile(state, target, move.volatile, move, user) or worked
    if move.side_condition is not NO_CONDITION:
        worked = add_side_condition(state, target, move.side_condition, move, user)
    if move.field_condition is not NO_CONDITION:
        worked = add_field_condition(state, move.field_condition, move, user)
    if move.phazes:
        worked = state.can_switch(target)
    worked = move.on_hit(hit) or worked
    return _pivot(hit) or worked


def _pivot(hit: Hit) -> bool:
    user = hit.user
    if not hit.move.pivots or hit.stays or not user.hp or not hit.state.can_switch(user):
        return False
    user.marks |= marks.LEAVING | hit.move.passing
    return True


def _apply_user_effects(hit: Hit) -> None:
    move = hit.move
    if move.self_boosts:
        boost(hit.state, hit.user, move.self_boosts, move, hit.user)
    if move.self_volatile is not NO_CONDITION:
        add_volatile(hit.state, hit.user, move.self_volatile, move, hit.user)


def _drag_out(hit: Hit) -> None:
    target = hit.target
    if hit.move.phazes and target.hp and hit.user.hp and hit.state.can_switch(target):
        force_out(hit.state, target)


def force_out(state: State, mon: Pokemon) -> None:
    if not mon.has(traits.ROOTED):
        mon.marks |= marks.DRAGGED
    elif mon.ability.traits & traits.ROOTED and not mon.has(traits.NO_ABILITY):
        activate(state, mon, mon.ability)


def reaches_target(hit: Hit) -> bool:
    """Whether an added effect can."""
    return not hit.on_decoy and not hit.target.has(traits.NO_SECONDARIES)


def _roll_secondary(hit: Hit, secondary: Secondary) -> None:
    state, user, target, move = hit.state, hit.user, hit.target, hit.move
    if not state.chance(user, SECONDARY, secondary.chance * hit.secondary_odds, 100):
        return
    if secondary.self_boosts:
        boost(state, user, secondary.self_boosts, move, user)
    if not reaches_target(hit):
        return
    if secondary.boosts:
        boost(state, target, secondary.boosts, move, user)
    if secondary.status is not NO_CONDITION:
        inflict(state, target, secondary.status, move, user)
    if secondary.volatile is not NO_CONDITION:
        add_volatile(state, target, secondary.volatile, move, user)
    if secondary is not hit.lent_secondary:
        move.on_secondary(hit)
