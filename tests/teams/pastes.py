"""A legal team that uses every kind of line, and helpers to break it."""

import pytest

from arena.engine.teams import TeamError, check_team

PASTE = """\
Big Bob (Snorlax) (M) @ Leftovers
Ability: Thick Fat
Level: 50
Shiny: Yes
Tera Type: Normal
EVs: 252 HP / 4 Def / 252 SpD
Careful Nature
IVs: 0 Spe
- Body Slam
- Double-Edge
- Curse
- Rest

Mr. Mime (F) @ Light Clay
Ability: Filter
EVs: 252 HP / 4 SpA / 252 Spe
Timid Nature
IVs: 0 Atk / 30 SpD
- Reflect
- Light Screen
- Psychic

Farfetch'd @ Heavy-Duty Boots
Ability: Defiant
Jolly Nature
- U-turn
- Close Combat

Nidoran-F @ Eviolite
Ability: Poison Point
- Toxic

Gengar
- Will-O-Wisp
- Shadow Ball

Starmie @ Life Orb
Ability: Analytic
EVs: 252 SpA / 4 SpD / 252 Spe
Timid Nature
- Surf
- Ice Beam
- Thunderbolt
"""


def edited(old, new):
    assert old in PASTE
    return PASTE.replace(old, new, 1)


def problems_of(paste):
    with pytest.raises(TeamError) as caught:
        check_team(paste, "kanto")
    return [(problem.line, problem.message) for problem in caught.value.problems]
