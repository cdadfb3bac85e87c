"""Each Pokémon of a sampled battle, reduced to the few numbers that say how it fares against each foe."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.analysis.damage import damage_per_turn
from arena.analysis.trials import EVEN, PLAIN_ATTACK
from arena.engine import hooks, marks, traits
from arena.engine.applied import NO_CONDITIONS, Applied, Conditions
from arena.engine.battle_setup import Setup
from arena.engine.choices import ALL_SLOTS
from arena.engine.condition import CONDITIONS, NO_CONDITION, Condition
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.conditions.screens import AURORA_VEIL, LIGHT_SCREEN, REFLECT
from arena.engine.effects.conditions.statuses import BADLY_POISONED, BURN, FREEZE, PARALYSIS, POISONED, SLEEP
from arena.engine.effects.conditions.weather import RAIN, SAND, SNOW, SUN
from arena.engine.move import NO_MOVE, PHYSICAL, SELF, STATUS, Move
from arena.engine.order import speed
from arena.engine.pokemon import Pokemon, fresh_pokemon
from arena.engine.side import Side
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, SPA, SPD, SPE, rises, stage_of
from arena.engine.types import FLYING, ROCK, doublings

WEATHERS: Final[list[Condition]] = [NO_CONDITION, SUN, RAIN, SAND, SNOW]
_WEATHER_COUNT: Final = 5
_EMPTY_SIDE: Final = Side([], [], NO_CONDITIONS, -1)
_STEALTH_ROCK: Final = CONDITIONS["stealthrock"]
_SPIKES: Final = CONDITIONS["spikes"]
_LEECH_SEED: Final = CONDITIONS["leechseed"]
_TAILWIND: Final = CONDITIONS["tailwind"]
_RECHARGING: Final = CONDITIONS["mustrecharge"]


@final
@mypyc_attr(acyclic=True)
class Threat:
    """What one Pokémon does to another each turn, as shares of its full HP, when both are fresh."""

    def __init__(self, state: State, user: Pokemon) -> None:
        self.by_slot = [damage_per_turn(state, user.side, move) for move in user.body.moves]
        self.physical = 0.0
        self.special = 0.0
        self.quick = 0.0  # with priority
        self.speed = float(speed(state, user))
        for slot, move in enumerate(user.body.moves):
            damage = self.by_slot[slot]
            if move.category == PHYSICAL:
                self.physical = larger(self.physical, damage)
            else:
                self.special = larger(self.special, damage)
            if move.priority > 0:
                self.quick = larger(self.quick, damage)


@final
class Fighter:
    """What never changes is worked out once; `refresh` brings the rest up to date with a position."""

    def __init__(self, setup: Setup, mon: Pokemon, index: i64, is_tera: bool) -> None:
        model = fresh_pokemon(mon.build, mon.side, mon.slot)
        model.item = mon.item
        if mon.is_transformed() or mon.body.species != model.body.species:
            model.body, model.ability = mon.body, mon.ability
        if is_tera:
            model.marks |= marks.TERASTALLIZED
        types = model.build.tera_type.bit if model.has_tera_type() else model.body.types
        model.queued = PLAIN_ATTACK
        self.setup = setup
        self.model = model
        self.moves = model.body.moves
        self.index = index  # among its side's
        self.species = model.body.species
        self.is_tera = is_tera
        self.is_copy = mon.is_transformed()
        self.others: list[Fighter] = []  # the same Pokémon in other shapes
        self.threats: list[Threat | None] = [None] * (8 * _WEATHER_COUNT)
        self.recovers = any(is_recovery(move) for move in self.moves)
        self.sets_up = any(is_set_up(move) for move in self.moves)
        self.regenerates = model.ability.id == "regenerator"
        held = model.item.traits | model.ability.traits
        self.is_hardy = held & traits.NO_INDIRECT_DAMAGE != 0
        is_exposed = not self.is_hardy and not held & traits.IGNORES_HAZARDS
        self.rock_loss = 2.0 ** float(doublings(ROCK, types)) / 8 if is_exposed else 0.0
        self.feels_spikes = is_exposed and not held & traits.AIRBORNE and not types & FLYING.bit
        self.thrives_on_status = model.ability.id in ("guts", "quickfeet")
        self.feeds_on_poison = model.ability.id == "poisonheal"
        # As of the last `refresh`.
        self.mon = model
        self.conditions = NO_CONDITIONS
        self.is_active = True
        self.hp = 1.0  # once it is on the field
        self.entry_loss = 0.0
        self.physical = 1.0  # factors on the damage that it deals
        self.special = 1.0
        self.physical_taken = 1.0
        self.special_taken = 1.0
        self.speed = 1.0
        self.drain = 0.0  # lost each turn
        self.idle = 0.0  # turns before it can act
        self.cover = 0.0  # hits that a substitute will take
        self.holds_on = False
        self.slots: i64 = ALL_SLOTS
        # Summed by the evaluation.
        self.lead_sum = 0.0
        self.worst_lead = 0.0
        self.power_sum = 0.0

    def is_shaped_as(self, mon: Pokemon, is_tera: bool) -> bool:
        return self.is_tera == is_tera and self.is_copy == mon.is_transformed() and self.species == mon.body.species

    def threat(self, foe: Fighter, weather: i64) -> Threat:
        place = foe.index * _WEATHER_COUNT + weather
        known = self.threats[place] if place < len(self.threats) else None
        return self._meet(foe, weather) if known is None else known

    def _meet(self, foe: Fighter, weather: i64) -> Threat:
        mine, theirs = self.model.copy(), foe.model.copy()
        field = Conditions([Applied(WEATHERS[weather], 0, 0, 0, NO_MOVE)]) if weather else NO_CONDITIONS
        p1, p2 = (theirs, mine) if mine.side else (mine, theirs)
        state = State(self.setup, p1, p2, _EMPTY_SIDE, _EMPTY_SIDE, field, NO_CONDITION, NO_CONDITION, NO_MOVE, [])
        state.luck = EVEN
        state.refresh()
        threat = Threat(state, mine)
        place = foe.index * _WEATHER_COUNT + weather
        while len(self.threats) <= place:
            self.threats.append(None)
        self.threats[place] = threat
        return threat

    def damage(self, foe: Fighter, threat: Threat) -> float:
        """Of its best move that it may choose."""
        if self.slots == ALL_SLOTS:
            physical = threat.physical * self.physical * foe.physical_taken
            return larger(physical, threat.special * self.special * foe.special_taken)
        best = 0.0
        for slot in range(i64(len(self.moves))):
            if self.slots >> slot & 1:
                best = larger(best, self.damage_of(slot, foe, threat))
        return best

    def damage_of(self, slot: i64, foe: Fighter, threat: Threat) -> float:
        if self.moves[slot].category == PHYSICAL:
            return threat.by_slot[slot] * self.physical * foe.physical_taken
        return threat.by_slot[slot] * self.special * foe.special_taken

    def refresh(self, mon: Pokemon, conditions: Conditions, is_active: bool) -> None:
        if mon is self.mon and conditions is self.conditions and is_active == self.is_active:
            return
        self.mon, self.conditions, self.is_active = mon, conditions, is_active
        self.hp = float(mon.hp) / float(mon.max_hp)
        self.physical = self.special = self.physical_taken = self.special_taken = self.speed = 1.0
        self.entry_loss = self.idle = self.cover = 0.0
        self.drain = -1 / 16 if mon.item.id == "leftovers" or mon.item.id == "blacksludge" else 0.0
        self.slots = ALL_SLOTS
        if mon.status is not NO_CONDITION:
            self._feel_status(mon)
        if is_active:
            self._stand(mon, conditions)
        elif conditions is not NO_CONDITIONS:
            self._cross_hazards(conditions)
        is_whole = mon.hp == mon.max_hp and not self.entry_loss
        self.holds_on = is_whole and (mon.item.hooks | mon.ability.hooks) & hooks.WITHSTAND != 0

    def _feel_status(self, mon: Pokemon) -> None:
        status = mon.status
        if status is SLEEP:
            self.idle = float(mon.status_count - 1)
        elif status is FREEZE:
            self.idle = 3.0
        elif status is PARALYSIS:
            self.physical = self.special = 0.75
            self.speed = 0.5
        elif status is BURN:
            self.physical = 0.5
        if self.feeds_on_poison and (status is POISONED or status is BADLY_POISONED):
            self.drain -= 1 / 8
        elif not self.is_hardy:
            self.drain += 1 / 16 if status is BURN else 1 / 8 if status is POISONED else 0.0
            self.drain += float(mon.status_count + 2) / 16 if status is BADLY_POISONED else 0.0
        if self.thrives_on_status:
            self.physical = 1.5

    def _stand(self, mon: Pokemon, conditions: Conditions) -> None:
        if mon.stages:
            self.physical *= _at_stage(mon.stage(ATK))
            self.special *= _at_stage(mon.stage(SPA))
            self.physical_taken /= _at_stage(mon.stage(DEF))
            self.special_taken /= _at_stage(mon.stage(SPD))
            self.speed *= _at_stage(mon.stage(SPE))
        if mon.options & ALL_SLOTS:
            self.slots = mon.options & ALL_SLOTS
        if mon.volatiles is not NO_CONDITIONS:
            if mon.has(traits.BEHIND_DECOY):
                self.cover = 1.0
            if mon.volatiles.has(CONFUSION):
                self.idle += 0.5
            if mon.volatiles.has(_RECHARGING):
                self.idle += 1.0
            if mon.volatiles.has(_LEECH_SEED):
                self.drain += 1 / 8
        for entry in conditions.entries:
            if entry.condition is REFLECT or entry.condition is AURORA_VEIL:
                self.physical_taken *= 0.6
            if entry.condition is LIGHT_SCREEN or entry.condition is AURORA_VEIL:
                self.special_taken *= 0.6
            if entry.condition is _TAILWIND:
                self.speed *= 2

    def _cross_hazards(self, conditions: Conditions) -> None:
        loss = self.rock_loss if conditions.has(_STEALTH_ROCK) else 0.0
        if self.feels_spikes and (layers := conditions.get(_SPIKES).count):
            loss += 1 / float(10 - 2 * layers)
        self.entry_loss = loss if loss < self.hp else self.hp
        self.hp -= self.entry_loss


def larger(first: float, second: float) -> float:
    return first if first > second else second


def is_recovery(move: Move) -> bool:
    return move.category == STATUS and move.aim == SELF and "heal" in move.flags


def is_set_up(move: Move) -> bool:
    gains = rises(move.boosts) if move.aim == SELF else 0
    return stage_of(gains, ATK) + stage_of(gains, SPA) + stage_of(gains, SPE) > 0 or move.id in ("bellydrum", "curse")


def _at_stage(stage: i64) -> float:
    return float(2 + stage) / 2 if stage >= 0 else 2 / float(2 - stage)
