"""From a question to its ruling."""

from arena.referee.questions import Question
from arena.referee.rulings import Ruling


def rule_on(question: Question) -> Ruling:
    """Raises `QuestionError` if the position cannot arise, as when a script holds an illegal choice."""
    raise NotImplementedError("The rulings follow in the next commit.")
