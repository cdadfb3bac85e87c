"""Moves that wait on a side for whichever Pokémon is there later."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks, traits, upkeep_order
from arena.engine.applied import Applied
from arena.engine.cause import FAILED, WORKED, Cause, Outcome
from arena.engine.checkpoints import is_over
from arena.engine.effects.moves.protection import ENDURING
from arena.engine.hit import Hit
from arena.engine.move import Move
from arena.engine.moving import prepare_hit
from arena.engine.ops.announce import activate, failed
from arena.engine.ops.hp import fall, gain_hp, heal
from arena.engine.ops.sides import SideCondition, end_side_condition, lay
from arena.engine.ops.status import cure
from arena.engine.ops.volatiles import discard
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.strike import strike


class Waiting(SideCondition):
    on_slot = True
    silent = True

    def ending_order(self) -> i64:
        return self.upkeep_order


class Wished(Waiting):
    """Its count is the HP that it will restore: half of the wisher's."""

    upkeep_order: i64 = upkeep_order.WISH

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return lay(state, mon, state.apply(self, 2, source.max_hp // 2))

    def on_end(self, state: State, mon: Pokemon, entry: Applied) -> None:
        heal(state, mon, entry.count, self)


class Wish(Move):
    pass


class Foreseen(Waiting):
    """Its count is the team-sheet slot of the attacker, whose ability and item count only if it is on the field."""

    turns: i64 = 3
    upkeep_order: i64 = upkeep_order.DELAYED_ATTACK

    def on_end(self, state: State, mon: Pokemon, entry: Applied) -> None:
        if not mon.hp:
            return
        foe = state.foe(mon)
        attacker = foe
        if foe.slot != entry.count or not foe.hp:
            attacker = state.team_of(foe)[entry.count].withdrawn()
            attacker.hooks |= state.field.hooks
            attacker.traits |= state.field.traits
            if attacker.has_tera_type():
                attacker.types = attacker.build.tera_type.bit
        activate(state, mon, self, entry.move)
        discard(state, mon, ENDURING)
        hit = prepare_hit(state, attacker, entry.move, 0)
        hit.delayed = True
        hit.lent_secondary = None
        hit.ignores_evasion = False
        if attacker is not foe and not foe.has(traits.NO_ABILITY):
            foe.ability.modify_teammate_hit(hit)
        strike(hit)
        for effect in state.effects(attacker, hooks.AFTER_HITS_DEALT):
            effect.after_hits_dealt(hit)
        if not mon.hp:
            for effect in state.effects(attacker, hooks.ON_KNOCKOUT):
                effect.on_knockout(state, attacker)
        is_over(state)


class FutureSight(Move):
    def launch(self, hit: Hit) -> Outcome:
        state, target = hit.state, hit.target
        if state.side_of(target).conditions.has(FORESEEN):
            failed(state, hit.user)
            return FAILED
        lay(state, target, state.apply(FORESEEN, FORESEEN.turns, hit.user.slot, self))
        activate(state, hit.user, self)
        return WORKED


class Blessing(Waiting):
    """Waits for a Pokémon that needs it, and restores it before hazards strike."""

    entry_order: i64 = -1

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if mon.hp < mon.max_hp or mon.has_status():
            self.restore(state, mon)

    def restore(self, state: State, mon: Pokemon) -> None:
        gain_hp(state, mon, mon.max_hp, self)
        cure(state, mon, self)
        end_side_condition(state, mon, self)


class HealingWish(Move):
    def connects(self, hit: Hit) -> bool:
        return hit.state.can_switch(hit.user)

    def on_hit(self, hit: Hit) -> bool:
        fall(hit.state, hit.user)
        return True


class DoomDesire(FutureSight):
    pass


class Moonlit(Blessing):
    """Restores PP too."""

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if mon.pp != mon.build.full_pp or mon.hp < mon.max_hp or mon.has_status():
            mon.pp = mon.build.full_pp
            self.restore(state, mon)


class LunarDance(HealingWish):
    pass


Moonlit("lunardance")
Wished("wish")
FORESEEN: Final = Foreseen("futuremove")
Blessing("healingwish")
