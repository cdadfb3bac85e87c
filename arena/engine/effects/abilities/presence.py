"""Abilities that act on the foe just by being on the field."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits, upkeep_order
from arena.engine.ability import Ability
from arena.engine.dice import ABILITY_LUCK
from arena.engine.effects.conditions.statuses import is_asleep
from arena.engine.effects.moves.copying import transform
from arena.engine.effects.moves.fixed_damage import Counter, MetalBurst, OneHitKnockout
from arena.engine.hit import Hit
from arena.engine.item import NO_ITEM
from arena.engine.modifiers import THREE_QUARTERS, UNCHANGED, Modifier
from arena.engine.move import PHYSICAL, SPECIAL, STATUS, Move
from arena.engine.ops.announce import activate, show_ability, show_item, unaffected
from arena.engine.ops.hp import hurt
from arena.engine.ops.identity import can_change_ability, change_ability, start_ability
from arena.engine.ops.volatiles import Volatile, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF, SPD
from arena.engine.types import STEEL, doublings


class Announced(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        show_ability(state, mon)


class Pressure(Announced):
    traits: i64 = traits.TAXES_PP


class MoldBreaker(Announced):
    traits: i64 = traits.BREAKS_ABILITIES


class Unnerve(Announced):
    traits: i64 = traits.UNNERVES
    entry_order: i64 = -2


class NeutralizingGas(Announced):
    """When it ends, the foe's ability starts again as if it had just entered."""

    traits: i64 = traits.SUPPRESSES_ABILITIES
    entry_order: i64 = -3

    def on_entry(self, state: State, mon: Pokemon) -> None:
        show_ability(state, mon)
        for holder in [state.p1, state.p2]:
            if holder.hp and holder.has(traits.SHIELDS_ABILITY):
                unaffected(state, holder, holder.item)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if not mon.is_transformed() and not foe.has(traits.SHIELDS_ABILITY | traits.SUPPRESSES_ABILITIES):
            start_ability(state, foe)


class ArenaTrap(Ability):
    def traps_foe(self, state: State, foe: Pokemon) -> bool:
        return foe.is_grounded()


class MagnetPull(Ability):
    def traps_foe(self, state: State, foe: Pokemon) -> bool:
        return foe.has_type(STEEL)


class Anticipation(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if foe.hp and any(self._is_dangerous(move, mon) for move in foe.body.moves):
            show_ability(state, mon)

    def _is_dangerous(self, move: Move, mon: Pokemon) -> bool:
        effective = doublings(move.type, mon.types) > 0 and not mon.types & move.type.useless_against
        return move.category != STATUS and (effective or isinstance(move, OneHitKnockout))


class Forewarn(Ability):
    """Names the foe's strongest move."""

    def on_entry(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        most = max([self._threat(move) for move in foe.body.moves])
        if foe.hp and most:
            moves = [move for move in foe.body.moves if self._threat(move) == most]
            move = moves[state.below(mon, ABILITY_LUCK, len(moves))]
            foe.shown |= foe.move_bit(move)
            activate(state, mon, self, move)

    def _threat(self, move: Move) -> int:
        if isinstance(move, OneHitKnockout):
            return 150
        if isinstance(move, (Counter, MetalBurst)):
            return 120
        return move.record.power or (0 if move.category == STATUS else 80)


class Frisk(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if foe.hp and foe.item is not NO_ITEM:
            show_item(state, foe, self, mon)


class Imposter(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        transform(state, mon, self)

    def on_gain(self, state: State, mon: Pokemon) -> None:
        pass


class Seeking(Volatile):
    """Trace is looking for a foe whose ability it can copy."""

    silent = True
    secret = True
    passes = False


SEEKING: Final = Seeking("trace")


class Trace(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        if can_change_ability(state, mon):
            store(state, mon, state.apply(SEEKING, 0))
            self.on_update(state, mon)

    def on_update(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if foe.hp and "notrace" not in foe.ability.flags and discard(state, mon, SEEKING):
            show_ability(state, foe)
            change_ability(state, mon, foe.ability, self, mon)


class Teravolt(MoldBreaker):
    pass


class Turboblaze(MoldBreaker):
    pass


class ShadowTag(Ability):
    def traps_foe(self, state: State, foe: Pokemon) -> bool:
        return foe.ability is not self or foe.has(traits.NO_ABILITY)


class Ruin(Announced):
    """Lowers one of the foe's stats by a quarter, unless the foe has the same ability."""

    def ruins(self, foe: Pokemon, applies: bool) -> Modifier:
        return THREE_QUARTERS if applies and (foe.ability is not self or foe.has(traits.NO_ABILITY)) else UNCHANGED


class TabletsOfRuin(Ruin):
    def foe_attack_modifier(self, hit: Hit) -> Modifier:
        return self.ruins(hit.user, hit.category == PHYSICAL)


class VesselOfRuin(Ruin):
    def foe_attack_modifier(self, hit: Hit) -> Modifier:
        return self.ruins(hit.user, hit.category == SPECIAL)

    def modify_teammate_hit(self, hit: Hit) -> None:
        hit.attack_bonus = THREE_QUARTERS


class SwordOfRuin(Ruin):
    def foe_defense_modifier(self, hit: Hit) -> Modifier:
        return self.ruins(hit.target, hit.defense_stat == DEF)


class BeadsOfRuin(Ruin):
    def foe_defense_modifier(self, hit: Hit) -> Modifier:
        return self.ruins(hit.target, hit.defense_stat == SPD)


class BadDreams(Ability):
    upkeep_order: i64 = upkeep_order.LATE

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if is_asleep(foe):
            hurt(state, foe, foe.max_hp // 8, self, mon)
