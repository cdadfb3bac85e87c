"""The chance of winning from a position: a logistic sum of features, each of which is side 0's less side 1's."""

from math import exp, sqrt
from typing import Final, final

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.applied import Conditions
from arena.engine.choices import MAY_SWITCH
from arena.engine.condition import CONDITIONS, NO_CONDITION
from arena.engine.effects.conditions.hazards import Hazard
from arena.engine.effects.conditions.rooms import TRICK_ROOM
from arena.engine.item import NO_ITEM
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import STAT_COUNT, STAT_NAMES
from arena_agents.bots.searching.board import Board
from arena_agents.bots.searching.features import Names, Sum
from arena_agents.bots.searching.fighters import Fighter, larger

FEATURES: Final = Names()
# Summed over a team.
_STANDING: Final[i64] = FEATURES.add("standing")
_HP: Final[i64] = FEATURES.add("hp")
_HP_ROOT: Final[i64] = FEATURES.add("hp_root")
_ENTRY_LOSS: Final[i64] = FEATURES.add("entry_loss")
_DOOMED: Final[i64] = FEATURES.add("doomed_by_hazards")
_ITEM: Final[i64] = FEATURES.add("item")
_IDLE: Final[i64] = FEATURES.add("idle_turns")
_DRAIN: Final[i64] = FEATURES.add("drain")
_SETS_UP: Final[i64] = FEATURES.add("sets_up")
_RECOVERS: Final[i64] = FEATURES.add("recovers")
_CAN_MEND: Final[i64] = FEATURES.add("hp_to_recover")
_HOLDS_ON: Final[i64] = FEATURES.add("holds_on")
_POWER: Final[i64] = FEATURES.add("power")
_HEALTHY_POWER: Final[i64] = FEATURES.add("power_by_hp")
_STRONG: Final[i64] = FEATURES.add("lead_where_ahead")
# Of all the duels between the two teams.
_MEAN_LEAD: Final[i64] = FEATURES.add("mean_lead")
_TOTAL_LEAD: Final[i64] = FEATURES.add("total_lead")
_ORDER: Final[i64] = FEATURES.add("moves_first")
_ROOM: Final[i64] = FEATURES.add("moves_first_in_room")
_WEATHER_LEAD: Final[i64] = FEATURES.add("lead_by_weather_turns")
_UNANSWERED: Final[i64] = FEATURES.add("mean_worst_lead")
_SWEEPER: Final[i64] = FEATURES.add("best_worst_lead")
_SURE_SWEEPER: Final[i64] = FEATURES.add("beats_all")
# Of the Pokémon on the field.
_ACTIVE_LEAD: Final[i64] = FEATURES.add("active_lead")
_ACTIVE_KNOCKOUT: Final[i64] = FEATURES.add("active_knocks_out_first")
_ACTIVE_POWER: Final[i64] = FEATURES.add("active_power")
_ACTIVE_MEAN: Final[i64] = FEATURES.add("active_mean_lead")
_ACTIVE_WORST: Final[i64] = FEATURES.add("active_worst_lead")
_CORNERED: Final[i64] = FEATURES.add("cornered_lead")
_FREE_ENTRY: Final[i64] = FEATURES.add("free_entry")
_FREE_ENTRY_LEAD: Final[i64] = FEATURES.add("free_entry_lead")
_YET_TO_MOVE: Final[i64] = FEATURES.add("yet_to_move")
_CAN_TERA: Final[i64] = FEATURES.add("can_tera")
_REVIVING: Final[i64] = FEATURES.add("reviving")
_RAISED: Final[list[int]] = [FEATURES.add(f"raised:{stat}") for stat in STAT_NAMES]
_LOWERED: Final[list[int]] = [FEATURES.add(f"lowered:{stat}") for stat in STAT_NAMES]
_CONDITIONS: Final[dict[str, int]] = {id: FEATURES.add(f"condition:{id}") for id in sorted(CONDITIONS) if id}

_MOST_STANDING: Final = 12


def earliness(standing: int) -> float:
    """1 with both teams whole, and 0 with one Pokémon each."""
    return max(standing - 2, 0) / (_MOST_STANDING - 2)


@final
class Evaluation:
    def __init__(self, early: dict[str, float], late: dict[str, float], confidence: float) -> None:
        """`confidence` scales the log-odds."""
        pairs = list(zip(FEATURES.line_up(early), FEATURES.line_up(late), strict=True))
        self._sums = [
            Sum([confidence * (last + (first - last) * earliness(standing)) for first, last in pairs])
            for standing in range(_MOST_STANDING + 1)
        ]

    def chance(self, board: Board, state: State) -> float:
        """That side 0 wins, with a draw as half."""
        if state.winner is not None:
            return 1.0 if state.winner == "p1" else 0.0 if state.winner == "p2" else 0.5
        board.look(state)
        score = self._sums[len(board.standing[0]) + len(board.standing[1])]
        score.total = 0.0
        _add_position(score, board, state)
        return 1 / (1 + exp(-score.total)) if score.total > -30 else 0.0


def position_features(board: Board, state: State) -> list[float]:
    """The amount of each of `FEATURES`, in a battle that is not over."""
    score = Sum(FEATURES.line_up({}))
    score.amounts = amounts = FEATURES.line_up({})
    board.look(state)
    _add_position(score, board, state)
    return amounts


def _add_position(score: Sum, board: Board, state: State) -> None:
    _add_duels(score, board, state)
    _add_team(score, board.standing[0], float(len(board.standing[1])), 1.0)
    _add_team(score, board.standing[1], float(len(board.standing[0])), -1.0)
    _add_side(score, board, state, state.p1, 1.0)
    _add_side(score, board, state, state.p2, -1.0)
    if state.p1.hp and state.p2.hp and not (state.p1.marks | state.p2.marks) & marks.LEAVING:
        _add_encounter(score, board, board.active[0], board.active[1])


def _add_duels(score: Sum, board: Board, state: State) -> None:
    firsts, seconds = board.standing[0], board.standing[1]
    for second in seconds:
        second.lead_sum = second.power_sum = 0.0
        second.worst_lead = 1.0
    leads = orders = 0.0
    for first in firsts:
        lead_sum = power_sum = 0.0
        worst = 1.0
        for second in seconds:
            lead = board.duel(first, second)
            lead_sum += lead
            second.lead_sum -= lead
            worst = lead if lead < worst else worst
            second.worst_lead = -lead if -lead < second.worst_lead else second.worst_lead
            power_sum += board.dealt if board.dealt < 1 else 1.0
            second.power_sum += board.taken if board.taken < 1 else 1.0
            orders += board.order
        first.lead_sum, first.power_sum, first.worst_lead = lead_sum, power_sum, worst
        leads += lead_sum
    duels = float(len(firsts) * len(seconds))
    score.add(_MEAN_LEAD, leads / duels)
    score.add(_TOTAL_LEAD, leads / sqrt(duels))
    score.add(_ORDER, orders / duels)
    if state.field.traits & traits.REVERSED_SPEED:
        score.add(_ROOM, orders / duels * float(state.field.get(TRICK_ROOM).until - state.turn + 1))
    if state.weather is not NO_CONDITION:
        score.add(_WEATHER_LEAD, leads / duels * float(state.field.get(state.weather).until - state.turn + 1) / 5)


def _add_team(score: Sum, team: list[Fighter], foes: float, sign: float) -> None:
    hp = roots = power = healthy_power = strength = worst_sum = 0.0
    best_worst = -1.0
    for fighter in team:
        mon, root = fighter.mon, sqrt(fighter.hp)
        hp += fighter.hp
        roots += root
        power += fighter.power_sum
        healthy_power += fighter.power_sum * fighter.hp
        strength += larger(fighter.lead_sum, 0.0)
        worst_sum += fighter.worst_lead
        best_worst = larger(best_worst, fighter.worst_lead)
        if fighter.entry_loss:
            score.add(_ENTRY_LOSS, sign * fighter.entry_loss)
            score.add(_DOOMED, 0.0 if fighter.hp > 0 else sign)
        if mon.status is not NO_CONDITION:
            score.add(_CONDITIONS[mon.status.id], sign * root)
            score.add(_IDLE, sign * fighter.idle * root)
        if mon.item is not NO_ITEM:
            score.add(_ITEM, sign * root)
        if fighter.drain:
            score.add(_DRAIN, sign * fighter.drain * root * 4)
        if fighter.sets_up:
            score.add(_SETS_UP, sign * fighter.hp)
        if fighter.recovers or fighter.regenerates:
            score.add(_RECOVERS, sign * root)
            score.add(_CAN_MEND, sign * root * (1 - fighter.hp))
        if fighter.holds_on:
            score.add(_HOLDS_ON, sign)
    size = float(len(team))
    score.add(_STANDING, sign * size)
    score.add(_HP, sign * hp)
    score.add(_HP_ROOT, sign * roots)
    score.add(_POWER, sign * power / foes)
    score.add(_HEALTHY_POWER, sign * healthy_power / foes)
    score.add(_STRONG, sign * strength / foes)
    score.add(_UNANSWERED, sign * worst_sum / size)
    score.add(_SWEEPER, sign * best_worst)
    score.add(_SURE_SWEEPER, sign * larger(best_worst, 0.0))


def _add_side(score: Sum, board: Board, state: State, mon: Pokemon, sign: float) -> None:
    side, fighter, foe = state.side_of(mon), board.active[mon.side], board.active[1 - mon.side]
    _add_conditions(score, state, side.conditions, sign, float(len(side.switches)))
    if state.can_tera(mon):
        score.add(_CAN_TERA, sign)
    if mon.marked(marks.REVIVING):
        score.add(_REVIVING, sign)
    elif not mon.hp or mon.marked(marks.LEAVING):
        if foe.mon.hp:
            best = -1.0
            for candidate in board.standing[mon.side]:
                if candidate is not fighter:
                    best = larger(best, board.duel(candidate, foe))
            score.add(_FREE_ENTRY, sign)
            score.add(_FREE_ENTRY_LEAD, sign * best)
            score.add(_YET_TO_MOVE, -sign if foe.mon.will_move() else 0.0)
        return
    score.add(_ACTIVE_MEAN, sign * fighter.lead_sum / float(len(board.standing[1 - mon.side])))
    score.add(_ACTIVE_WORST, sign * fighter.worst_lead)
    for entry in mon.volatiles.entries:
        score.add(_CONDITIONS[entry.condition.id], sign)
    if mon.stages:
        for stat in range(i64(STAT_COUNT)):
            stage = float(mon.stage(stat))
            if stage > 0:
                score.add(_RAISED[stat], sign * sqrt(stage * fighter.hp))
            elif stage < 0:
                score.add(_LOWERED[stat], sign * sqrt(-stage * fighter.hp))


def _add_conditions(score: Sum, state: State, conditions: Conditions, sign: float, benched: float) -> None:
    for entry in conditions.entries:
        if isinstance(entry.condition, Hazard):
            amount = sqrt(float(entry.count)) * benched / 5
        else:
            amount = float(entry.until - state.turn + 1) / 5 if entry.condition.turns > 3 else 1.0
        score.add(_CONDITIONS[entry.condition.id], sign * amount)


def _add_encounter(score: Sum, board: Board, first: Fighter, second: Fighter) -> None:
    lead = board.duel(first, second)
    dealt, taken = board.dealt, board.taken
    score.add(_ACTIVE_LEAD, lead)
    score.add(_ACTIVE_POWER, _capped(dealt, second.hp, first.idle) - _capped(taken, first.hp, second.idle))
    if board.order > 0 and dealt > second.hp and not first.idle:
        score.add(_ACTIVE_KNOCKOUT, 1.0)
    elif board.order < 0 and taken > first.hp and not second.idle:
        score.add(_ACTIVE_KNOCKOUT, -1.0)
    if not (first.mon if lead < 0 else second.mon).options & MAY_SWITCH:
        score.add(_CORNERED, lead)


def _capped(damage: float, hp: float, idle: float) -> float:
    return 0.0 if idle >= 1 else damage if damage < hp else hp
