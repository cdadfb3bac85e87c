"""Is this team legal? The engine finds the problems, and each is filed under its rule."""

import re
from typing import Final

from arena.engine.teams import Problem, TeamError, check_team
from arena.engine.teams.names import MOVE
from arena.referee import rulebook as book
from arena.referee.names import find_format
from arena.referee.questions import TeamQuestion
from arena.referee.rulings import CANNOT_ADJUDICATE, ILLEGAL, LEGAL, Ruling

_QUOTED: Final = re.compile(r'"[^"]*"')
_RULE_BY_WORDS: Final = {
    r"^Unknown ": book.UNKNOWN,
    r"is banned in |one of each item|^The nickname": book.BANS,
    r"Tera type|must hold|must know": book.FORMS,
    r"is not in Generation 9": book.GENERATION,
    r"cannot learn|knows a move once|has no moves|moves, and can have": book.MOVESET,
    r"cannot have |needs an ": book.ABILITY,
    r"is not in |is always (fe)?male|has no gender": book.SPECIES,
    r"\b[EI]Vs\b|level": book.TRAINING,
    r"already holds": book.ITEM,
}
_LEFT_OUT: Final = re.compile(r'Pokémon, and this one has \d\.$|needs an "Ability:" line|has no moves\.$')


def rule_of(problem: Problem) -> str:
    words = _QUOTED.sub("", problem.message)
    return next((rule for pattern, rule in _RULE_BY_WORDS.items() if re.search(pattern, words)), book.TEAM)


def rule_on_team(question: TeamQuestion) -> Ruling:
    rules = find_format(question.format)
    try:
        check_team(question.paste, rules.id)
        problems = []
    except TeamError as error:
        problems = [it for it in error.problems if not (question.partial and _is_only_left_out(it))]
    if not problems:
        citations = (book.TEAM, book.SPECIES, book.ABILITY, book.MOVESET, book.ITEM, book.TRAINING)
        subject = "All that the paste states" if question.partial else "The team"
        return Ruling(LEGAL, citations[question.partial :], f"{subject} is legal in {rules.id}.")
    facts = {"problems": [{"line": it.line, "message": it.message, "rule": rule_of(it)} for it in problems]}
    # One sure fault decides it, whatever an unknown name may stand for.
    faults = [it for it in problems if rule_of(it) != book.UNKNOWN]
    if not faults:
        return Ruling(CANNOT_ADJUDICATE, (book.UNKNOWN,), " ".join(it.message for it in problems), facts)
    cited = dict.fromkeys(rule for it in faults for rule in _citations(it))
    return Ruling(ILLEGAL, tuple(cited), " ".join(it.message for it in faults), facts)


def _is_only_left_out(problem: Problem) -> bool:
    is_surplus = problem.line is not None and "and this one has" in problem.message
    return bool(_LEFT_OUT.search(problem.message)) and not is_surplus


def _citations(problem: Problem) -> tuple[str, ...]:
    rule = rule_of(problem)
    if rule != book.GENERATION:
        return (rule,)
    return book.MOVESET if MOVE.find(problem.message.partition(" is not in")[0]) else book.ITEM, rule
