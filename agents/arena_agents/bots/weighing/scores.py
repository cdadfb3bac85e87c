"""A score for each choice: what it does at once, and then the race that it leaves."""

from typing import Final, final

from mypy_extensions import i64

from arena.analysis.damage import damage_per_turn
from arena.analysis.dead import dead_kind
from arena.analysis.reconstruct import own_side, recall, reconstruct
from arena.analysis.trials import (
    EVEN,
    aim,
    chance_to_hit,
    goes_first,
    is_committed,
    must_come_round,
    terastallized,
    try_move,
)
from arena.engine import marks
from arena.engine.choices import parse_choice
from arena.engine.dice import fixed_roll
from arena.engine.effects.conditions.mind import FLINCH
from arena.engine.move import STATUS, Move
from arena.engine.moving import forced_move
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.switching import run_entries, switch
from arena_agents.bots.weighing.assets import stage_assets, team_assets
from arena_agents.bots.weighing.picks import score_lead, score_revival
from arena_agents.bots.weighing.race import DISCOUNT, KNOCKOUT, Race, after_surviving, clamp, knockout_chance, share
from arena_protocol.events import Event, MoveUsed, Switched, TurnStarted
from arena_protocol.views import View

DEAD: Final = -100.0  # added to the score of a dead choice, and far more than live ones ever differ by
_SWITCH_COST: Final = 0.15  # so that it takes a clear gain to give up a turn
_STATUS_MOVE_COST: Final = 0.03  # likewise; it also makes headway where nothing else would
_TERA_COST: Final = 0.02  # and this for each teammate that might have a better use for it:
_TERA_CLAIM: Final = 0.13
_COMES_ROUND: Final = 0.35  # the chance that it wakes or thaws in time to move
_THREE_DRAWS: Final = [fixed_roll(luck) for luck in (0.2, 0.5, 0.8)]  # for the move that Sleep Talk picks
_DAMAGE_WORTH: Final = 1.1  # damage now is surer than damage in the race
_HEALING_WORTH: Final = 0.8  # HP regained is worth less than HP taken, which ends the game


def score_choices(view: View, events: list[Event], choices: list[str]) -> list[float]:
    state = reconstruct(view)
    recall(state, events)
    parsed = [parse_choice(text) for text in choices]
    side = own_side(view)
    if view.preview:
        return [score_lead(state, side, choice) for choice in parsed]
    if parsed and parsed[0].move is None and view.me.team[parsed[0].slot].fainted:
        return [score_revival(state, side, choice) for choice in parsed]
    is_replacement = all(choice.move is None for choice in parsed)
    scorer = _Scorer(state, side, not is_replacement or _foe_has_yet_to_act(view, events))
    as_tera = _Scorer(terastallized(state, side), side, True) if any(choice.tera for choice in parsed) else scorer
    scores: list[float] = []
    for choice in parsed:
        move = choice.move
        if move is not None:
            scores.append(as_tera.move(move) - scorer.tera_cost() if choice.tera else scorer.move(move))
        else:
            scores.append(scorer.entry(choice.slot) - (0.0 if is_replacement else scorer.switch_cost()))
    return scores


def _foe_has_yet_to_act(view: View, events: list[Event]) -> bool:
    """After a pivot move or a faint."""
    if view.me.active.fainted or view.foe.active.fainted:
        return False
    for event in reversed(events):
        if isinstance(event, TurnStarted):
            break
        if isinstance(event, (MoveUsed, Switched)) and event.side != view.seat:
            return False
    return True


@final
class _Scorer:
    def __init__(self, state: State, side: i64, foe_to_move: bool) -> None:
        foe = state.active(1 - side)
        if not foe.hp and state.can_switch(foe):
            switch(state, foe, state.side_of(foe).switches[-1].slot, False)
        state.luck = EVEN
        self.state = state
        self.side = side
        self.foe_to_move = foe_to_move
        self.mine = state.active(side)
        self.foe = state.foe(self.mine)
        self.assets = team_assets(state, side)
        self._race: Race | None = None
        self._entries: dict[int, float] = {}

    def race(self) -> Race:
        if self._race is None:
            self._race = Race(self.state, self.side)
        return self._race

    def switch_cost(self) -> float:
        """Double for one that has only just come in, and growing, so that two of these bots do not swap for ever."""
        return _SWITCH_COST * (1.0 if self.mine.marked(marks.HAS_ACTED) else 2.0) * (1 + float(self.state.turn) / 200)

    def tera_cost(self) -> float:
        return _TERA_COST + _TERA_CLAIM * len(self.state.side_of(self.mine).switches)

    def entry(self, slot: i64) -> float:
        if slot not in self._entries:
            self._entries[slot] = self._enter(slot, self.foe_to_move)
        return self._entries[slot]

    def _enter(self, slot: i64, foe_to_move: bool) -> float:
        after = self.state.copy()
        was = share(after.team_of(self.mine)[slot])
        switch(after, after.active(self.side), slot, False)
        run_entries(after)
        mine = after.active(self.side)
        if not mine.hp:
            return -was - KNOCKOUT
        value = Race(after, self.side).value(share(mine), share(self.foe), foe_to_move)
        return value + share(mine) - was - stage_assets(self.foe)

    def move(self, move: Move) -> float:
        state, race = self.state, self.race()
        hp, foe_hp = share(self.mine), share(self.foe)
        leads = goes_first(state, self.side, move, race.foe.move, EVEN)
        score, standing = 0.0, 1.0
        if not leads and not race.me.has_decoy:
            odds = race.foe.activity(0.0)
            falls = odds * knockout_chance(race.foe.damage, hp)
            score, standing = -odds * min(race.foe.damage, hp) - falls * KNOCKOUT, 1 - falls
            hp = after_surviving(odds * race.foe.damage, hp)
            state = state.copy()
            state.active(self.side).hp = max(int(hp * float(self.mine.max_hp) + 0.5), 1)
        lands = chance_to_hit(aim(state, state.active(self.side), move))
        if must_come_round(self.mine, move):
            lands *= _COMES_ROUND
        if move.usable_asleep:
            outcome = sum([self._outcome(state, move, luck, leads) for luck in _THREE_DRAWS]) * lands / 3
        else:
            outcome = self._outcome(state, move, EVEN, leads) * lands
        if lands < 1:
            outcome += (1 - lands) * (race.value(hp, foe_hp, leads) + self._stages(state))
        # Even when it expects to fall first, the best move is the one to try.
        score += max(standing, 0.02) * outcome - (_STATUS_MOVE_COST if move.category == STATUS else 0.0)
        return score + DEAD if dead_kind(self.state, self.side, move) else score

    def _outcome(self, before: State, move: Move, luck: i64, foe_to_move: bool) -> float:
        after = try_move(before, self.side, move, luck)
        was, mine = before.active(self.side), after.active(self.side)
        foe = after.foe(mine)
        if must_come_round(was, move) and not mine.has_status():
            mine.status = was.status  # Coming round is no merit of the move's.
        healed = share(mine) - share(was)
        value = (share(self.foe) - share(foe)) * _DAMAGE_WORTH + (healed * _HEALING_WORTH if healed > 0 else healed)
        value += team_assets(after, self.side) - self.assets
        if not mine.hp or not foe.hp:
            kept = stage_assets(mine) if mine.hp else -KNOCKOUT
            return value + kept + (-stage_assets(foe) if foe.hp else KNOCKOUT)
        if foe.marked(marks.DRAGGED):
            return value + stage_assets(mine)
        if mine.marked(marks.REVIVING):
            value += 0.5 + KNOCKOUT
        elif mine.marked(marks.LEAVING):
            return value + self._best_entry() * DISCOUNT
        race = self.race()
        if is_committed(after, self.side):
            value += (self._forced_damage(after, foe) - clamp(race.me.damage, 0.0, share(foe))) * DISCOUNT
        elif not _fights_alike(before, after):
            race = Race(after, self.side)
        if mine.volatiles is not was.volatiles or foe.volatiles is not self.foe.volatiles:
            is_stopped = foe.volatiles.has(FLINCH) or not damage_per_turn(after, foe.side, race.foe.move)
            foe_to_move = foe_to_move and not is_stopped
        return value + self._stages(after) + race.value(share(mine), share(foe), foe_to_move)

    def _forced_damage(self, after: State, foe: Pokemon) -> float:
        move = forced_move(after, after.foe(foe))
        return 0.0 if move is None else clamp(damage_per_turn(after, self.side, move), 0.0, share(foe))

    def _stages(self, state: State) -> float:
        """Mine count only as far as it is likely to live to use them."""
        mine = state.active(self.side)
        lasts = clamp((share(mine) - self.race().foe.damage) * 2, 0.0, 1.0)
        return stage_assets(mine) * lasts - stage_assets(state.foe(mine))

    def _best_entry(self) -> float:
        return max([self.entry(choice.slot) for choice in self.state.side_of(self.mine).switches])


def _fights_alike(before: State, after: State) -> bool:
    """Whether nothing has changed but HP."""
    return (
        after.field is before.field
        and after.side1 is before.side1
        and after.side2 is before.side2
        and _is_alike(before.p1, after.p1)
        and _is_alike(before.p2, after.p2)
    )


def _is_alike(before: Pokemon, after: Pokemon) -> bool:
    return (
        after.stages == before.stages
        and after.status is before.status
        and after.volatiles is before.volatiles
        and after.item is before.item
        and after.ability is before.ability
        and after.body is before.body
    )
