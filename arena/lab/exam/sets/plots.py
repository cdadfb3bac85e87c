"""Squares in which one side does something to the other: once Ann and once Bob, each asked about for both sides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Final, Literal

from msgspec.structs import replace

from arena.engine.records import SPECIES
from arena.engine.sheet import PokemonSet
from arena.lab.exam.sets import noise, wording
from arena.lab.exam.sets.battle import ANYTHING, Battle
from arena.lab.exam.sets.cast import ROSTER, MiscastError, draw, dress, learners
from arena.lab.exam.sets.item import Item
from arena.lab.exam.sets.oracle import Probe, deeds, idle_choices, key_of
from arena.referee.questions import ChoiceQuestion, EffectQuestion, OrderQuestion
from arena_protocol import SEATS
from arena_protocol.events import CouldNotMove

Beat = tuple[str, str]  # the choices of the doer and of the other side: a move's id, "switch N" or ANYTHING
IDLING: Final[Beat] = (ANYTHING, ANYTHING)
ASKED: Final = "?"  # stands for the move that is asked about


@dataclass(frozen=True, kw_only=True)
class Plot:
    """Both leads get the same moves and item, so only what happens tells them apart."""

    kind: str
    rules: tuple[str, ...]
    ask: Literal["move", "switch", "effect", "order"]
    asked: tuple[str, ...] = ()  # one of these is drawn
    moves: tuple[str, ...] = ()  # the leads' other moves
    item: str = ""
    leads: Mapping[str, str] = field(default_factory=ROSTER.copy)  # with their abilities
    mate_moves: tuple[str, ...] = ()
    mates: Mapping[str, str] = field(default_factory=ROSTER.copy)
    doer_item: str = ""  # for a plot that is over before it starts
    doer_ability: str = ""
    before: tuple[Beat, ...] = ()
    change: Beat | None = None
    after: tuple[Beat, ...] = ()
    last: tuple[Beat, ...] = ()  # just before the question


def square(plot: Plot, rng: Random, category: str = "", distance: int = 0, length: int = 0) -> list[Item]:
    """With a `distance`, an item's category is `control` if its answer is still that of turn 1, and else `change`."""
    asked = rng.choice(plot.asked) if plot.asked else ""
    teams = _cast(plot, rng, asked)
    beats, change = _beats(plot, rng, distance)
    # Each half draws alike, so that the two differ in nothing but who does it.
    style = rng.random()
    chatter = noise.Chatter(rng, {it.species for team in teams for it in team}) if length else None
    items = []
    for doer in (0, 1):
        battle = Battle(*(_equip(plot, team) if side == doer else team for side, team in enumerate(teams)))
        idling = Random(style)
        for beat in beats:
            battle.play(idling, [_choice(it, asked) for it in (beat[::-1] if doer else beat)])
        if distance and any(isinstance(event, CouldNotMove) for events in battle.events for event in events):
            raise MiscastError  # that would tell the change a second time
        context = chatter.around(battle, length) if chatter else wording.log(battle)
        fact = wording.tell(deeds(battle.events[change + 1], SEATS[doer])) if distance else ""
        for side in (0, 1):
            question = _probe(plot, battle, side, asked)
            key = key_of(question)
            if distance:
                at_first = key_of(replace(question, position=replace(battle.position(), steps=())))
                category = "control" if key == at_first else "change"
            text = wording.ask(Random(style), battle, question)
            items.append(
                Item(category=category, kind=plot.kind, distance=distance, length=length, context=context,
                     question=text, key=key, rules=plot.rules, structured=question, fact=fact)
            )  # fmt: skip
    return items


def _cast(plot: Plot, rng: Random, asked: str) -> list[list[PokemonSet]]:
    moves = [*plot.moves, asked] if asked else list(plot.moves)
    leads = draw(rng, learners(moves, plot.leads), 2)
    mates = draw(rng, [it for it in learners(plot.mate_moves, plot.mates) if it not in leads], 2)
    if len({SPECIES[it].base_stats[-1] for it in leads + mates}) < 4:
        raise MiscastError  # a Speed tie would be left to the dice
    return [
        [dress(rng, lead, moves, plot.item, plot.leads[lead]), dress(rng, mate, plot.mate_moves, "", plot.mates[mate])]
        for lead, mate in zip(leads, mates, strict=True)
    ]


def _equip(plot: Plot, team: list[PokemonSet]) -> list[PokemonSet]:
    lead, mate = team
    return [replace(lead, item=plot.doer_item or lead.item, ability=plot.doer_ability or lead.ability), mate]


def _beats(plot: Plot, rng: Random, distance: int) -> tuple[list[Beat], int]:
    """All that is played, and the place of the change in it."""
    before = [IDLING] * (rng.randrange(4) if distance else 0) + list(plot.before)
    lull = [IDLING] * (distance - 1 - len(plot.after) - len(plot.last))
    return [*before, *([plot.change] if plot.change else []), *plot.after, *lull, *plot.last], len(before)


def _choice(word: str, asked: str) -> str:
    if word == ANYTHING or word.startswith("switch "):
        return word
    return f"move {asked if word == ASKED else word}"


def _probe(plot: Plot, battle: Battle, side: int, asked: str) -> Probe:
    position, seat = battle.position(), SEATS[side]
    if plot.ask == "effect":
        return EffectQuestion(position=position, side=seat, move=asked)
    if plot.ask == "order":
        own, foes = (idle_choices(battle.state, it)[0] for it in (side, 1 - side))
        return OrderQuestion(position=position, side=seat, choice=own, foe_choice=foes)
    return ChoiceQuestion(position=position, side=seat, choice=f"move {asked}" if asked else "switch 2")
