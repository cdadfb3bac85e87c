"""How many of the questions that come up in play the referee answers, over the model-written corpus in `corpus/`."""

import tomllib
from collections import Counter
from importlib import resources
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from arena.referee.questions import Question, compose
from arena.referee.referee import rule_on
from arena.referee.rulings import CANNOT_ADJUDICATE, Ruling

Outcome = Literal["answered", "refused", "not covered", "out of scope"]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A question in words, and either its form for the referee with the expected ruling, or why it has none.

    `ask` is the kind and the subject, as in "effect Toxic". `expect` is the verdict and a rule, as in "illegal 6.4".
    """

    text: str
    ask: str = ""
    expect: str = ""
    format: str = "kanto"
    p1: str = ""
    p2: str = ""
    field: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    steps: tuple[tuple[str, str], ...] = ()
    claim: dict[str, Any] = {}
    not_covered: str = ""
    out_of_scope: str = ""

    def question(self) -> Question:
        kind, _, subject = self.ask.partition(" ")
        position: dict[str, object] | None = None
        if self.teams:
            steps = [{"choices": [text or None for text in step]} for step in self.steps]
            position = {"kind": "script", "teams": self.teams, "steps": steps, "luck": 0.5}
        elif self.p1:
            position = {"kind": "described", "p1": self.p1, "p2": self.p2, "field": self.field}
        position = position and {**position, "format": self.format}
        return compose(kind, subject, position=position, **self.claim)


class Finding(Struct, frozen=True, omit_defaults=True):
    topic: str
    text: str
    outcome: Outcome
    reason: str = ""
    ruling: Ruling | None = None


class _Topic(Struct, frozen=True):
    version: Literal[1]
    questions: list[Entry]


def corpus() -> dict[str, list[Entry]]:
    files = sorted((resources.files("arena.referee") / "corpus").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): msgspec.convert(tomllib.loads(file.read_text("utf-8")), _Topic).questions
        for file in files
    }


def take_census() -> list[Finding]:
    return [_finding(topic, entry) for topic, entries in corpus().items() for entry in entries]


def _finding(topic: str, entry: Entry) -> Finding:
    if entry.out_of_scope:
        return Finding(topic, entry.text, "out of scope", entry.out_of_scope)
    if entry.not_covered:
        return Finding(topic, entry.text, "not covered", entry.not_covered)
    ruling = rule_on(entry.question())
    return Finding(topic, entry.text, "refused" if ruling.verdict == CANNOT_ADJUDICATE else "answered", ruling=ruling)


def report(findings: list[Finding]) -> str:
    outcomes = get_args(Outcome)
    lines = [f"{it.outcome}: {it.text}\n    {it.reason}" for it in findings if it.reason]
    lines += ["", f"{'':<10}" + "".join(f"{outcome:>14}" for outcome in outcomes)]
    for topic in [*dict.fromkeys(it.topic for it in findings), "all"]:
        counts = Counter(it.outcome for it in findings if topic in (it.topic, "all"))
        lines.append(f"{topic:<10}" + "".join(f"{counts[outcome]:>14}" for outcome in outcomes))
    in_scope = len(findings) - counts["out of scope"]
    answered = f"{counts['answered']} of {in_scope} questions in scope ({counts['answered'] / in_scope:.0%})"
    return "\n".join([*lines, "", f"The referee answers {answered}. The corpus is model-written."])
