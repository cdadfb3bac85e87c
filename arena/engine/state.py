"""A whole battle at one moment.

To its callers a state is a value. Inside `resolve` the rules change a copy, which shares all but the two active
Pokémon with the original; anything shared is replaced, never changed.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.engine import marks, traits
from arena.engine.applied import Applied, Conditions
from arena.engine.battle_setup import Setup
from arena.engine.condition import NO_CONDITION, TERRAIN, WEATHER, Condition
from arena.engine.dice import FREE_LUCK
from arena.engine.effect import Effect
from arena.engine.move import NO_MOVE, Move
from arena.engine.pokemon import Pokemon
from arena.engine.side import Side
from arena.engine.types import FLYING, NORMAL
from arena_protocol.events import BaseEvent
from arena_protocol.views import Winner

NOBODY: Final = -1
NO_EFFECTS: Final[list[Effect]] = []
NO_EVENTS: Final[list[BaseEvent]] = []


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class State:
    def __init__(
        self,
        setup: Setup,
        p1: Pokemon,
        p2: Pokemon,
        side1: Side,
        side2: Side,
        field: Conditions,
        weather: Condition,
        terrain: Condition,
        last_move: Move,
        events: list[BaseEvent],
    ) -> None:
        self.setup = setup
        self.p1 = p1
        self.p2 = p2
        self.side1 = side1
        self.side2 = side2
        self.field = field
        self.weather = weather  # derived: the weather that has effect
        self.terrain = terrain  # derived
        self.last_move = last_move
        self.turn: i64 = 0
        self.winner: Winner | None = None
        self.upkeep_done = True  # this turn's end-of-turn effects have begun
        self.luck: i64 = FREE_LUCK
        self.rolls1: i64 = 0  # this turn's repeat counters
        self.rolls2: i64 = 0
        # These three have meaning only inside one step.
        self.events = events
        self.breaker: i64 = NOBODY  # the side whose move is ignoring abilities
        self.last_to_fall: i64 = NOBODY

    def copy(self) -> State:
        """A copy that the rules may change, with an empty list of events."""
        twin = State(
            self.setup, self.p1.copy(), self.p2.copy(), self.side1, self.side2,
            self.field, self.weather, self.terrain, self.last_move, [],
        )  # fmt: skip
        twin.turn = self.turn
        twin.winner = self.winner
        twin.upkeep_done = self.upkeep_done
        twin.luck = self.luck
        twin.rolls1 = self.rolls1
        twin.rolls2 = self.rolls2
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())

    def __repr__(self) -> str:
        return f"<State turn {self.turn}: {self.p1.name} vs {self.p2.name}>"

    def __reduce__(self) -> tuple[object, ...]:
        from arena.engine.encoding import decode, encode

        return decode, (encode(self),)

    def active(self, side: i64) -> Pokemon:
        return self.p2 if side else self.p1

    def foe(self, mon: Pokemon) -> Pokemon:
        return self.p1 if mon.side else self.p2

    def side_of(self, mon: Pokemon) -> Side:
        return self.side2 if mon.side else self.side1

    def set_side(self, mon: Pokemon, side: Side) -> None:
        if mon.side:
            self.side2 = side
        else:
            self.side1 = side

    def team_of(self, mon: Pokemon) -> list[Pokemon]:
        """Its whole team, in team-sheet order."""
        active = self.active(mon.side)
        team = self.side_of(mon).bench.copy()
        team.insert(active.slot, active)
        return team

    def can_switch(self, mon: Pokemon) -> bool:
        return len(self.side_of(mon).switches) > 0

    def can_tera(self, mon: Pokemon) -> bool:
        """Whether its side still may."""
        return self.setup.tera and not mon.marked(marks.TERA_SPENT)

    def is_beaten(self, mon: Pokemon) -> bool:
        return mon.marked(marks.FAINTED) and not self.can_switch(mon)

    def log(self, event: BaseEvent) -> None:
        self.events.append(event)

    def apply(self, condition: Condition, turns: i64, count: i64 = 0, move: Move = NO_MOVE) -> Applied:
        """An entry for a condition that starts now."""
        since = self.turn + 1 if self.upkeep_done else self.turn
        return Applied(condition, since, since + turns - 1 if turns else 0, count, move)

    def below(self, mon: Pokemon, purpose: i64, bound: i64) -> i64:
        """Rolls one of 0 to `bound` - 1, on the dice of this Pokémon's seat."""
        roll = self.luck
        if roll == FREE_LUCK:
            shift = 5 * purpose
            counters = self.rolls2 if mon.side else self.rolls1
            repeat = (counters >> shift) & 31
            counters ^= (repeat ^ ((repeat + 1) & 31)) << shift
            if mon.side:
                self.rolls2 = counters
            else:
                self.rolls1 = counters
            roll = self.setup.dice.roll(self.turn, mon.side, purpose, repeat)
        return (roll * bound) >> 32

    def chance(self, mon: Pokemon, purpose: i64, times: i64, out_of: i64) -> bool:
        return self.below(mon, purpose, out_of) < times

    def effects(self, mon: Pokemon, hook: i64) -> list[Effect]:
        """The effects on this Pokémon that have this hook, in the order in which they are asked. Do not change it."""
        return self._gather(mon, hook) if mon.hooks & hook else NO_EFFECTS

    def _gather(self, mon: Pokemon, hook: i64) -> list[Effect]:
        found = NO_EFFECTS
        if self.field.hooks & hook:
            for entry in self.field.entries:
                if entry.condition.group != WEATHER or self.weather is not NO_CONDITION:
                    found = _enlist(found, entry.condition, hook)
        side = self.side_of(mon)
        if side.conditions.hooks & hook:
            for entry in side.conditions.entries:
                found = _enlist(found, entry.condition, hook)
        if mon.status.hooks & hook:
            found = _enlist(found, mon.status, hook)
        if mon.volatiles.hooks & hook:
            for entry in mon.volatiles.entries:
                found = _enlist(found, entry.condition, hook)
        if mon.ability.hooks & hook and not mon.has(traits.NO_ABILITY):
            found = _enlist(found, mon.ability, hook)
        if mon.item.hooks & hook and not mon.has(traits.NO_ITEM):
            found = _enlist(found, mon.item, hook)
        return found

    def refresh(self) -> None:
        """Works out all that is derived. Call it after any change to an ability, item, body or condition."""
        p1, p2 = self.p1, self.p2
        self._sum_up_surroundings(p1)
        self._sum_up_surroundings(p2)
        p1_suppresses = _emits(p1, traits.SUPPRESSES_ABILITIES)
        self._add_ability(p1, _emits(p2, traits.SUPPRESSES_ABILITIES) and not p1_suppresses)
        self._add_ability(p2, p1_suppresses and not _emits(p2, traits.SUPPRESSES_ABILITIES))
        calm = (p1.traits | p2.traits) & traits.SUPPRESSES_WEATHER
        self.weather = NO_CONDITION if calm else self.field.of_group(WEATHER)
        self.terrain = self.field.of_group(TERRAIN)

    def _sum_up_surroundings(self, mon: Pokemon) -> None:
        side = self.side_of(mon).conditions
        hooks = self.field.hooks | side.hooks | mon.status.hooks | mon.volatiles.hooks
        held = self.field.traits | side.traits | mon.volatiles.traits
        if mon.marked(marks.FAINTED):
            held |= traits.NO_ITEM | traits.NO_ABILITY
        elif mon.ability.traits & traits.FUMBLES and self._fumbles(mon, held):
            held |= traits.NO_ITEM
        if not held & traits.NO_ITEM:
            hooks |= mon.item.hooks
            held |= mon.item.traits
        if mon.ability.needs_own_body and mon.is_transformed():
            held |= traits.NO_ABILITY
        mon.hooks = hooks
        mon.traits = held
        mon.types = mon.body.types
        if mon.has_tera_type():
            mon.types = mon.build.tera_type.bit
        elif held & traits.WINGS_FOLDED:
            mon.types = (mon.types & ~FLYING.bit) or NORMAL.bit

    def _fumbles(self, mon: Pokemon, held: i64) -> bool:
        """Asked before abilities are settled, because the item can shield one."""
        suppressed = held & traits.NO_ABILITY != 0 or _emits(self.foe(mon), traits.SUPPRESSES_ABILITIES)
        return not suppressed and not mon.item.survives_fumbling

    def _add_ability(self, mon: Pokemon, suppressed: bool) -> None:
        ability = mon.ability
        ignored = ability.breakable and self.breaker == 1 - mon.side
        if (ignored or (suppressed and not ability.permanent)) and not mon.has(traits.SHIELDS_ABILITY):
            mon.traits |= traits.NO_ABILITY
        if not mon.has(traits.NO_ABILITY):
            mon.hooks |= ability.hooks
            mon.traits |= ability.traits


def _emits(mon: Pokemon, trait: i64) -> bool:
    return mon.ability.traits & trait != 0 and not mon.has(traits.NO_ABILITY)


def _enlist(found: list[Effect], effect: Effect, hook: i64) -> list[Effect]:
    if not effect.hooks & hook:
        return found
    if found is NO_EFFECTS:
        return effect.alone
    found = found + effect.alone
    index: i64 = len(found) - 1
    while index and found[index - 1].precedence(hook) > effect.precedence(hook):
        found[index] = found[index - 1]
        index -= 1
    found[index] = effect
    return found
