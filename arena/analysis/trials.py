"""One move, played by the engine on a copy of a state."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks, traits
from arena.engine.applied import Conditions
from arena.engine.catalog import STRUGGLE
from arena.engine.choices import offer, parse_choice
from arena.engine.condition import NO_CONDITION
from arena.engine.dice import fixed_roll
from arena.engine.effects.conditions.statuses import FREEZE, SLEEP
from arena.engine.hit import Hit
from arena.engine.move import FOE, NO_CHOICE, Move, choice_of
from arena.engine.moving import forced_move, prepare_hit, take_move
from arena.engine.order import first_to_act, priority
from arena.engine.pokemon import Pokemon
from arena.engine.reach import hit_chance, is_out_of_reach
from arena.engine.state import State
from arena.engine.tera import may_tera, terastallize

# Values of `State.luck`.
LUCKY: Final[i64] = fixed_roll(0.0)  # every chance comes up, and damage is at its highest
EVEN: Final[i64] = fixed_roll(0.5)
UNLUCKY: Final[i64] = fixed_roll(0.999)

PLAIN_ATTACK: Final = choice_of(STRUGGLE)


def chosen_move(state: State, side: i64, choice: str) -> Move | None:
    """`None` for a switch. Raises `ValueError` if the text is no choice, or names a move that it does not have."""
    mon, move = state.active(side), parse_choice(choice).move
    if move is None or move.is_free or mon.body.slot_of(move) >= 0 or move is forced_move(state, mon):
        return move
    raise ValueError(f"{mon.name} does not have the move {move.id}.")


def before_moving(state: State, side: i64, choice: str) -> State:
    """The state in which the choice's move is used. Raises `ValueError` for a Terastallization that it cannot make."""
    if not parse_choice(choice).tera:
        return state
    mon = state.active(side)
    if not state.can_tera(mon) or not may_tera(mon):
        raise ValueError(f"{mon.build.name} cannot terastallize.")
    return terastallized(state, side)


def terastallized(state: State, side: i64) -> State:
    after = state.copy()
    terastallize(after, after.active(side))
    offer(after)
    return after


def try_move(state: State, side: i64, move: Move, luck: i64, assumed: i64 = 0, foe_has_acted: bool = False) -> State:
    """The state, with its `events`, just after this side gets to use the move and does not miss.

    The foe is about to attack, unless it has acted. `assumed` are traits that both Pokémon have meanwhile.
    """
    trial = state.copy()
    trial.luck = luck
    trial.upkeep_done = False
    user = trial.active(side)
    trial.foe(user).queued = NO_CHOICE if foe_has_acted else PLAIN_ATTACK
    user.queued = NO_CHOICE
    if must_come_round(user, move):
        user.status = NO_CONDITION
    # A field lends its traits to both Pokémon.
    staged = Conditions(state.field.entries)
    staged.traits |= traits.SURE_HITS | assumed
    trial.field = staged
    trial.refresh()
    user.hooks &= ~hooks.BEFORE_MOVE
    take_move(trial, user, move)
    if trial.field is staged:
        trial.field = state.field
    trial.breaker = state.breaker
    trial.refresh()
    return trial


def must_come_round(mon: Pokemon, move: Move) -> bool:
    """Whether it can use the move only once it has woken or thawed."""
    return (mon.status is SLEEP and not move.usable_asleep) or (mon.status is FREEZE and "defrost" not in move.flags)


def aim(state: State, user: Pokemon, move: Move) -> Hit:
    return prepare_hit(state, user, move, priority(state, user, move))


def chance_to_hit(hit: Hit) -> float:
    if hit.aim != FOE:
        return 1.0
    if hit.target.has(traits.OUT_OF_REACH) and is_out_of_reach(hit):
        return 0.0
    return min(float(hit_chance(hit)) / 100, 1.0)


def is_committed(state: State, side: i64) -> bool:
    """Whether it has no choice next turn: it is charging, recharging or on a rampage."""
    return forced_move(state, state.active(side)) is not None


def goes_first(state: State, side: i64, move: Move, foe_move: Move, luck: i64) -> bool:
    """`luck` settles a Speed tie, and the likes of Quick Claw."""
    trial = state.copy()
    trial.luck = luck
    mon = trial.active(side)
    _queue(trial, mon, move)
    _queue(trial, trial.foe(mon), foe_move)
    return first_to_act(trial) is mon


def _queue(state: State, mon: Pokemon, move: Move) -> None:
    mon.queued = choice_of(move)
    for effect in state.effects(mon, hooks.BRACKET):
        effect.bracket(state, mon)
