"""Would the move do anything, and will it hit?"""

from typing import Final

from arena.analysis import dead
from arena.analysis.trials import LUCKY, PLAIN_ATTACK, UNLUCKY, aim, chance_to_hit, try_move
from arena.engine import marks
from arena.engine.cause import UNDECIDED
from arena.engine.damage import is_type_immune
from arena.engine.hit import Hit
from arena.engine.move import FOE, NO_CHOICE, STATUS, Move
from arena.engine.reach import get_through
from arena.engine.state import State
from arena.referee import rulebook as book
from arena.referee.board import Board, Survey
from arena.referee.factors import Factor, counting, factors
from arena.referee.names import name_of
from arena.referee.questions import EffectQuestion, HitQuestion
from arena.referee.rulings import CANNOT_ADJUDICATE, Ruling, span, verdict_of
from arena.referee.using import charged, check_foe_has_no_say, suppose
from arena_protocol.events import MoveUsed

_RULE_OF_KIND: Final = {
    dead.STATUSED: book.ONE_STATUS,
    dead.CLAUSE: book.SLEEP_CLAUSE,
    dead.SUBSTITUTE: book.SUBSTITUTE,
    dead.STAGE_LIMIT: book.LIMITS,
    dead.FULL_HP: book.LIMITS,
    dead.ALREADY_UP: book.STACKING,
    dead.ALREADY_APPLIED: book.STACKING,
}
_BARRING: Final[dict[frozenset[object], str]] = {
    frozenset([(True, False)]): "Barring that, it would have an effect.",
    frozenset([(False, True)]): "Barring that, it would do nothing.",
}
_SPREAD_OF_LUCK: Final = [UNLUCKY * third // 3 for third in range(4)]  # meets each of three or four equal outcomes


def rule_on_effect(question: EffectQuestion, board: Board) -> Ruling:
    move, remark = suppose(board, question.move)
    check_foe_has_no_say(board, move, on_damage=False)
    side, use = board.side, f"{board.title(board.side)}'s {name_of(move)}"

    def measure(state: State) -> tuple[bool, bool]:
        """Whether it may work, and whether it may fail."""
        state = charged(state, side, move)
        if dead.does_nothing(state, side, move):
            return move.category != STATUS and _hurts_with_other_luck(
                state, side, move
            ), True  # as Present, which may heal
        return True, move.category == STATUS and _may_fail(state, side, move)

    survey = Survey(board, measure, lambda it: it)
    plainly = _BARRING.get(frozenset(survey.plain_answers), "")
    if refusal := survey.refusal(plainly):
        return refusal
    works, fails = survey.found[0]
    if works and fails:
        return Ruling(CANNOT_ADJUDICATE, (book.DICE,), f"A roll decides whether {use} works.{remark}")
    found = factors(board, survey.example, measure)
    if works:
        rules = (book.EFFECT, *[book.USED_UP] * any(it.kind == "lost item" for it in found))
        rationale = f"{use} would have an effect.{counting(found)}"
    else:
        rule, why = why_nothing(board, charged(survey.example, side, move), move, found)
        rules, rationale = (rule,), f"{use} would do nothing. {why}"
    return Ruling(verdict_of(works == question.has_effect), rules, rationale + remark, {"has_effect": works})


def _hurts_with_other_luck(state: State, side: int, move: Move) -> bool:
    return try_move(state, side, move, UNLUCKY).active(1 - side).hp < state.active(1 - side).hp


def _may_fail(state: State, side: int, move: Move) -> bool:
    after = try_move(state, side, move, UNLUCKY)
    if any(isinstance(event, MoveUsed) and event.cause == move.tag for event in after.events):
        return any(try_move(state, side, move, it).active(side).marked(marks.MOVE_FAILED) for it in _SPREAD_OF_LUCK)
    return after.active(side).marked(marks.MOVE_FAILED)


def why_nothing(board: Board, state: State, move: Move, found: list[Factor]) -> tuple[str, str]:
    """The rule and the reason. `found` are the things without which it would work."""
    kind = dead.dead_kind(state, board.side, move)
    if kind in _RULE_OF_KIND:
        return _RULE_OF_KIND[kind], dead.REASONS[kind]
    if any(it.kind in (move.id, move.volatile.id) for it in found):
        return book.STACKING, "It can be added no further."
    if shields := [it.name for it in found if it.kind not in ("lost item", "stages", "status")]:
        return book.SHIELDED, f"It is stopped by {' and '.join(shields)}."
    if any(it.kind == "lost item" for it in found):
        return book.USED_UP, counting(found).strip()
    trial = state.copy()
    hit = aim(trial, trial.active(board.side), move)
    target = f"{board.title(1 - board.side)}, of type {'/'.join(hit.target.type_names())},"
    if hit.aim == FOE and move.checks_type and is_type_immune(hit):
        return book.TYPE_IMMUNITY, f"{target} is immune to {hit.type.name} moves."
    if hit.aim == FOE and hit.target.types and _works_on_other_types(state, board.side, move):
        return book.STATUS_IMMUNITY, f"{target} is immune to it."
    return book.EFFECT, move.no_effect or "What it needs in order to work is missing."


def _works_on_other_types(state: State, side: int, move: Move) -> bool:
    trial = state.copy()
    foe = trial.active(1 - side)
    foe.marks &= ~marks.TERASTALLIZED
    foe.body = foe.body.with_types(("Water",))
    trial.refresh()
    return not dead.does_nothing(trial, side, move)


def rule_on_hit(question: HitQuestion, board: Board) -> Ruling:
    move, remark = suppose(board, question.move)
    check_foe_has_no_say(board, move, on_damage=False)
    side, use = board.side, f"{board.title(board.side)}'s {name_of(move)}"

    def measure(state: State) -> tuple[int, int]:
        """The least and greatest chance: with Zoom Lens, it is greater once the foe has acted."""
        hit = _aimed(state, side, move, LUCKY)
        if not move.works(hit) or (hit.aim == FOE and get_through(hit) != UNDECIDED):
            return 0, 0
        first = round(100 * chance_to_hit(hit))
        hit.target.queued = NO_CHOICE
        last = round(100 * chance_to_hit(hit))
        return min(first, last), max(first, last)

    if move.works(_aimed(board.state, side, move, LUCKY)) != move.works(_aimed(board.state, side, move, UNLUCKY)):
        return Ruling(CANNOT_ADJUDICATE, (book.DICE,), f"A roll decides whether {use} works.{remark}")
    survey = Survey(board, measure, lambda it: (it[1] > 0, it[0] < 100))
    least, most = min(it[0] for it in survey.found), max(it[1] for it in survey.found)
    facts = {"chance_percent": (least, most)}
    odds = f"The chance that {use} hits is {span(least, most)}%."
    if refusal := survey.refusal(odds, **facts):
        return refusal
    found = factors(board, survey.example, measure)
    rationale = odds + counting(found) + remark
    if most and least < 100:
        return Ruling(CANNOT_ADJUDICATE, (book.DICE, book.ACCURACY), f"A roll decides. {rationale}", facts)
    rules = [book.ACCURACY]
    if not most and dead.does_nothing(state := charged(survey.example, side, move), side, move):
        rule, why = why_nothing(board, state, move, found)
        rules, rationale = [rule], f"{odds} {why}{remark}"
    return Ruling(verdict_of(bool(most) == question.hits), tuple(rules), rationale, facts)


def _aimed(state: State, side: int, move: Move, luck: int) -> Hit:
    """Just before the foe attacks, as Protect and its like need a foe that has still to act."""
    trial = state.copy()
    trial.luck = luck
    trial.active(1 - side).queued = PLAIN_ATTACK
    return aim(trial, trial.active(side), move)
