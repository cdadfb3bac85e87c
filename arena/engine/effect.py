"""The hooks through which abilities, items and conditions act. `mon` is always the Pokémon that has the effect.

A Pokémon has the conditions of the field and of its side, its status, its volatile conditions, its ability and its
item. They are asked by rising `precedence`, and then in that order. A hook that takes a `Hit` is the user's, unless it
has `foe` in its name or says that it is the target's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from arena.engine import hooks
from arena.engine.cause import UNDECIDED, Cause, Outcome
from arena.engine.modifiers import UNCHANGED, Modifier
from arena.engine.stats import Stages

if TYPE_CHECKING:
    from arena.engine.condition import Condition
    from arena.engine.hit import Hit
    from arena.engine.item import Item
    from arena.engine.move import Move
    from arena.engine.pokemon import Pokemon
    from arena.engine.state import State


def _overridden_hooks(cls: type) -> int:
    bits = 0
    for ancestor in cls.__mro__[: cls.__mro__.index(Effect)]:
        for name in vars(ancestor):
            bits |= getattr(hooks, name.upper(), 0)
    return bits


class Effect(Cause):
    traits: i64 = 0
    entry_order: i64 = 0  # lower goes first, and then the faster Pokémon
    check_order: i64 = 0  # among `before_move` hooks
    upkeep_order: i64 = 99  # among `end_of_turn` hooks; see `upkeep_order.py`

    def __init__(self, kind: str, id: str) -> None:
        super().__init__(kind, id)
        self.hooks: i64 = _overridden_hooks(type(self))
        self.alone: list[Effect] = [self]  # most hooks are answered by one effect, and then no list need be made

    def precedence(self, hook: i64) -> i64:
        if hook == hooks.END_OF_TURN:
            return self.upkeep_order
        if hook == hooks.ON_ENTRY:
            return self.entry_order
        return self.check_order if hook == hooks.BEFORE_MOVE else 0

    # Coming and going.

    def on_entry(self, state: State, mon: Pokemon) -> None:
        pass

    def on_gain(self, state: State, mon: Pokemon) -> None:
        """It got this ability or item in mid-battle."""
        self.on_entry(state, mon)

    def on_exit(self, state: State, mon: Pokemon) -> None:
        """It is about to switch out."""

    def on_update(self, state: State, mon: Pokemon) -> None:
        """After each hit and each action: the moment for a berry."""

    def on_settle(self, state: State, mon: Pokemon) -> None:
        """After anyone's whole move or entry, and after the end-of-turn effects."""

    def on_field_change(self, state: State, mon: Pokemon, condition: Condition) -> None:
        """This condition has begun on the field."""

    def on_climate_change(self, state: State, mon: Pokemon) -> None:
        """The weather or terrain that has effect may be another."""

    def after_side_condition(self, state: State, mon: Pokemon, condition: Condition) -> None:
        pass

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        pass

    def on_faint(self, state: State, mon: Pokemon) -> None:
        pass

    def on_knockout(self, state: State, mon: Pokemon) -> None:
        """Its move made the foe faint."""

    def on_foe_faint(self, state: State, mon: Pokemon) -> None:
        pass

    # Order and weight.

    def priority_bonus(self, state: State, mon: Pokemon, move: Move) -> i64:
        return 0

    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return UNCHANGED

    def final_speed(self, mon: Pokemon, speed: i64) -> i64:
        return speed

    def bracket(self, state: State, mon: Pokemon) -> None:
        """It has chosen a move: the moment to mark it as moving early or late."""

    def weight_modifier(self) -> Modifier:
        return UNCHANGED

    # Choices.

    def allows_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return True

    def allows_foe_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return True

    def traps(self, mon: Pokemon) -> bool:
        return False

    def traps_foe(self, state: State, foe: Pokemon) -> bool:
        return False

    def forced_move(self, mon: Pokemon) -> Move | None:
        """The move that it must go on with, at no cost in PP."""
        return None

    def replace_move(self, mon: Pokemon, move: Move) -> Move:
        return move

    # The user of a move, up to its launch.

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        """Whether it can move."""
        return True

    def on_interrupt(self, state: State, mon: Pokemon, move: Move) -> None:
        """It could not move."""

    def on_flinch(self, state: State, mon: Pokemon) -> None:
        pass

    def on_use(self, hit: Hit) -> None:
        pass

    def modify_hit(self, hit: Hit) -> None:
        """Changes the hit, and nothing else."""

    def modify_foe_hit(self, hit: Hit) -> None:
        pass

    def stops_move(self, hit: Hit, mon: Pokemon) -> bool:
        """Asked of both Pokémon."""
        return False

    def skips_charge(self, hit: Hit) -> bool:
        return False

    def on_launch(self, hit: Hit) -> None:
        pass

    def on_commit(self, hit: Hit) -> None:
        """The move's own precondition holds, or it begins to charge."""

    # Reaching the target.

    def evades(self, hit: Hit) -> bool:
        """The target is out of this move's reach."""
        return False

    def guards(self, hit: Hit) -> Outcome:
        """The target's chance to stop the move: `FAILED` for an immunity, `FIZZLED` for a shield."""
        return UNDECIDED

    def guards_side(self, hit: Hit) -> Outcome:
        """Likewise, for a move aimed at the target's side."""
        return UNDECIDED

    def accuracy_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def foe_accuracy_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def final_accuracy(self, hit: Hit, accuracy: i64) -> i64:
        return accuracy

    def on_accuracy_check(self, hit: Hit) -> None:
        """The user's move has had its accuracy check, even if it could not miss."""

    def on_miss(self, hit: Hit) -> None:
        pass

    # Damage.

    def before_damage(self, hit: Hit) -> None:
        """The user's attack is about to land."""

    def takes_hit(self, hit: Hit) -> None:
        """The target is behind a decoy, which takes the hit in its place."""

    def power_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def foe_power_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def raw_attack(self, hit: Hit, attack: i64) -> i64:
        """A change that is rounded apart, before the modifiers."""
        return attack

    def attack_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def foe_attack_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def raw_defense(self, hit: Hit, defense: i64) -> i64:
        """The target's counterpart of `raw_attack`."""
        return defense

    def defense_modifier(self, hit: Hit) -> Modifier:
        """The target's."""
        return UNCHANGED

    def foe_defense_modifier(self, hit: Hit) -> Modifier:
        """The user's, on the target's defence."""
        return UNCHANGED

    def effectiveness_taken(self, hit: Hit, doublings: i64) -> i64:
        """The target's."""
        return doublings

    def damage_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def soaks_blow(self, state: State, mon: Pokemon, physical: bool) -> bool:
        """Whether a blow costs it nothing."""
        return False

    def withstand(self, state: State, mon: Pokemon) -> bool:
        """Whether it hangs on at 1 HP through a blow that would fell it."""
        return False

    # After a hit.

    def on_hit_landed(self, hit: Hit) -> None:
        """The target took damage; the move's added effects are still to come."""

    def on_damaged(self, hit: Hit) -> None:
        """The target took damage, and the move's added effects are over."""

    def on_decoy_hit(self, hit: Hit) -> None:
        """The target's decoy took the hit."""

    def on_damage_dealt(self, hit: Hit) -> None:
        """The user's counterpart of `on_damaged`."""

    def after_hits_taken(self, hit: Hit) -> None:
        """The target took the last hit of an attack."""

    def after_hits_dealt(self, hit: Hit) -> None:
        """The user's move worked."""

    def after_move(self, hit: Hit) -> None:
        """The user's move is over, whether or not it worked."""

    def after_foe_move(self, state: State, mon: Pokemon, move: Move) -> None:
        """The foe's own move worked."""

    # Statuses, stages and items. `source` is the Pokémon that has the cause.

    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return False

    def blocks_foe_status(self, state: State, foe: Pokemon, status: Condition, cause: Cause) -> bool:
        return False

    def after_status(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> None:
        pass

    def after_foe_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause) -> None:
        """It gave the foe this status."""

    def blocks_volatile(self, state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
        return False

    def after_volatile(self, state: State, mon: Pokemon, volatile: Condition) -> None:
        pass

    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        """The foe would lower this stat."""
        return False

    def after_drop(self, state: State, mon: Pokemon) -> None:
        """The foe lowered one stat."""

    def after_stages(self, state: State, mon: Pokemon, changes: Stages, cause: Cause) -> None:
        """`changes` is what came of a try at changing its stages, which may be nothing."""

    def after_foe_stages(self, state: State, mon: Pokemon, changes: Stages, cause: Cause) -> None:
        pass

    def keeps_item(self, state: State, mon: Pokemon) -> bool:
        """The foe would take its item."""
        return False

    def after_item_lost(self, state: State, mon: Pokemon) -> None:
        pass

    def after_berry(self, state: State, mon: Pokemon, berry: Item) -> None:
        pass

    def spoils_drain(self, state: State, mon: Pokemon, amount: i64) -> bool:
        """The foe would drain this much HP from it."""
        return False
