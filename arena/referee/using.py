"""What questions about using a move share: they suppose that it is used, in the position as it stands."""

from itertools import product
from typing import Final

from arena.analysis.trials import EVEN, PLAIN_ATTACK, aim, is_committed, try_move
from arena.engine import hooks, marks
from arena.engine.applied import Conditions
from arena.engine.catalog import MOVES
from arena.engine.cause import UNDECIDED
from arena.engine.choices import legal, offer
from arena.engine.damage import roll_damage
from arena.engine.move import FOE, NO_CHOICE, STATUS, Choice, Move, choice_of
from arena.engine.moving import forced_move
from arena.engine.pokemon import Pokemon
from arena.engine.reach import get_through
from arena.engine.state import State
from arena.engine.tera import terastallize
from arena.referee import surprises
from arena.referee.board import Board, changed
from arena.referee.doubts import teach
from arena.referee.names import name_of
from arena.referee.picks import read_move
from arena.referee.questions import QuestionError
from arena.referee.rulebook import DICE, HIDDEN
from arena.referee.rulings import CannotAdjudicateError
from arena_protocol.events import MovePrepared

_COMING: Final = [PLAIN_ATTACK, choice_of(MOVES["quickattack"]), choice_of(MOVES["splash"])]
_TAKEN: Final = [0, marks.STRUCK, marks.STRUCK | marks.STRUCK_PHYSICALLY]


def suppose(board: Board, text: str) -> tuple[Move, str]:
    """Frees the user to use the move. Gives the move, and a remark if it could not in fact be chosen."""
    (move, tera), side = read_move(text), board.side
    check_both_stand(board)
    if move.id == "metronome":
        raise CannotAdjudicateError(DICE, "It turns on the move that Metronome calls. Ask about that one.")
    if tera:
        suppose_tera(board, side)
    # After any doubt about who it is, and before those that are tried only on the worst and best cases so far.
    place = next((at + 1 for at, it in enumerate(board.doubts) if (it.side, it.subject) == (1 - side, "identity")), 0)
    board.doubts.insert(place, surprises.unused_tera(board, 1 - side))
    state = board.state
    offer(state)
    is_in_doubt = side in board.open_movesets and board.user.body.slot_of(move) < 0
    may_choose = is_in_doubt or choice_of(move) in legal(state, side)

    def free(state: State, mon: Pokemon) -> None:
        teach(state, mon, move)
        binding = hooks.REPLACE_MOVE | (0 if forced_move(state, mon) is move else hooks.FORCED_MOVE)
        mon.volatiles = Conditions([it for it in mon.volatiles.entries if not it.condition.hooks & binding])

    board.state = changed(state, side, free)
    board.doubts = [it for it in board.doubts if (it.side, it.subject) != (side, "PP")]
    if len(board.user.body.moves) == 4:
        board.doubts = [it for it in board.doubts if (it.side, it.subject) != (side, "other moves")]
    return (
        move,
        "" if may_choose else f" This supposes that it gets to use {name_of(move)}, which it cannot choose now.",
    )


def suppose_tera(board: Board, side: int) -> None:
    if not surprises.can_terastallize(board.state, side):
        raise QuestionError(f"{board.title(side)} cannot terastallize here.")
    if len(surprises.tera_types(board, side)) > 1:
        raise CannotAdjudicateError(HIDDEN, f"It turns on {board.title(side)}'s Tera type, which is not shown.")
    build = board.state.active(side).build
    board.state = changed(board.state, side, terastallize)
    if board.state.active(side).build.ability is not build.ability:  # Its new form has brought its own.
        board.abilities = [it for it in board.abilities if it.side != side]


def check_both_stand(board: Board) -> None:
    if board.state.winner is not None:
        raise QuestionError("The battle is over, so nobody acts.")
    if board.user.marked(marks.PREVIEWING):
        raise CannotAdjudicateError(HIDDEN, "It turns on the leads, which are still to be chosen.")
    if (board.user.marks | board.foe.marks) & marks.LEAVING:
        raise CannotAdjudicateError(HIDDEN, "It turns on a replacement that is still to be chosen.")


def charged(state: State, side: int, move: Move) -> State:
    """The state from which the move strikes: after its first turn, if it takes two."""
    if "charge" not in move.flags:
        return state
    after = try_move(state, side, move, EVEN)
    return after if is_committed(after, side) and any(isinstance(it, MovePrepared) for it in after.events) else state


def check_foe_has_no_say(board: Board, move: Move, *, on_damage: bool) -> None:
    """Refuses where the foe's action this turn decides, as it does for Sucker Punch or Counter."""
    if _varies(board, move, _COMING, on_damage):
        raise CannotAdjudicateError(HIDDEN, f"It turns on what {board.title(1 - board.side)} does this turn.")


def gains_by_going_last(board: Board, move: Move) -> bool:
    """Whether its damage may turn on the foe's having acted, as with Payback or Analytic."""
    return _varies(board, move, [PLAIN_ATTACK, NO_CHOICE], on_damage=True)


def _varies(board: Board, move: Move, choices: list[Choice], on_damage: bool) -> bool:
    for state in board.with_each_ability():
        outcomes = set()
        for coming, taken in product(choices, _TAKEN):
            trial = state.copy()
            trial.luck = EVEN
            user = trial.active(board.side)
            trial.foe(user).queued = coming
            user.marks |= taken
            user.damage_taken = bool(taken)
            hit = aim(trial, user, move)
            works = move.works(hit) and (hit.aim != FOE or get_through(hit) == UNDECIDED)
            hit.number = 1
            outcomes.add(works and (roll_damage(hit) if on_damage and move.category != STATUS else not on_damage))
        if len(outcomes) > 1:
            return True
    return False
