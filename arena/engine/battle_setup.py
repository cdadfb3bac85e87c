"""What never changes in a battle."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from arena.engine.dice import GENDER, Dice
from arena.engine.formats import Format

if TYPE_CHECKING:
    from arena.engine.pokemon import Pokemon
    from arena.engine.team import Team


@final
class Setup:
    def __init__(self, format: Format, teams: tuple[Team, Team], seed: int) -> None:
        self.format = format
        self.teams = teams
        self.seed = seed
        self.dice = Dice(seed)
        self.turn_limit: i64 = format.turn_limit
        self.tera = format.tera
        self.encoded = b""  # kept by `encode_setup`

    def gender_of(self, mon: Pokemon) -> str:
        """One of M, F and N. Where neither the species nor the sheet says, the seed does."""
        return mon.build.gender or ("F" if self.dice.roll(0, mon.side, GENDER, mon.slot) & 1 else "M")
