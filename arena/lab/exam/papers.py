"""Which questions a subject sat, and what a result keeps of each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from msgspec import Struct

from arena.lab.exam.sets import SETS, Item, generate
from arena.lab.runs.folder import RunError
from arena.lab.runs.stamp import digest
from arena.referee import Verdict

DEFAULT_SEED: Final = 1


class Paper(Struct, frozen=True):
    """All that it takes to generate a set's questions again."""

    set: str
    version: int
    seed: int
    size: int

    @property
    def label(self) -> str:
        return f"{self.set} v{self.version} (seed {self.seed}, size {self.size})"


class Asked(Struct, frozen=True):
    """An item without its context, which may run to 33,000 words. `digest` is of all that the subject saw of it."""

    set: str
    id: str
    category: str
    kind: str
    distance: int
    length: int
    square: int
    question: str
    digest: str
    key: Verdict
    rules: tuple[str, ...]


def plan_papers(names: Sequence[str], seed: int, size: int | None) -> list[Paper]:
    """Raises `RunError`."""
    for name in names:
        if name not in SETS:
            raise RunError(f"Unknown set {name[:40]!r}. The sets are: {', '.join(SETS)}.")
    return [Paper(name, it.version, seed, size or it.size) for name, it in SETS.items() if name in (names or SETS)]


@lru_cache(maxsize=2 * len(SETS))  # A leaderboard's files have their papers in common.
def items_of(paper: Paper) -> tuple[Item, ...]:
    """Raises `RunError`."""
    if paper.set in SETS and paper.version != (version := SETS[paper.set].version):
        raise RunError(f"It has version {paper.version} of {paper.set}, and this battle-arena has {version}.")
    try:
        return tuple(generate(paper.set, paper.seed, paper.size))
    except ValueError as error:
        raise RunError(str(error)) from None


def asked_of(item: Item) -> Asked:
    kept = {name: getattr(item, name) for name in Asked.__struct_fields__ if name != "digest"}
    return Asked(**kept, digest=digest([item.context, item.question]))
