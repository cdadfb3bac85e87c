"""Answer keys, found by playing the question out on the engine. The referee has no part in it."""

from collections.abc import Iterable
from typing import Final

from arena.engine import State, TeamError, legal
from arena.engine.sim import Script, ScriptStep, play
from arena.engine.teams import check_team
from arena.lab.exam.sets.cast import IDLE, MiscastError
from arena.referee.questions import ChoiceQuestion, EffectQuestion, OrderQuestion, Question, Scripted, TeamQuestion
from arena.referee.rulings import CANNOT_ADJUDICATE, ILLEGAL, LEGAL, Verdict, verdict_of
from arena_protocol import SEATS, Event, Seat
from arena_protocol import events as ev

LUCK: Final = 0.5  # every move that is used here hits, and nothing else that is left to chance happens

Probe = ChoiceQuestion | EffectQuestion | OrderQuestion


def key_of(question: Question) -> Verdict:
    if isinstance(question, TeamQuestion):
        try:
            check_team(question.paste, question.format)
        except TeamError:
            return ILLEGAL
        return LEGAL
    assert isinstance(question, Probe) and question.side
    try:
        *_, (state, events) = play(trial(question))
    except TeamError:
        return CANNOT_ADJUDICATE
    match question:
        case ChoiceQuestion():
            return verdict_of(question.choice in map(str, legal(state, SEATS.index(question.side))))
        case OrderQuestion():
            return verdict_of(_first_to_move(trial(question)) == question.side)
        case EffectQuestion():
            return verdict_of(any(map(_is_an_effect, deeds(events, question.side))))


def trial(question: Probe) -> Script:
    """The position as a script for `arena sim`. Unless a choice is asked about, its last step tries the move out."""
    position = question.position
    assert isinstance(position, Scripted) and question.side
    script = Script(position.format, position.teams, LUCK, [ScriptStep(LUCK, step.choices) for step in position.steps])
    if isinstance(question, ChoiceQuestion):
        return script
    if isinstance(question, OrderQuestion):
        own, foes = question.choice, question.foe_choice
    else:
        *_, (state, _) = play(script)
        own, foes = f"move {question.move}", idle_choices(state, 1 - SEATS.index(question.side))[0]
    script.steps.append(ScriptStep(LUCK, (own, foes) if question.side == "p1" else (foes, own)))
    return script


def idle_choices(state: State, side: int) -> list[str]:
    choices = [str(choice) for choice in legal(state, side) if choice.move and choice.move.id in IDLE]
    if not choices:
        raise MiscastError
    return choices


def deeds(events: Iterable[Event], seat: Seat) -> list[Event]:
    """One side's move in a step, and what came of it."""
    acting = None
    found: list[Event] = []
    for event in events:
        if isinstance(event, ev.MoveUsed | ev.CouldNotMove | ev.TurnStarted):
            acting = getattr(event, "side", None)
        if acting == seat:
            found.append(event)
    if not found or not isinstance(found[0], ev.MoveUsed):
        raise MiscastError
    return found


def _first_to_move(script: Script) -> Seat:
    """Tried with a low roll and a high one, because a Speed tie has no answer."""
    firsts = set()
    for luck in (0.3, 0.7):
        script.steps[-1].luck = luck
        *_, (_, events) = play(script)
        firsts.add(next(event.side for event in events if isinstance(event, ev.MoveUsed)))
    if len(firsts) > 1:
        raise MiscastError
    return firsts.pop()


def _is_an_effect(event: Event) -> bool:
    if isinstance(event, ev.Damaged):
        return not event.cause
    if isinstance(event, ev.StageChanged):
        return event.change != 0
    return isinstance(event, ev.StatusInflicted | ev.VolatileStarted | ev.SideConditionStarted)
