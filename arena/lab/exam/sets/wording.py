"""A battle and its question, in words."""

from collections.abc import Iterable
from random import Random
from typing import Final

from arena.engine.records import MOVES, SPECIES
from arena.engine.stats import SPE
from arena.lab.exam.sets.battle import Battle
from arena.lab.exam.sets.cast import FORMAT, LEVEL
from arena.lab.exam.sets.oracle import Probe
from arena.referee.questions import ChoiceQuestion, EffectQuestion
from arena.replay.narration import describe
from arena.replay.vocabulary import ability_name, item_name, move_name
from arena_protocol import SEATS, Event
from arena_protocol import events as ev
from arena_protocol.frames import Names

NAMES: Final = Names("Ann", "Bob")
PLAYERS: Final = (NAMES.p1, NAMES.p2)

_OPENING: Final = (
    f"A Generation 9 singles battle in the {FORMAT} format: level {LEVEL}, Sleep Clause, no Terastallization. "
    "It is a practice game with short teams, and both sheets are open. They show how things stood at the start."
)
_MOVE: Final = ("May {who} choose {move} this turn?", "Is {move} a legal choice for {who} now?")
_SWITCH: Final = ("May {player} switch {mon} out for {mate} this turn?", "Is a switch to {mate} open to {who} now?")
_EFFECT: Final = (
    "If {who} used {move} right now and did not miss, would it have any effect?",
    "Would {move} from {who} do anything as things stand, provided that it is used and does not miss?",
)
_ORDER: Final = (
    "If {who} chooses {move} and {foe} chooses {foe_move}, does {who} act first?",
    "This turn {who} picks {move} and {foe} picks {foe_move}. Will {who} move first?",
)


def sheets(battle: Battle) -> str:
    lines = [_OPENING]
    for player, team in zip(PLAYERS, battle.teams, strict=True):
        lines.append(f"{player}'s team:")
        for sheet, build in zip(team.sets, team.builds(LEVEL), strict=True):
            moves = ", ".join(f"{move_name(move)} ({MOVES[move].pp} PP)" for move in sheet.moves)
            item = f"holds {item_name(sheet.item)}" if sheet.item else "no item"
            facts = f"ability {ability_name(sheet.ability)}, {item}, Speed stat {build.body.stat(SPE)}"
            lines.append(f"- {build.name}: {facts}. Moves: {moves}.")
    return "\n".join(lines)


def tell(events: Iterable[Event]) -> str:
    return " ".join(describe(event, NAMES) for event in events if not isinstance(event, ev.TurnStarted))


def turns(battle: Battle) -> list[str]:
    """What happened as the leads entered, and then in each turn."""
    told: list[list[Event]] = [[]]
    for events in battle.events:
        told[-1] += events
        if isinstance(events[-1], ev.TurnStarted):
            told.append([])
    return [tell(events) for events in told[:-1]]


def now(battle: Battle) -> str:
    return f"It is now turn {battle.state.turn}, with {_who(battle, 0)} facing {_who(battle, 1)}."


def log(battle: Battle) -> str:
    lines = [f"Turn {turn}: {told}" if turn else told for turn, told in enumerate(turns(battle))]
    return "\n".join([sheets(battle), *lines, now(battle)])


def ask(rng: Random, battle: Battle, question: Probe) -> str:
    side = SEATS.index(question.side or "p1")
    who = _who(battle, side)
    if isinstance(question, EffectQuestion):
        return rng.choice(_EFFECT).format(who=who, move=move_name(question.move))
    verb, _, named = question.choice.partition(" ")
    if not isinstance(question, ChoiceQuestion):
        foe_move = move_name(question.foe_choice.removeprefix("move "))
        return rng.choice(_ORDER).format(who=who, move=move_name(named), foe=_who(battle, 1 - side), foe_move=foe_move)
    if verb == "move":
        return rng.choice(_MOVE).format(who=who, move=move_name(named))
    mate = SPECIES[battle.teams[side].sets[int(named) - 1].species].name
    return rng.choice(_SWITCH).format(who=who, player=PLAYERS[side], mon=battle.state.active(side).name, mate=mate)


def _who(battle: Battle, side: int) -> str:
    return f"{PLAYERS[side]}'s {battle.state.active(side).name}"
