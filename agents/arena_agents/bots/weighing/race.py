"""What comes of two Pokémon trading their best attacks."""

from functools import cache
from typing import Final, final

from mypy_extensions import i64

from arena.analysis.damage import damage_per_turn
from arena.analysis.guesses import learnable_moves
from arena.analysis.trials import EVEN
from arena.engine import marks, traits
from arena.engine.catalog import STRUGGLE
from arena.engine.choices import legal, offer
from arena.engine.dice import ACTION_TIE
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.conditions.statuses import FREEZE, PARALYSIS, SLEEP
from arena.engine.move import PHYSICAL, SPECIAL, Move
from arena.engine.order import faster
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES
from arena.engine.state import State
from arena.engine.upkeep import run_upkeep

KNOCKOUT: Final = 0.4  # what a Pokémon is worth beyond its HP
DISCOUNT: Final = 0.95  # for each turn: the foe may not stay to fight it out
_TURNS: Final = 5.0
_STEADY_GAIN: Final = 1 / 16
_UNSEEN_EDGE: Final = 1.15  # a foe has usually put more into attacking than the neutral guess
_SPREAD: Final = 0.35  # how far, as a share, a blow may be from its estimate


@final
class Runner:
    """One side of a race. `drift`, its gain each turn, is a share of its own HP, and `damage` of the foe's."""

    def __init__(self, state: State, mon: Pokemon, drift: float, is_foe: bool) -> None:
        self.drift = drift
        self.has_decoy = mon.has(traits.BEHIND_DECOY)
        self.idle_turns = 1.5 if mon.status is SLEEP else 3.0 if mon.status is FREEZE else 0.0
        self.reliability = (0.75 if mon.status is PARALYSIS else 1.0) * (0.75 if mon.volatiles.has(CONFUSION) else 1.0)
        self.damage = 0.0
        self.move = STRUGGLE
        self.quick_damage = 0.0  # of its best priority move
        for choice in legal(state, mon.side):
            move = choice.move
            if move is not None and move is not STRUGGLE:
                self._consider(state, mon, move)
        if is_foe:
            if len(mon.body.moves) < 4:
                for move in _likely_attacks(mon.body.species):
                    self._consider(state, mon, move)
            self.damage *= _UNSEEN_EDGE
        # Within one run of the race.
        self.hp = 0.0
        self.is_covered = False

    def _consider(self, state: State, mon: Pokemon, move: Move) -> None:
        damage = damage_per_turn(state, mon.side, move)
        if damage > self.damage:
            self.damage, self.move = damage, move
        if move.priority > 0 and damage > self.quick_damage:
            self.quick_damage = damage

    def activity(self, turn: float) -> float:
        """How likely it is to act on this turn of the race, from 0."""
        return self.reliability * clamp(turn + 1 - self.idle_turns, 0.0, 1.0)


@final
class Race:
    """The two active Pokémon of a state, as `side` sees them, once this turn's passing conditions are over."""

    def __init__(self, state: State, side: i64) -> None:
        mine, foe = state.active(side), state.active(1 - side)
        rested = state.copy()
        rested.luck = EVEN
        run_upkeep(rested)
        my_drift, foe_drift = share(rested.active(side)) - share(mine), share(rested.active(1 - side)) - share(foe)
        if not rested.p1.hp or not rested.p2.hp:
            rested = state.copy()
        rested.p1.marks &= ~marks.LEAVING
        rested.p2.marks &= ~marks.LEAVING
        offer(rested)
        self.me = Runner(rested, rested.active(side), my_drift, False)
        self.foe = Runner(rested, rested.active(1 - side), foe_drift, True)
        self.leads = faster(rested, ACTION_TIE).side == side
        self._weight = 1.0  # within one run: the chance that both still stand, discounted

    def value(self, hp: float, foe_hp: float, foe_to_move: bool) -> float:
        """My gain from here on. I have had my go in the present turn; with `foe_to_move`, the foe has not."""
        me, foe = self.me, self.foe
        me.hp, me.is_covered = hp, me.has_decoy
        foe.hp, foe.is_covered = foe_hp, foe.has_decoy
        self._weight = 1.0
        value = -self._attack(foe, me, 0.0) if foe_to_move else 0.0
        turn = 0.0
        while turn < _TURNS and self._weight > 0.01:
            value += self._drift(me, turn) - self._drift(foe, turn)
            self._weight *= DISCOUNT
            turn += 1
            if me.quick_damage > foe.hp or (self.leads and foe.quick_damage <= me.hp):
                value += self._attack(me, foe, turn) - self._attack(foe, me, turn)
            else:
                value -= self._attack(foe, me, turn) - self._attack(me, foe, turn)
        return value

    def _attack(self, user: Runner, target: Runner, turn: float) -> float:
        if target.is_covered:
            target.is_covered = False
            return 0.0
        odds = user.activity(turn)
        falls = odds * knockout_chance(user.damage, target.hp)
        gain = self._weight * (odds * clamp(user.damage, 0.0, target.hp) + falls * KNOCKOUT)
        target.hp = after_surviving(odds * user.damage, target.hp)
        self._weight *= 1 - falls
        return gain

    def _drift(self, runner: Runner, turn: float) -> float:
        drift = _STEADY_GAIN if turn and runner.drift > 2 * _STEADY_GAIN else runner.drift  # a Wish comes only once
        weight, change = self._weight, clamp(drift, -runner.hp, 1 - runner.hp)
        runner.hp += change
        if runner.hp > 0:
            return weight * change
        self._weight = 0.0
        return weight * (change - KNOCKOUT)


def clamp(value: float, least: float, most: float) -> float:
    return least if value < least else most if value > most else value


def share(mon: Pokemon) -> float:
    return float(mon.hp) / float(mon.max_hp)


def knockout_chance(damage: float, hp: float) -> float:
    return clamp(0.5 + (damage - hp) / (_SPREAD * damage), 0.0, 1.0) if damage > 0 else 0.0


def after_surviving(damage: float, hp: float) -> float:
    return clamp(hp - damage, 0.004, 1.0)


@cache
def _likely_attacks(species: str) -> list[Move]:
    """For each of its types, its best plain attack that uses its better stat."""
    record = SPECIES[species]
    category: i64 = PHYSICAL if record.base_stats[1] > record.base_stats[3] else SPECIAL
    best: dict[str, Move] = {}
    for move in learnable_moves(species):
        is_plain = not move.record.special and move.accuracy >= 80 and move.power <= 100
        if is_plain and move.category == category and move.type.name in record.types:
            rival = best.get(move.type.name)
            if rival is None or move.power * move.accuracy > rival.power * rival.accuracy:
                best[move.type.name] = move
    return list(best.values())
