"""Rules on questions about a position or a team, by putting them to the engine.

ruling = rule_on(ChoiceQuestion(position=Scripted(teams=(paste, paste)), choice="move surf"))
print(ruling.verdict, ruling.citations, ruling.rationale)
"""

from arena.referee.questions import Question, QuestionError, parse_question
from arena.referee.referee import rule_on
from arena.referee.rulings import Ruling, Verdict

__all__ = ["Question", "QuestionError", "Ruling", "Verdict", "parse_question", "rule_on"]
