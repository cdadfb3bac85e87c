"""What a benchmark is to play, with nothing left to look up. `config_file` makes one from TOML."""

from typing import Annotated, Final

from msgspec import Meta, Struct, field

from arena.engine.formats import Format
from arena_protocol.accounts import Switch

OUTSIDE: Final = "outside"  # in place of a spec, for a program that takes its seat on a server by itself

_UnderHalf = Annotated[float, Meta(gt=0, lt=0.5)]


class Entrant(Struct, frozen=True, omit_defaults=True):
    """`agent` is a whole spec, or `OUTSIDE`. One arm of a sweep has the sweep's id as `base`, and its `swept` values.

    `harness` and `model` are what the config says of an agent that cannot say it itself.
    """

    id: str
    agent: str
    base: str = ""
    swept: dict[str, Switch] = field(default_factory=dict)
    harness: str = ""
    model: str = ""

    @property
    def is_outside(self) -> bool:
        return self.agent == OUTSIDE


class Sequential(Struct, frozen=True, forbid_unknown_fields=True):
    """Stop each pairing once a test tells whether its first entrant is better, worse, or within `margin` of even."""

    margin: _UnderHalf = 0.05
    alpha: _UnderHalf = 0.05
    beta: _UnderHalf = 0.05


class Config(Struct, frozen=True):
    """`teams` has each team's canonical paste by name. With no `opponents`, it is a round robin.

    `opponents` are ids among `entrants`: each of the others plays each of them. `rules` are a user's format.
    """

    protocol: str
    split: str
    format: str
    games_per_team: int
    teams: dict[str, str]
    entrants: list[Entrant]
    opponents: list[str] = field(default_factory=list)
    sequential: Sequential | None = None
    choice_seconds: float | None = None
    rules: Format | None = None

    def entrant(self, id: str) -> Entrant:
        """Raises `KeyError`."""
        for entrant in self.entrants:
            if entrant.id == id:
                return entrant
        raise KeyError(id)
