"""Saved scores: one JSON file for each game, with a part for each analysis.

saved = read_scores(entry)
for name in saved.parts:                          # "mistakes", "luck", "judge:rollouts", ...
    if name.startswith(JUDGE):
        print(saved.part(name, Judged).choices)

The shape of any other part stands in its analysis's module. A part is made, kept and made again on its own.
"""

import secrets
from pathlib import Path
from typing import Final, TypeVar

from msgspec import DecodeError, Raw, Struct, field, json

from arena.lab.decisions.games import Entry
from arena.lab.runs.folder import RunError, Versioned, read_file

JUDGE: Final = "judge:"  # and then its spec, as the name of a part

_Shape = TypeVar("_Shape")


class JudgedChoice(Struct, frozen=True, array_like=True):
    """A choice that was the agent's own. `scores` has each legal one; the higher, the better."""

    step: int
    turn: int
    side: int
    choice: str
    scores: dict[str, float]

    @property
    def regret(self) -> float:
        return max(self.scores.values()) - self.scores[self.choice]


class Calibration(Struct, frozen=True):
    """What a judge made of the reference positions. Regret above `threshold` is a blunder, and is winsorized at `cap`.

    `random` and `heuristic` are those players' mean regrets there, and `t` is Student's for the difference.
    """

    threshold: float
    cap: float
    positions: int
    random: float
    heuristic: float
    t: float
    format: str = "kanto"  # of the reference games


class Judged(Struct, frozen=True):
    """One judge's part. `declined` counts, by seat, the choices that it could not score."""

    unit: str
    choices: list[JudgedChoice]
    declined: tuple[int, int] = (0, 0)
    family: str = ""
    calibration: Calibration | None = None


class Part(Struct, frozen=True):
    """`signature` changes whenever the same game could be scored otherwise. `seconds` is the CPU time that it took."""

    signature: str
    seconds: float
    data: Raw


class Scores(Versioned, frozen=True):
    """`digest` is that of the game's `Entry`."""

    game: str
    digest: str
    parts: dict[str, Part] = field(default_factory=dict)

    def part(self, name: str, shape: type[_Shape], signature: str | None = None) -> _Shape | None:
        """`None` if it is missing or damaged, or has another `signature` than the one given."""
        part = self.parts.get(name)
        if part is None or signature not in (None, part.signature):
            return None
        try:
            return json.decode(part.data, type=shape)
        except (DecodeError, UnicodeDecodeError):
            return None


def read_scores(entry: Entry) -> Scores:
    """With no parts if the file is missing, damaged, of another version, or of the game as it once was."""
    try:
        saved = read_file(Path(entry.scores_path), Scores)
        if saved.digest == entry.digest:
            return saved
    except RunError:
        pass
    return Scores(entry.id, entry.digest)


def write_scores(entry: Entry, scores: Scores) -> None:
    """The file appears whole or not at all. Raises `RunError`."""
    path = Path(entry.scores_path)
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        path.parent.mkdir(exist_ok=True)
        try:
            draft.write_bytes(json.encode(scores) + b"\n")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RunError(f"Cannot save scores in {path.parent}: {error.strerror}.") from None
