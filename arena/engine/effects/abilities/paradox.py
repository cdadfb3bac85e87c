"""Protosynthesis, Quark Drive, and the Booster Energy that stands in for their sun or terrain."""

from typing import Final

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.ability import Ability
from arena.engine.applied import ABSENT, Applied
from arena.engine.effects.conditions.terrain import ELECTRIC_TERRAIN
from arena.engine.effects.conditions.weather import SUN
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import HALF_MORE, THREE_TENTHS_MORE, UNCHANGED, Modifier
from arena.engine.move import PHYSICAL
from arena.engine.ops.items import use_item
from arena.engine.ops.volatiles import Volatile, attach, end_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.records import AbilityRecord, SpeciesRecord
from arena.engine.state import State
from arena.engine.stats import ATK, SPA, SPE, STAT_NAMES

_FIRST_PARADOX_NUMBERS: Final = range(984, 996)
_LATER_PARADOX_NUMBERS: Final = (1005, 1006, 1009, 1010)


class Energised(Volatile):
    """Raises one stat. Its count is 1 if Booster Energy gave it, and then it outlasts the sun or terrain."""

    passes = False
    shows_count = True

    def __init__(self, ability: str, stat: i64) -> None:
        super().__init__(ability + STAT_NAMES[stat])
        self.stat = stat

    def _raises(self, mon: Pokemon, stat: i64) -> bool:
        return stat == self.stat and not mon.has(traits.NO_ABILITY)

    def attack_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE if self._raises(hit.user, ATK if hit.category == PHYSICAL else SPA) else UNCHANGED

    def defense_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE if self._raises(hit.target, hit.defense_stat) else UNCHANGED

    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return HALF_MORE if self._raises(mon, SPE) else UNCHANGED


class Protosynthesis(Ability):
    """In sun, raises its holder's highest stat."""

    entry_order: i64 = 2

    def __init__(self, id: str, record: AbilityRecord) -> None:
        super().__init__(id, record)
        self._by_stat = [Energised(id, stat) for stat in range(SPE + 1)]

    def is_fuelled(self, state: State) -> bool:
        return state.weather is SUN

    def energy_of(self, mon: Pokemon) -> Applied:
        for entry in mon.volatiles.entries:
            if isinstance(entry.condition, Energised):
                return entry
        return ABSENT

    def energise(self, state: State, mon: Pokemon, count: i64) -> None:
        best: i64 = ATK
        for stat in range(i64(SPE + 1)):
            if mon.staged_stat(stat) > mon.staged_stat(best):
                best = stat
        attach(state, mon, state.apply(self._by_stat[best], 0, count), self, mon)

    def on_entry(self, state: State, mon: Pokemon) -> None:
        self.on_climate_change(state, mon)

    def on_climate_change(self, state: State, mon: Pokemon) -> None:
        energy = self.energy_of(mon)
        if energy is ABSENT and self.is_fuelled(state):
            self.energise(state, mon, 0)
        elif energy is not ABSENT and not energy.count and not self.is_fuelled(state):
            end_volatile(state, mon, energy.condition)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        end_volatile(state, mon, self.energy_of(mon).condition)


class QuarkDrive(Protosynthesis):
    def is_fuelled(self, state: State) -> bool:
        return state.terrain is ELECTRIC_TERRAIN


class BoosterEnergy(Item):
    entry_order: i64 = 2

    def belongs_to(self, species: SpeciesRecord) -> bool:
        return species.number in _FIRST_PARADOX_NUMBERS or species.number in _LATER_PARADOX_NUMBERS

    def on_entry(self, state: State, mon: Pokemon) -> None:
        self.on_update(state, mon)

    def on_update(self, state: State, mon: Pokemon) -> None:
        ability = mon.ability
        if not isinstance(ability, Protosynthesis) or mon.has(traits.NO_ABILITY) or mon.marked(marks.ENTERING):
            return
        if not ability.is_fuelled(state) and use_item(state, mon) and ability.energy_of(mon) is ABSENT:
            ability.energise(state, mon, 1)
