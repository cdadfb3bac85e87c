"""Who acts first?"""

from itertools import product

from arena.analysis.trials import LUCKY, UNLUCKY
from arena.engine import hooks
from arena.engine.move import SWITCHES, Choice
from arena.engine.order import first_to_act, priority, speed
from arena.engine.state import State
from arena.referee import rulebook as book
from arena.referee.board import Board, Survey
from arena.referee.factors import counting, factors
from arena.referee.picks import read_pick
from arena.referee.questions import OrderQuestion
from arena.referee.rulings import CANNOT_ADJUDICATE, Ruling, span, verdict_of
from arena.referee.surprises import tera_types
from arena.referee.using import check_both_stand, suppose_tera
from arena_protocol.views import SEATS

_Order = tuple[bool, bool, int, int]  # p1 may be first, p2 may be, and their Speeds


def rule_on_order(question: OrderQuestion, board: Board) -> Ruling:
    check_both_stand(board)
    texts = (question.choice, question.foe_choice)[:: -1 if board.side else 1]
    choices = [read_pick(board.state, side, text).choice or SWITCHES[0] for side, text in enumerate(texts)]
    for side, choice in enumerate(choices):
        # A Tera type changes nobody's pace, but a form that comes with it can.
        if choice.tera and len(tera_types(board, side)) == 1:
            suppose_tera(board, side)

    def measure(state: State) -> _Order:
        firsts = _who_may_be_first(state, choices)
        return 0 in firsts, 1 in firsts, speed(state, state.p1), speed(state, state.p2)

    survey = Survey(board, lambda state: (*(it := measure(state)), it[2] - it[3]), lambda it: it[:2])
    state = survey.example
    speeds = [(min(it[at] for it in survey.found), max(it[at] for it in survey.found)) for at in (2, 3)]
    priorities = [it.move and priority(state, state.active(side), it.move) for side, it in enumerate(choices)]
    facts = {"speed": dict(zip(SEATS, speeds, strict=True)), "priority": dict(zip(SEATS, priorities, strict=True))}
    paces = " and ".join(f"{span(*speeds[side])} for {board.title(side)}" for side in (0, 1))
    if refusal := survey.refusal(f"Speed is {paces}.", **facts):
        return refusal
    found = factors(board, state, measure)
    has_bracket = (state.p1.hooks | state.p2.hooks) & hooks.BRACKET
    if all(survey.found[0][:2]):
        rule = book.BRACKET if has_bracket else book.SPEED
        return Ruling(CANNOT_ADJUDICATE, (book.DICE, rule), f"A roll decides. Speed is {paces}.", facts)
    first = 0 if survey.found[0][0] else 1
    if priorities[0] != priorities[1]:
        rules = [book.PRIORITY]
        why = "a switch comes before a move" if None in priorities else "its move has the higher priority"
        why += "."
    else:
        rules = [book.TRICK_ROOM] * any(it.kind == "trickroom" for it in found) + [book.BRACKET] * bool(has_bracket)
        rules += [book.SPEED] + [book.USED_UP] * any(it.kind == "lost item" for it in found)
        why = f"priority is equal, and Speed is {paces}.{counting(found)}"
    claimed = board.side if question.first is None else SEATS.index(question.first)
    rationale = f"{board.title(first)} acts first: {why}"
    return Ruling(verdict_of(first == claimed), tuple(rules), rationale, {"first": SEATS[first], **facts})


def _who_may_be_first(state: State, choices: list[Choice]) -> set[int]:
    """Each side's Quick Claw and the tie are separate rolls, so one fixed luck would not try them all."""
    firsts: set[int] = set()
    rolls = [(LUCKY, UNLUCKY) if mon.hooks & hooks.BRACKET else (LUCKY,) for mon in (state.p1, state.p2)]
    for lucks in product(*rolls):
        trial = state.copy()
        for mon, choice, luck in zip((trial.p1, trial.p2), choices, lucks, strict=True):
            mon.queued, trial.luck = choice, luck
            for effect in trial.effects(mon, hooks.BRACKET) if choice.move else ():
                effect.bracket(trial, mon)
        for luck in (LUCKY, UNLUCKY):
            trial.luck = luck
            firsts.add(first_to_act(trial).side)
    return firsts
