"""Moves that lay, clear or swap what lies on a side."""

from arena.engine import traits
from arena.engine.applied import Applied
from arena.engine.condition import CONDITIONS
from arena.engine.effects.conditions.hazards import clear_hazards
from arena.engine.effects.conditions.screens import MIST, SAFEGUARD, break_screens
from arena.engine.effects.moves.lingering import SEEDED
from arena.engine.effects.moves.protection import SideShield
from arena.engine.effects.moves.substitute import DECOY
from arena.engine.effects.moves.trapping import BOUND
from arena.engine.hit import Hit
from arena.engine.move import Move
from arena.engine.ops.announce import activate
from arena.engine.ops.field import end_field_condition
from arena.engine.ops.sides import add_side_condition, end_side_condition, lay
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import end_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.side import Side
from arena.engine.state import State
from arena.engine.stats import ATK, EVASION, SPE, stages


class RapidSpin(Move):
    def after_hit(self, hit: Hit) -> None:
        state, user = hit.state, hit.user
        if user.hp and not hit.drops_secondaries:
            end_volatile(state, user, SEEDED)
            clear_hazards(state, user, self)
            end_volatile(state, user, BOUND)


class Defog(Move):
    """Lowers evasion, and clears the foe's screens, both sides' hazards and the terrain."""

    def on_hit(self, hit: Hit) -> bool:
        state, user, target = hit.state, hit.user, hit.target
        hidden = target.has(traits.BEHIND_DECOY) and not hit.pierces
        lowered = not hidden and boost(state, target, stages(EVASION, -1), self, user)
        break_screens(state, target, self)
        end_side_condition(state, target, SAFEGUARD, self)
        end_side_condition(state, target, MIST, self)
        theirs, ours = clear_hazards(state, target, self), clear_hazards(state, user, self)
        end_field_condition(state, state.terrain)
        return lowered or theirs or ours


class MortalSpin(RapidSpin):
    pass


class TidyUp(Move):
    """Clears all substitutes and hazards, and raises Attack and Speed."""

    def on_hit(self, hit: Hit) -> bool:
        state, cleared = hit.state, False
        for mon in [state.p1, state.p2]:
            cleared = end_volatile(state, mon, DECOY) | clear_hazards(state, mon, self) | cleared
        return boost(state, hit.user, stages(ATK, 1) | stages(SPE, 1), self, hit.user) or cleared


class CeaselessEdge(Move):
    hazard: str = "spikes"

    def after_hit(self, hit: Hit) -> None:
        if hit.user.hp and not hit.drops_secondaries:
            add_side_condition(hit.state, hit.target, CONDITIONS[self.hazard], self, hit.user)


class StoneAxe(CeaselessEdge):
    hazard = "stealthrock"


class CourtChange(Move):
    def on_hit(self, hit: Hit) -> bool:
        state = hit.state
        first, second = self._movable(state.side1), self._movable(state.side2)
        if not first and not second:
            return False
        self._exchange(state, state.p1, first, second)
        self._exchange(state, state.p2, second, first)
        activate(state, hit.user, self)
        return True

    def _movable(self, side: Side) -> list[Applied]:
        return [
            it
            for it in side.conditions.entries
            if not it.condition.on_slot and not isinstance(it.condition, SideShield)
        ]

    def _exchange(self, state: State, mon: Pokemon, going: list[Applied], coming: list[Applied]) -> None:
        for entry in going:
            end_side_condition(state, mon, entry.condition, self)
        for entry in coming:
            lay(state, mon, entry)
