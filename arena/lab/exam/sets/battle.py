"""A short battle that is played to order, and the questions that can be put about it."""

from collections.abc import Sequence
from random import Random
from typing import Final

from arena.engine import IllegalChoiceError, Team, legal, parse_choice, resolve, start
from arena.engine.sheet import PokemonSet
from arena.engine.teams import write_team
from arena.lab.exam.sets.cast import FORMAT, MiscastError
from arena.lab.exam.sets.oracle import LUCK, idle_choices
from arena.referee.questions import Scripted, Step
from arena_protocol import Event

ANYTHING: Final = ""  # as a choice: an idle move, or nothing if the side does not act


class Battle:
    def __init__(self, first: Sequence[PokemonSet], second: Sequence[PokemonSet]) -> None:
        self.teams = Team(tuple(first)), Team(tuple(second))
        self.state, opening = start(FORMAT, *self.teams, 0, LUCK)
        self.steps: list[Step] = []
        self.events: list[list[Event]] = [opening]  # then one list for each step

    def play(self, rng: Random, choices: Sequence[str]) -> None:
        """Raises `MiscastError` if a choice is not open."""
        first, second = (self._settle(rng, side, choice) for side, choice in enumerate(choices))
        try:
            self.state, events = resolve(self.state, *(parse_choice(it) if it else None for it in (first, second)))
        except IllegalChoiceError:
            raise MiscastError from None
        self.steps.append(Step((first, second)))
        self.events.append(events)

    def _settle(self, rng: Random, side: int, choice: str) -> str | None:
        if choice != ANYTHING:
            return choice
        return rng.choice(idle_choices(self.state, side)) if legal(self.state, side) else None

    def position(self) -> Scripted:
        pastes = write_team(self.teams[0]), write_team(self.teams[1])
        return Scripted(teams=pastes, steps=tuple(self.steps), format=FORMAT, luck=LUCK)
