"""How hard a move hits. All figures are shares of the target's full HP."""

from mypy_extensions import i64

from arena.analysis.reconstruct import own_side, reconstruct
from arena.analysis.trials import EVEN, UNLUCKY, aim, before_moving, chance_to_hit, chosen_move, is_committed, try_move
from arena.engine import traits
from arena.engine.applied import Conditions
from arena.engine.cause import UNDECIDED
from arena.engine.damage import ROLLS, roll_damage
from arena.engine.dice import fixed_roll
from arena.engine.move import STATUS, Move
from arena.engine.reach import get_through
from arena.engine.state import State
from arena_protocol.events import CriticalHit, Damaged, Healed, MovePrepared
from arena_protocol.views import View


def expected_damage(view: View, choice: str) -> float:
    """The mean share of the foe's full HP that the choice takes, from 0 to 1, with misses counted.

        best = max(request.legal, key=lambda choice: expected_damage(request.view, choice))

    It is 0 for a switch or a status move, and never more than the foe has left. It leaves out lucky critical hits,
    looks past a Substitute, and counts a two-turn move's strike. Raises `ValueError` for a move that you do not have.
    """
    side = own_side(view)
    state = before_moving(reconstruct(view), side, choice)
    move = _attack(state, side, choice)
    if move is None:
        return 0.0
    mean = sum([sum(blows) for blows in _blows_by_roll(state, side, move)]) / ROLLS
    return chance_to_hit(aim(state, state.active(side), move)) * mean / float(state.active(1 - side).max_hp)


def damage_range(view: View, choice: str) -> tuple[float, float]:
    """The least and the most that the choice takes if it hits, on the same terms as `expected_damage`."""
    side = own_side(view)
    state = before_moving(reconstruct(view), side, choice)
    move = _attack(state, side, choice)
    if move is None:
        return 0.0, 0.0
    by_roll = _blows_by_roll(state, side, move)
    foe, hit = state.active(1 - side), aim(state, state.active(side), move)
    # One luck sets both the roll and the number of hits, so each roll is cut or stretched to the extreme number.
    least = min([sum(blows[: hit.fewest_hits]) for blows in by_roll])
    most = max([sum(blows) + sum(blows[-1:]) * (int(hit.most_hits) - len(blows)) for blows in by_roll])
    return least / float(foe.max_hp), min(most, int(foe.hp)) / float(foe.max_hp)


def damage_per_turn(state: State, side: i64, move: Move) -> float:
    """A quick figure for a search or a score: a middling roll, with misses and idle turns counted, and no cap."""
    if move.category == STATUS:
        return 0.0
    trial = state.copy()
    trial.luck = EVEN
    hit = aim(trial, trial.active(side), move)
    turns = 1.0 if move.launch(hit) == UNDECIDED and "recharge" not in move.flags else 2.0
    if not hit.user.hp or get_through(hit) != UNDECIDED:
        return 0.0
    hit.number = 1
    hits = float(hit.fewest_hits + hit.most_hits) / 2
    return float(roll_damage(hit)) * hits * chance_to_hit(hit) / float(hit.target.max_hp) / turns


def _attack(state: State, side: i64, choice: str) -> Move | None:
    move = chosen_move(state, side, choice)
    return None if move is None or move.category == STATUS else move


def _blows_by_roll(state: State, side: i64, move: Move) -> list[list[int]]:
    """The HP that each hit takes, for each roll from the hardest down."""
    state = state.copy()
    foe = state.active(1 - side)
    foe.volatiles = Conditions([it for it in foe.volatiles.entries if not it.condition.traits & traits.BEHIND_DECOY])
    always_critical = any(isinstance(event, CriticalHit) for event in _strike(state, side, move, UNLUCKY, 0).events)
    assumed: i64 = 0 if always_critical else traits.NO_CRITICAL_HITS
    by_roll: list[list[int]] = []
    for roll in range(ROLLS):
        blows: list[int] = []
        hp = int(foe.hp)
        for event in _strike(state, side, move, fixed_roll((roll + 0.5) / ROLLS), assumed).events:
            if isinstance(event, (Damaged, Healed)) and event.side == foe.seat:
                if isinstance(event, Damaged) and not event.cause:
                    blows.append(hp - event.hp)
                hp = event.hp
        by_roll.append(blows)
    return by_roll


def _strike(state: State, side: i64, move: Move, luck: i64, assumed: i64) -> State:
    after = try_move(state, side, move, luck, assumed)
    if is_committed(after, side) and any(isinstance(event, MovePrepared) for event in after.events):
        return try_move(after, side, move, luck, assumed)
    return after
