"""The fighters of one sampled battle, and who beats whom in the position at hand."""

from typing import Final, final

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.condition import NO_CONDITION
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena_agents.bots.searching.fighters import WEATHERS, Fighter

_LONGEST_DUEL: Final = 8.0  # turns
_LASTING_WEATHER: Final = 3  # turns left, from which it matters to the bench too
_OUT_HEALED: Final = 0.4  # damage that a recovery move outdoes


@final
class Board:
    """It serves every position that follows from `state`. After `look`, `standing` has the Pokémon with HP left."""

    def __init__(self, state: State) -> None:
        self._setup = state.setup
        self._teams = [self._line_up(state, state.p1), self._line_up(state, state.p2)]
        self._latest = [self._teams[0].copy(), self._teams[1].copy()]  # each slot's shape at the last `look`
        self._made = [len(self._teams[0]), len(self._teams[1])]
        self.standing: list[list[Fighter]] = [[], []]
        self.active = [self._teams[0][0], self._teams[1][0]]
        self.weather: i64 = 0
        self._is_weather_lasting = False
        self._is_reversed = False
        # What the last `duel` found.
        self.dealt = 0.0
        self.taken = 0.0
        self.order = 0.0  # 1 if the first moves first, -1 if last

    def _line_up(self, state: State, active: Pokemon) -> list[Fighter]:
        return [Fighter(self._setup, mon.withdrawn(), mon.slot, _is_tera(mon)) for mon in state.team_of(active)]

    def fighter(self, side: i64, slot: i64) -> Fighter:
        return self._latest[side][slot]

    def imagine(self, state: State, mon: Pokemon, is_tera: bool) -> Fighter:
        """This Pokémon as it would be if it terastallized, or if it were revived."""
        fighter = self._shaped(mon, is_tera)
        fighter.refresh(mon, state.side_of(mon).conditions, mon.hp > 0)
        return fighter

    def look(self, state: State) -> None:
        self._look_at_side(state, state.p1)
        self._look_at_side(state, state.p2)
        self.weather = 0
        if state.weather is not NO_CONDITION:
            while WEATHERS[self.weather] is not state.weather:
                self.weather += 1
            self._is_weather_lasting = state.field.get(state.weather).until - state.turn + 1 >= _LASTING_WEATHER
        self._is_reversed = state.field.traits & traits.REVERSED_SPEED != 0

    def _look_at_side(self, state: State, mon: Pokemon) -> None:
        latest, side = self._latest[mon.side], state.side_of(mon)
        active = latest[mon.slot] = self._shaped(mon, _is_tera(mon))
        active.refresh(mon, side.conditions, True)
        self.active[mon.side] = active
        standing = [active] if mon.hp else []
        for teammate in side.bench:
            if teammate.hp:
                fighter = latest[teammate.slot]
                if fighter.mon is not teammate or fighter.is_active:
                    fighter = latest[teammate.slot] = self._shaped(teammate, _is_tera(teammate))
                fighter.refresh(teammate, side.conditions, False)
                standing.append(fighter)
        self.standing[mon.side] = standing

    def _shaped(self, mon: Pokemon, is_tera: bool) -> Fighter:
        """Transform, a change of form and Terastallization each make another fighter of it."""
        first = self._teams[mon.side][mon.slot]
        if first.is_shaped_as(mon, is_tera):
            return first
        for other in first.others:
            if other.is_shaped_as(mon, is_tera):
                return other
        first.others.append(Fighter(self._setup, mon, self._made[mon.side], is_tera))
        self._made[mon.side] += 1
        return first.others[-1]

    def duel(self, first: Fighter, second: Fighter) -> float:
        """How far ahead the first would be if the two fought it out, from -1 to 1."""
        is_now = first.is_active or second.is_active
        weather: i64 = self.weather if is_now or self._is_weather_lasting else 0
        blow, reply = first.threat(second, weather), second.threat(first, weather)
        dealt, taken = first.damage(second, blow), second.damage(first, reply)
        gap = blow.speed * first.speed - reply.speed * second.speed
        order = 1.0 if gap > 0 else -1.0 if gap < 0 else 0.0
        if self._is_reversed and is_now:
            order = -order
        finishes, is_finished = blow.quick * first.physical > second.hp, reply.quick * second.physical > first.hp
        if finishes != is_finished:
            order = 1.0 if finishes else -1.0
        self.dealt, self.taken, self.order = dealt, taken, order
        needs, lasts = _turns_to_fell(second, dealt) + first.idle, _turns_to_fell(first, taken) + second.idle
        return (lasts - needs + order / 2) / (needs if needs > lasts else lasts)


def _is_tera(mon: Pokemon) -> bool:
    return mon.marked(marks.TERASTALLIZED)


def _turns_to_fell(target: Fighter, damage: float) -> float:
    """Whole turns, but for a slope where the damage roll decides."""
    if target.recovers and damage < _OUT_HEALED:
        damage *= _OUT_HEALED
    damage += target.drain
    if damage * _LONGEST_DUEL <= target.hp:
        return _LONGEST_DUEL + target.cover
    exact = target.hp / damage
    nearest = float(i64(exact + 0.5))
    turns = 1.0
    if nearest:
        odds = 0.5 + (exact - nearest) / (0.2 * nearest)
        turns = nearest + (0.0 if odds < 0 else 1.0 if odds > 1 else odds)
    return (2.0 if target.holds_on and turns < 2 else turns) + target.cover
