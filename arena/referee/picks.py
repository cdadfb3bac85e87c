"""Reads a choice as people write it, whether or not it is legal."""

import re
from typing import Final, NamedTuple

from arena.analysis.guesses import unseen_build
from arena.engine.move import SWITCHES, Choice, choice_of
from arena.engine.records import SPECIES
from arena.engine.state import State
from arena.engine.teams.names import MOVE, POKEMON
from arena.referee.names import find, find_move, name_of

_SWITCH: Final = re.compile(r"switch(?:\s+(?:out|to))?(?:\s+(.*)|(\d+))?", re.DOTALL)


class Pick(NamedTuple):
    """`choice` is `None` for a switch to no member of the team. `species` is set if a switch named one."""

    choice: Choice | None
    name: str
    species: str = ""


def read_pick(state: State, side: int, text: str) -> Pick:
    text = text.strip().lower()
    switch = _SWITCH.fullmatch(text)
    if switch is None and (MOVE.find(text) or not POKEMON.find(text)):
        move = find_move(text)
        return Pick(choice_of(move), name_of(move))
    target, mon = (switch[1] or switch[2]) if switch else text, state.active(side)
    team = state.team_of(mon)
    if not target:
        return Pick(next(iter(state.side_of(mon).switches), None), "a switch")
    if target.isdecimal():
        return Pick(SWITCHES[int(target) - 1] if 1 <= int(target) <= len(team) else None, f"switch {int(target)}")
    name = SPECIES[find(POKEMON, target)].name
    stand_in = unseen_build(state.setup.format.id)
    named = [it for it in team if it.name == name and it.build is not stand_in]
    named.sort(key=lambda it: it is mon or not it.hp)  # Of two of a species, one that can come in is meant.
    return Pick(SWITCHES[named[0].slot] if named else None, f"a switch to {name}", name)
