"""From a question to its ruling."""

from arena.referee.choices import rule_on_choice
from arena.referee.damage import rule_on_damage
from arena.referee.effects import rule_on_effect, rule_on_hit
from arena.referee.order import rule_on_order
from arena.referee.positions import set_up
from arena.referee.questions import (
    ChoiceQuestion,
    DamageQuestion,
    EffectQuestion,
    OrderQuestion,
    Question,
    TeamQuestion,
)
from arena.referee.rulebook import HOUSE_RULES
from arena.referee.rulings import CANNOT_ADJUDICATE, CannotAdjudicateError, Ruling
from arena.referee.teams import rule_on_team


def rule_on(question: Question) -> Ruling:
    """Raises `QuestionError` if the position cannot arise, as when a script holds an illegal choice."""
    if question.house_rule.strip():
        return Ruling(CANNOT_ADJUDICATE, (HOUSE_RULES,), "It turns on a house rule, which the arena does not enforce.")
    try:
        return _put_to_the_engine(question)
    except CannotAdjudicateError as refusal:
        return refusal.ruling


def _put_to_the_engine(question: Question) -> Ruling:
    if isinstance(question, TeamQuestion):
        return rule_on_team(question)
    board = set_up(question)
    if isinstance(question, ChoiceQuestion):
        return rule_on_choice(question, board)
    if isinstance(question, OrderQuestion):
        return rule_on_order(question, board)
    if isinstance(question, DamageQuestion):
        return rule_on_damage(question, board)
    if isinstance(question, EffectQuestion):
        return rule_on_effect(question, board)
    return rule_on_hit(question, board)
