"""What does the move take, and does it knock out?"""

from math import ceil
from typing import Final, NamedTuple

from arena.analysis.dead import does_nothing
from arena.analysis.guesses import unseen_build
from arena.analysis.trials import LUCKY, UNLUCKY, aim, try_move
from arena.engine import marks, traits
from arena.engine.item import NO_ITEM
from arena.engine.move import STATUS, Move
from arena.engine.state import State
from arena.engine.strike import meets_decoy
from arena.referee import rulebook as book
from arena.referee.board import Board, Survey, changed
from arena.referee.doubts import setting
from arena.referee.effects import why_nothing
from arena.referee.factors import counting, factors
from arena.referee.names import name_of
from arena.referee.questions import DamageQuestion
from arena.referee.rulings import CANNOT_ADJUDICATE, CannotAdjudicateError, Ruling, span, verdict_of
from arena.referee.using import charged, check_foe_has_no_say, gains_by_going_last, suppose
from arena_protocol.events import Activated, CriticalHit, Damaged, Healed, MoveUsed

_BETWEEN: Final = [UNLUCKY * part // 8 for part in (2, 4, 6)]  # for a move that rolls its own power


class _Harm(NamedTuple):
    """The least and most that it takes, as percentages of full HP and as HP, and what it leaves, as percentages."""

    least: float
    most: float
    least_hp: int
    most_hp: int
    least_left: float
    most_left: float


def rule_on_damage(question: DamageQuestion, board: Board) -> Ruling:
    move, remark = suppose(board, question.move)
    check_foe_has_no_say(board, move, on_damage=True)
    _check_strangers_have_no_say(board, move)
    side, target = board.side, board.title(1 - board.side)
    timings = (False, True) if gains_by_going_last(board, move) else (False,)

    def measure(state: State) -> _Harm:
        return _widest([_harm(state, side, move, it) for it in timings])

    survey = Survey(board, measure, lambda harm: _judge(question, harm))
    state = survey.example
    least, most = min(it.least for it in survey.found), max(it.most for it in survey.found)
    hp = min(it.least_hp for it in survey.found), max(it.most_hp for it in survey.found)
    sure, possible = all(not it.most_left for it in survey.found), any(not it.least_left for it in survey.found)
    facts = {
        "percent": (round(least, 1), round(most, 1)),
        "hp": hp,
        "knocks_out": "always" if sure else "sometimes" if possible else "never",
        "exact": survey.is_exact,
    }
    share = f"{span(f'{least:.1f}', f'{most:.1f}')}% of {target}'s full HP"
    summary = f"{board.title(side)}'s {name_of(move)} takes {span(*hp)} HP, {share}"
    summary += "." if survey.is_exact else ", over all that the position leaves open."
    summary += (
        " That is all it has left: a sure knockout."
        if sure
        else " It may knock out."
        if possible
        else " It does not knock out."
    )
    summary += f" This allows for acting before or after {target}." * (len(timings) > 1)
    if refusal := survey.refusal(summary, **facts):
        return refusal
    found = factors(board, state, measure)
    rules, why = [book.DAMAGE, book.TYPES], counting(found)
    rules += [book.MODIFIERS] * any(it.kind != "lost item" for it in found)
    rules += [book.USED_UP] * any(it.kind == "lost item" for it in found)
    rules += [book.TERA_TYPES] * any(it.marked(marks.TERASTALLIZED) for it in (state.p1, state.p2))
    if not most and move.category != STATUS:
        if does_nothing(charged(state, side, move), side, move):
            rule, reason = why_nothing(board, charged(state, side, move), move, found)
            rules, why = [rule], f" {reason}"
        else:
            rules = [book.SUBSTITUTE if any(it.kind == "substitute" for it in found) else book.DAMAGE]
    may_hold, may_fail = _judge(question, survey.found[0])
    if may_hold and may_fail:
        if len({_judge(question, _harm(state, side, move, it)) for it in timings}) > 1:
            return Ruling(
                CANNOT_ADJUDICATE, (book.HIDDEN,), f"It turns on which of them has acted. {summary}{remark}", facts
            )
        return Ruling(CANNOT_ADJUDICATE, (book.DICE, book.DAMAGE), f"A roll decides. {summary}{why}{remark}", facts)
    return Ruling(verdict_of(may_hold), tuple(rules), summary + why + remark, facts)


def _check_strangers_have_no_say(board: Board, move: Move) -> None:
    """Refuses where teammates that the position does not show join in, as they do in Beat Up."""
    state, stand_in = board.state, unseen_build(board.state.setup.format.id)
    team = state.side_of(board.user)
    known = team.with_bench([it for it in team.bench if it.build is not stand_in])
    without = changed(state, board.side, lambda state, mon: state.set_side(mon, known))
    if _harm(state, board.side, move) != _harm(without, board.side, move):
        raise CannotAdjudicateError(book.HIDDEN, "It turns on who is on the bench, which is not shown.")


def _judge(question: DamageQuestion, harm: _Harm) -> tuple[bool, bool]:
    """Whether the claim may hold, and whether it may fail."""
    parts = []
    if question.knocks_out is not None:
        parts.append((not harm.least_left, bool(harm.most_left))[:: 1 if question.knocks_out else -1])
    if question.at_least is not None:
        parts.append((harm.most >= question.at_least, harm.least < question.at_least))
    if question.at_most is not None:
        parts.append((harm.least <= question.at_most, harm.most > question.at_most))
    return all(part[0] for part in parts), any(part[1] for part in parts)


def _widest(harms: list[_Harm]) -> _Harm:
    return _Harm._make(pick(column) for pick, column in zip((min, max) * 3, zip(*harms, strict=True), strict=True))


def _harm(state: State, side: int, move: Move, goes_last: bool = False) -> _Harm:
    state = charged(state, side, move)
    foe = state.active(1 - side)
    hit = aim(state, state.active(side), move)
    low = try_move(state, side, move, UNLUCKY, 0, goes_last)
    # A hit that is critical with the worst luck is always critical.
    assumed = 0 if any(isinstance(it, CriticalHit) for it in low.events) else traits.NO_CRITICAL_HITS
    high = try_move(state, side, move, LUCKY, assumed, goes_last)
    _check_it_lands_now(low, side, move, meets_decoy(hit), hit.most_hits > 1)
    trials = [low, high]
    if type(move) is not Move and hit.most_hits == 1:
        trials += [try_move(state, side, move, luck, assumed, goes_last) for luck in _BETWEEN]
    if high.active(foe.side).hp == 1 and any(
        isinstance(it, Activated) and it.cause == foe.item.tag for it in high.events
    ):
        # The same luck that gave the top roll may have worked a Focus Band.
        trials.append(
            try_move(changed(state, foe.side, setting("item", NO_ITEM)), side, move, LUCKY, assumed, goes_last)
        )
    blows = [_blows(trial, foe.seat, foe.hp) for trial in trials]
    ends = [(sum(taken for taken, _ in each), each[-1][1] if each else foe.hp) for each in blows]
    if blows[0] and (hit.fewest_hits < hit.most_hits or hit.rolls_each_hit):
        ends += _by_number_of_hits(blows[0], blows[1], 1 if hit.rolls_each_hit else hit.fewest_hits)
    taken, left = zip(*ends, strict=True)
    share = [100 * it / foe.max_hp for it in (min(taken), max(taken), min(left), max(left))]
    return _Harm(share[0], share[1], min(taken), max(taken), share[2], share[3])


def _check_it_lands_now(after: State, side: int, move: Move, on_decoy: bool, is_multiple: bool) -> None:
    if any(isinstance(it, MoveUsed) and it.cause == move.tag for it in after.events):
        raise CannotAdjudicateError(book.DICE, f"It turns on the move that {name_of(move)} calls. Ask about that one.")
    if on_decoy and is_multiple:
        raise CannotAdjudicateError(book.HIDDEN, "It turns on which hit breaks the Substitute.")
    is_waiting = any(it.condition.on_slot for it in after.side_of(after.active(1 - side)).conditions.entries)
    if "futuremove" in move.flags and is_waiting and not after.active(side).marked(marks.MOVE_FAILED):
        raise CannotAdjudicateError(book.HIDDEN, "It lands in a later turn, on whoever stands there then.")


def _blows(after: State, seat: str, hp: int) -> list[tuple[int, int]]:
    """The HP that each hit takes, and what it leaves."""
    blows = []
    for event in after.events:
        if isinstance(event, Damaged | Healed) and event.side == seat:
            if isinstance(event, Damaged) and not event.cause:
                blows.append((hp - event.hp, event.hp))
            hp = event.hp
    return blows


def _by_number_of_hits(weak: list[tuple[int, int]], hard: list[tuple[int, int]], fewest: int) -> list[tuple[int, int]]:
    """One luck sets both the roll and the number of hits: many weak ones, or few hard ones. Here are the others."""
    few = weak[:fewest]
    (last, left), at = hard[-1], min(len(hard), len(weak)) - 1
    more = min(left, sum(ceil(last * taken / max(weak[at][0], 1)) for taken, _ in weak[len(hard) :]))
    return [(sum(taken for taken, _ in few), few[-1][1]), (sum(taken for taken, _ in hard) + more, left - more)]
