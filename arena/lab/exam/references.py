"""Subjects that show what a score is worth: the two ways to know nothing, and the way to know all."""

from abc import abstractmethod
from random import Random
from typing import ClassVar, Final

from msgspec import json

from arena.lab.exam.sets import Item
from arena.lab.subjects.subject import Ask, Profile, Reply, Subject, Usage
from arena.referee import Ruling, rule_on
from arena.referee.rulings import CANNOT_ADJUDICATE, verdict_of


class _Reference(Subject):
    name: ClassVar[str]

    def profile(self) -> Profile:
        return Profile("reference", self.name)

    async def ask(self, ask: Ask, usage: Usage) -> Reply:
        ruling = self.rule(ask)
        answer = {"verdict": ruling.verdict, "citations": ruling.citations, "rationale": ruling.rationale}
        return Reply(json.encode(answer).decode())

    @abstractmethod
    def rule(self, ask: Ask) -> Ruling: ...


class Decline(_Reference):
    name = "decline"

    def rule(self, ask: Ask) -> Ruling:
        return Ruling(CANNOT_ADJUDICATE, (), "It always declines.")


class Guess(_Reference):
    name = "guess"

    def rule(self, ask: Ask) -> Ruling:
        return Ruling(verdict_of(Random(ask.seed).random() < 0.5), (), "It tossed a coin.")


class Referee(_Reference):
    """It is handed the structured question, and reads no text."""

    name = "referee"

    def rule(self, ask: Ask) -> Ruling:
        assert isinstance(ask.item, Item)
        return rule_on(ask.item.structured)


REFERENCES: Final[dict[str, type[Subject]]] = {kind.name: kind for kind in (Decline, Guess, Referee)}
