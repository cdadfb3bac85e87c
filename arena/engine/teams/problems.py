"""What is wrong with a paste, collected so that its owner hears all of it at once."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

MAX_PROBLEMS: Final = 100
_QUOTED_CHARACTERS: Final = 40


class Problem(Struct, frozen=True):
    line: int | None  # counted from 1; None for the team as a whole
    message: str

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class TeamError(ValueError):
    """A paste that cannot be used. `str(error)` lists its `problems`, one a line."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: (problem.line is None, problem.line))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems:
    def __init__(self) -> None:
        self._found: list[Problem] = []

    def add(self, line: int | None, message: str) -> None:
        """Raises `TeamError` past `MAX_PROBLEMS`, which bounds the work spent on text that is no team."""
        if len(self._found) == MAX_PROBLEMS:
            raise TeamError([*self._found, Problem(None, f"Stopped after {MAX_PROBLEMS} problems.")])
        self._found.append(Problem(line, message))

    def raise_any(self) -> None:
        if self._found:
            raise TeamError(self._found)


def quote(text: str) -> str:
    """A user's text, short and safe to print."""
    shown = "".join(filter(str.isprintable, text[:_QUOTED_CHARACTERS]))
    return f'"{shown}..."' if len(text) > _QUOTED_CHARACTERS else f'"{shown}"'


def either(names: Sequence[str]) -> str:
    """Names as alternatives: "A, B or C"."""
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
