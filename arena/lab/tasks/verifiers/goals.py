"""What one Pokémon can be asked to do against others, each tried by the engine from full HP."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from arena.engine import State, dice, legal
from arena.engine.order import speed
from arena.engine.records import SPECIES
from arena.engine.sheet import PokemonSet
from arena.lab.tasks.verifiers.dice import DOES_NOT_HAPPEN, extremes, outcomes
from arena.lab.tasks.verifiers.sets import face_off, hits_once, one_line, read_sets

_SURVIVE: Final = "Survive one hit (full HP, highest roll, not critical) from"
_KNOCK_OUT: Final = "Knock out in one hit that cannot miss (lowest roll, not critical)"
_PLAIN: Final = {dice.CRITICAL: DOES_NOT_HAPPEN, dice.SECONDARY: DOES_NOT_HAPPEN}
_IDLE: Final = ("splash",)


class Goals(Struct, frozen=True, forbid_unknown_fields=True):
    """Each field is a paste of foes. A hit is not critical and has no side effect, at each damage roll."""

    survives: str = ""
    knocks_out: str = ""
    outspeeds: str = ""

    def describe(self, format_id: str, figures: bool) -> list[str]:
        """Raises `ValueError` for a foe that cannot be played."""
        goals = {_SURVIVE: self.survives, _KNOCK_OUT: self.knocks_out, "Outspeed": self.outspeeds}
        return [
            f"{goal}: {one_line(foe, format_id, figures, moves=goal == _SURVIVE)}"
            for goal, paste in goals.items()
            for foe in _foes(paste, format_id)
        ]

    def unmet(self, sheet: PokemonSet, format_id: str) -> Iterator[str]:
        for foe in _foes(self.outspeeds, format_id):
            state = face_off(format_id, (sheet,), (foe,))
            if speed(state, state.p1) <= speed(state, state.p2):
                yield f"It does not outspeed {SPECIES[foe.species].name}."
        for foe in _foes(self.survives, format_id):
            if not all(after.p2.hp for move in foe.moves for after in _after_hit(foe, move, sheet, format_id)):
                yield f"It can fall to {SPECIES[foe.species].name}."
        for foe in _foes(self.knocks_out, format_id):
            moves = filter(hits_once, sheet.moves)
            if all(any(after.p2.hp for after in _after_hit(sheet, move, foe, format_id)) for move in moves):
                yield f"It is not sure to knock out {SPECIES[foe.species].name}."


def _foes(paste: str, format_id: str) -> tuple[PokemonSet, ...]:
    return read_sets(paste, format_id) if paste else ()


def _after_hit(user: PokemonSet, move: str, target: PokemonSet, format_id: str) -> Iterator[State]:
    """The ends of a turn in which the user, as p1, makes this move and the target does nothing."""
    state = face_off(format_id, (replace(user, moves=(move,)),), (replace(target, moves=_IDLE),))
    step = state, legal(state, 0)[0], legal(state, 1)[0]
    yield extremes(*step)[-1][0]  # the weakest hit, which settles most knockouts at once
    yield from (after for after, _ in outcomes(*step, _PLAIN))
