"""Anything that an event can name as its cause."""

from typing import Final

from mypy_extensions import i64


class Cause:
    no_effect: str = ""  # why it does nothing in a single battle, if so

    def __init__(self, kind: str, id: str) -> None:
        self.id = id
        self.tag = f"{kind}:{id}"
        # The move in progress goes without saying.
        self.label = "" if kind == "move" else self.tag
        self.held = kind in ("ability", "item")

    def __repr__(self) -> str:
        return f"<{self.tag}>"

    def is_overt(self) -> bool:
        """Whether an effect that blocks this one is announced."""
        return False


RECOIL: Final = Cause("rule", "recoil")
DRAIN: Final = Cause("rule", "drain")
CRASH: Final = Cause("rule", "crash")
LOCKED: Final = Cause("rule", "locked")
NO_PP: Final = Cause("rule", "nopp")
FORM: Final = Cause("rule", "form")
SLEEP_CLAUSE: Final = Cause("rule", "sleepclause")
TURN_LIMIT: Final = Cause("rule", "turnlimit")

Outcome = i64
FAILED: Final = 0
WORKED: Final = 1
FIZZLED: Final = 2  # it did nothing yet, or was blocked, without counting as a failure
UNDECIDED: Final = 3
