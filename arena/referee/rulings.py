"""What the referee answers."""

from typing import Any, Final, Literal

from msgspec import Struct, field

from arena.referee.rulebook import RULES

Verdict = Literal["legal", "illegal", "cannot-adjudicate"]
LEGAL: Final = "legal"
ILLEGAL: Final = "illegal"
CANNOT_ADJUDICATE: Final = "cannot-adjudicate"
VERDICTS: Final[tuple[Verdict, ...]] = (LEGAL, ILLEGAL, CANNOT_ADJUDICATE)  # in the order of their exit codes


class Ruling(Struct, frozen=True):
    """`citations` are numbers in the rulebook, the deciding one first. `facts` are the figures behind the verdict."""

    verdict: Verdict
    citations: tuple[str, ...]
    rationale: str
    facts: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return "\n".join([self.verdict, self.rationale, "", *(str(RULES[number]) for number in self.citations)])


class CannotAdjudicateError(Exception):
    """Raised inside the referee, and handed to the caller as the ruling that it carries."""

    def __init__(self, rule: str, rationale: str) -> None:
        super().__init__(rationale)
        self.ruling = Ruling(CANNOT_ADJUDICATE, (rule,), rationale)


def verdict_of(holds: bool) -> Verdict:
    return LEGAL if holds else ILLEGAL


def span(least: object, most: object) -> str:
    return str(least) if least == most else f"{least} to {most}"
