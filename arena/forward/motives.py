"""What a foe's choice says of the moves that it has not shown: it would probably have used a much better attack."""

from random import Random
from typing import Final

from arena.analysis.damage import damage_per_turn
from arena.analysis.trials import is_committed
from arena.engine.move import STATUS, Move
from arena.forward.evidence import Episode

_MUCH_BETTER: Final = 1.25
_PASSED_OVER: Final = 0.15  # the odds that a foe attacks with less than its best
_SPARED: Final = 0.35  # that it does not attack though it could knock out
_STRONG_ATTACK: Final = 0.35  # of full HP
_HELD_BACK: Final = 0.6  # that it does not attack though it could hit that hard
_LEAST_ODDS: Final = 0.03  # no choice rules a move out


def read_choice(doubts: dict[str, float], episode: Episode, moves: list[Move], rng: Random) -> None:
    """Lowers the odds, in `doubts`, of these moves, for the foe that stood on the field as the episode began."""
    state, choice, side = episode.opening(rng), episode.foe_choice(), 1 - episode.before.side
    foe, target = state.active(side), state.active(1 - side)
    if choice is None or episode.before.legal[0].move is None or is_committed(state, side) or foe.body.copied:
        return
    if choice.move is foe.last_move:  # It may be locked into the move, and at best says the same again.
        return
    hp = float(target.hp) / float(target.max_hp)
    chosen = choice.move
    attacked = 0.0 if chosen is None or chosen.category == STATUS else min(damage_per_turn(state, side, chosen), hp)
    for move in moves:
        damage = min(damage_per_turn(state, side, move), hp)
        if attacked:
            odds = _PASSED_OVER if damage > attacked * _MUCH_BETTER else 1.0
        else:
            odds = _SPARED if damage == hp else _HELD_BACK if damage > _STRONG_ATTACK else 1.0
        if odds < 1:
            doubts[move.id] = max(doubts.get(move.id, 1.0) * odds, _LEAST_ODDS)
