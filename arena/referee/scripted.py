"""The state that a script leads to."""

from arena.engine import Team, TeamError, UnplayableTeamError, fix_luck, parse_team, resolve, start
from arena.engine.state import State
from arena.engine.teams import library_team
from arena.referee.names import find_format
from arena.referee.picks import read_pick
from arena.referee.questions import QuestionError, Scripted
from arena.referee.rulebook import UNKNOWN
from arena.referee.rulings import CannotAdjudicateError
from arena.referee.teams import rule_of


def play_out(script: Scripted) -> State:
    find_format(script.format)
    teams = [_team(paste, script.format, seat) for paste, seat in zip(script.teams, ("p1", "p2"), strict=True)]
    try:
        state, _ = start(script.format, teams[0], teams[1], script.seed, script.luck)
    except UnplayableTeamError as error:
        if "not implemented" in str(error):
            raise CannotAdjudicateError(UNKNOWN, str(error)) from None
        raise QuestionError(str(error)) from None
    except ValueError as error:
        raise QuestionError(str(error)) from None
    for number, step in enumerate(script.steps, 1):
        try:
            first, second = (text and read_pick(state, side, text).choice for side, text in enumerate(step.choices))
            state = fix_luck(state, script.luck if step.luck is None else step.luck)
            state, _ = resolve(state, first or None, second or None)
        except ValueError as error:
            raise QuestionError(f"Step {number} cannot be played. {error}") from None
    return state


def _team(paste: str, format_id: str, seat: str) -> Team:
    try:
        return parse_team(paste) if len(paste.strip().splitlines()) != 1 else library_team(paste, format_id)
    except TeamError as error:
        if all(rule_of(problem) == UNKNOWN for problem in error.problems):
            raise CannotAdjudicateError(UNKNOWN, f"In {seat}'s team, {error.problems[0]}") from None
        raise QuestionError(f"{seat}'s team cannot be read.\n{error}") from None
