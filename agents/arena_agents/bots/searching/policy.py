"""How likely a good player is to make each choice, at a glance: a softmax over features of the choices."""

from __future__ import annotations

from math import exp
from typing import Final, final

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.condition import NO_CONDITION
from arena.engine.effects.conditions.hazards import Hazard
from arena.engine.move import FOE, FOE_SIDE, SELF, STATUS, Choice, Move
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, SPA, SPD, SPE, rises, stage_of
from arena_agents.bots.searching.board import Board
from arena_agents.bots.searching.features import Names, Sum
from arena_agents.bots.searching.fighters import Fighter, is_recovery, is_set_up

FEATURES: Final = Names()
_SHARE: Final[i64] = FEATURES.add("attack:share_of_hp_left")
_OF_BEST: Final[i64] = FEATURES.add("attack:share_of_best")
_BEST: Final[i64] = FEATURES.add("attack:best")
_HARMLESS: Final[i64] = FEATURES.add("attack:harmless")
_KNOCKOUT: Final[i64] = FEATURES.add("attack:knockout")
_FIRST_KNOCKOUT: Final[i64] = FEATURES.add("attack:knockout_first")
_ON_BENCH: Final[i64] = FEATURES.add("attack:on_bench")
_LAST_WORD: Final[i64] = FEATURES.add("priority_when_doomed")
_PIVOT: Final[i64] = FEATURES.add("pivot")
_PIVOT_LEAD: Final[i64] = FEATURES.add("pivot:lead")
_STATUS: Final[i64] = FEATURES.add("status")
_STATUS_DANGER: Final[i64] = FEATURES.add("status:danger")
_POINTLESS: Final[i64] = FEATURES.add("status:pointless")
_RECOVERY: Final[i64] = FEATURES.add("recovery")
_RECOVERY_NEED: Final[i64] = FEATURES.add("recovery:hp_missing")
_SET_UP: Final[i64] = FEATURES.add("set_up")
_SET_UP_ROOM: Final[i64] = FEATURES.add("set_up:hp_to_spare")
_SET_UP_DONE: Final[i64] = FEATURES.add("set_up:stages_held")
_INFLICTS: Final[i64] = FEATURES.add("inflicts_status")
_SLEEP: Final[i64] = FEATURES.add("inflicts_sleep")
_HAZARD: Final[i64] = FEATURES.add("hazard")
_SURROUNDINGS: Final[i64] = FEATURES.add("screen_or_weather")
_WHILE_ASLEEP: Final[i64] = FEATURES.add("usable_asleep")
_SWITCH: Final[i64] = FEATURES.add("switch")
_SWITCH_LEAD: Final[i64] = FEATURES.add("switch:lead")
_SWITCH_FROM: Final[i64] = FEATURES.add("switch:lead_given_up")
_SWITCH_BLOW: Final[i64] = FEATURES.add("switch:blow_on_entry")
_SWITCH_FALLS: Final[i64] = FEATURES.add("switch:falls_on_entry")
_SWITCH_SAVES: Final[i64] = FEATURES.add("switch:when_doomed")
_SWITCH_STAGES: Final[i64] = FEATURES.add("switch:stages_given_up")
_SWITCH_HAZARDS: Final[i64] = FEATURES.add("switch:entry_loss")
_SWITCH_AGAIN: Final[i64] = FEATURES.add("switch:before_acting")
_REPLACE_LEAD: Final[i64] = FEATURES.add("replace:lead")
_REPLACE_FIRST: Final[i64] = FEATURES.add("replace:knockout_first")
_REPLACE_HP: Final[i64] = FEATURES.add("replace:hp")
_TERA: Final[i64] = FEATURES.add("tera")
_TERA_LEAD: Final[i64] = FEATURES.add("tera:lead_gained")
_TERA_KNOCKOUT: Final[i64] = FEATURES.add("tera:knockout_gained")
_TERA_SAVES: Final[i64] = FEATURES.add("tera:saves")
_TERA_DOOMED: Final[i64] = FEATURES.add("tera:when_doomed")
_TERA_HP: Final[i64] = FEATURES.add("tera:hp")
_TERA_LATE: Final[i64] = FEATURES.add("tera:few_left")
_LEAD_MEAN: Final[i64] = FEATURES.add("lead:mean_lead")
_LEAD_HAZARD: Final[i64] = FEATURES.add("lead:hazard")
_LEAD_PIVOT: Final[i64] = FEATURES.add("lead:pivot")
_REVIVAL: Final[i64] = FEATURES.add("revival")
_REVIVE_MEAN: Final[i64] = FEATURES.add("revive:mean_lead")


@final
class Policy:
    def __init__(self, weights: dict[str, float]) -> None:
        self._sum = Sum(FEATURES.line_up(weights))

    def odds(self, board: Board, state: State, side: i64, choices: list[Choice]) -> list[float]:
        """They add up to 1. The board must have looked at this state."""
        if len(choices) == 1:
            return [1.0]
        outlook, score, total = _Outlook(board, state, board.active[side]), self._sum, 0.0
        odds: list[float] = []
        for choice in choices:
            score.total = 0.0
            outlook.add(score, choice)
            weight = exp(score.total)
            total += weight
            odds.append(weight)
        return [weight / total for weight in odds]


def choice_features(board: Board, state: State, side: i64, choice: Choice) -> list[float]:
    """The amount of each of `FEATURES`."""
    score = Sum(FEATURES.line_up({}))
    score.amounts = amounts = FEATURES.line_up({})
    board.look(state)
    _Outlook(board, state, board.active[side]).add(score, choice)
    return amounts


@final
class _Outlook:
    """How the duel on the field stands for one side."""

    def __init__(self, board: Board, state: State, me: Fighter) -> None:
        self.board = board
        self.state = state
        self.side = me.mon.side
        self.me = me
        self.foe = board.active[1 - me.mon.side]
        self._as_tera: _Outlook | None = None
        self.lead = board.duel(self.me, self.foe)
        self.best = board.dealt
        self.danger = _share(board.taken, self.me.hp) if not self.foe.idle else 0.0
        self.is_first = board.order > 0
        self.is_doomed = self.danger == 1 and not self.is_first
        self.foe_slot = self._likely_attack()

    def _likely_attack(self) -> i64:
        foe, threat = self.foe, self.foe.threat(self.me, self.board.weather)
        likeliest: i64 = 0
        most = -1.0
        for slot in range(i64(len(foe.moves))):
            if foe.slots >> slot & 1 and (damage := foe.damage_of(slot, self.me, threat)) > most:
                likeliest, most = slot, damage
        return likeliest

    def add(self, score: Sum, choice: Choice) -> None:
        move = choice.move
        if choice.tera:
            self._add_tera(score, choice)
            return
        if self.me.mon.marked(marks.PREVIEWING | marks.REVIVING):
            self._add_pick(score, choice.slot)
            return
        if move is None:
            self._add_switch(score, self.board.fighter(self.side, choice.slot))
            return
        if move.priority > 0 and self.is_doomed:
            score.add(_LAST_WORD, 1.0)
        if move.pivots and move.id != "revivalblessing":
            score.add(_PIVOT, 1.0)
            score.add(_PIVOT_LEAD, self.lead)
        if move.category == STATUS:
            self._add_status_move(score, move, self.me.mon, self.foe.mon)
        elif 0 <= (slot := self.me.mon.body.slot_of(move)) < len(self.me.moves):
            self._add_attack(score, move, slot)

    def _add_tera(self, score: Sum, choice: Choice) -> None:
        tera, foe = self._as_tera, self.foe
        if tera is None:
            tera = self._as_tera = _Outlook(self.board, self.state, self.board.imagine(self.state, self.me.mon, True))
        tera.add(score, choice.plain)
        score.add(_TERA, 1.0)
        score.add(_TERA_LEAD, tera.lead - self.lead)
        score.add(_TERA_KNOCKOUT, 1.0 if self.best < foe.hp <= tera.best else 0.0)
        score.add(_TERA_SAVES, self.danger - tera.danger)
        score.add(_TERA_DOOMED, 1.0 if tera.is_doomed else 0.0)
        score.add(_TERA_HP, self.me.hp)
        score.add(_TERA_LATE, 1 / float(len(self.board.standing[self.side])))

    def _add_pick(self, score: Sum, slot: i64) -> None:
        """Of a lead at team preview, or of a teammate to revive: either may meet any of the foe's team."""
        board, mon = self.board, self.state.team_of(self.me.mon)[slot]
        picked = board.fighter(self.side, slot) if mon.hp else board.imagine(self.state, mon, False)
        if not mon.hp:
            picked.hp = 0.5
        foes = board.standing[1 - self.side]
        score.add(_LEAD_MEAN if mon.hp else _REVIVE_MEAN, sum([board.duel(picked, foe) for foe in foes]) / len(foes))
        if mon.hp:
            score.add(_LEAD_HAZARD, 1.0 if any(move.aim == FOE_SIDE for move in picked.moves) else 0.0)
            score.add(_LEAD_PIVOT, 1.0 if any(move.pivots for move in picked.moves) else 0.0)

    def _add_attack(self, score: Sum, move: Move, slot: i64) -> None:
        me, foe, weather = self.me, self.foe, self.board.weather
        damage = me.damage_of(slot, foe, me.threat(foe, weather))
        if not damage:
            score.add(_HARMLESS, 1.0)
        else:
            score.add(_SHARE, _share(damage, foe.hp))
            score.add(_OF_BEST, _share(damage, self.best if self.best < foe.hp else foe.hp))
            score.add(_BEST, 1.0 if damage >= self.best else 0.0)
            if damage >= foe.hp:
                score.add(_KNOCKOUT, 1.0)
                score.add(_FIRST_KNOCKOUT, 1.0 if self.is_first or move.priority > 0 else 0.0)
        foes, total = self.board.standing[1 - self.side], 0.0
        for other in foes:
            total += _share(me.damage_of(slot, other, me.threat(other, weather)), other.hp)
        score.add(_ON_BENCH, total / float(len(foes)))

    def _add_status_move(self, score: Sum, move: Move, mon: Pokemon, foe: Pokemon) -> None:
        score.add(_STATUS, 1.0)
        score.add(_STATUS_DANGER, self.danger)
        if self._is_pointless(move, mon, foe):
            score.add(_POINTLESS, 1.0)
        elif move.id == "revivalblessing":
            side = self.state.side_of(mon)
            score.add(_REVIVAL if len(side.switches) < len(side.bench) else _POINTLESS, 1.0)
        elif move.usable_asleep:
            score.add(_WHILE_ASLEEP, 1.0)
        elif move.status is not NO_CONDITION:
            score.add(_SLEEP if move.status.halts_hits else _INFLICTS, 1.0)
        elif move.aim == FOE_SIDE:
            score.add(_HAZARD, float(len(self.board.standing[1 - self.side]) - 1) / 5)
        elif move.side_condition is not NO_CONDITION or move.field_condition is not NO_CONDITION:
            score.add(_SURROUNDINGS, 1.0)
        elif move.aim == SELF and is_recovery(move):
            score.add(_RECOVERY, 1.0)
            score.add(_RECOVERY_NEED, 1 - self.me.hp)
        elif move.aim == SELF and is_set_up(move):
            score.add(_SET_UP, 1.0)
            score.add(_SET_UP_ROOM, self.me.hp * (1 - self.danger))
            score.add(_SET_UP_DONE, _stage_count(rises(mon.stages)) / 4)

    def _is_pointless(self, move: Move, mon: Pokemon, foe: Pokemon) -> bool:
        """A quick guess: the search finds out what it misses."""
        state = self.state
        if move.status is not NO_CONDITION:
            return foe.has_status() or foe.types & move.status.immune_types != 0 or foe.has(traits.BEHIND_DECOY)
        if isinstance(move.side_condition, Hazard):
            return move.side_condition.layers(state, foe) == move.side_condition.most_layers
        if move.usable_asleep:
            return not mon.status.halts_hits
        target = foe if move.aim == FOE else mon
        return (
            target.volatiles.has(move.volatile)
            or state.side_of(mon).conditions.has(move.side_condition)
            or state.field.has(move.field_condition)
            or (mon.hp == mon.max_hp and move.heal_share > 0)
        )

    def _add_switch(self, score: Sum, newcomer: Fighter) -> None:
        board, foe, mon = self.board, self.foe, self.me.mon
        lead = board.duel(newcomer, foe) if foe.mon.hp else 0.0
        if mon.marked(marks.LEAVING) and not foe.mon.will_move():
            score.add(_REPLACE_LEAD, lead)
            score.add(_REPLACE_HP, newcomer.hp)
            score.add(_REPLACE_FIRST, 1.0 if foe.mon.hp and board.order > 0 and board.dealt >= foe.hp else 0.0)
            return
        blow = foe.damage_of(self.foe_slot, newcomer, foe.threat(newcomer, board.weather))
        score.add(_SWITCH, 1.0)
        score.add(_SWITCH_LEAD, lead)
        score.add(_SWITCH_FROM, self.lead)
        score.add(_SWITCH_BLOW, _share(blow, 1.0))
        score.add(_SWITCH_FALLS, _share(blow, newcomer.hp))
        score.add(_SWITCH_SAVES, self.me.hp if self.is_doomed else 0.0)
        score.add(_SWITCH_STAGES, _stage_count(mon.stages) / 4)
        score.add(_SWITCH_HAZARDS, newcomer.entry_loss)
        score.add(_SWITCH_AGAIN, 0.0 if mon.marked(marks.HAS_ACTED) else 1.0)


def _share(part: float, whole: float) -> float:
    return part / whole if part < whole else 1.0


def _stage_count(stages: i64) -> float:
    if not stages:
        return 0.0
    attack = stage_of(stages, ATK) + stage_of(stages, SPA) + stage_of(stages, SPE)
    return float(attack + stage_of(stages, DEF) + stage_of(stages, SPD))
