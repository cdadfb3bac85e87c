"""Yes-or-no properties that effects give to a Pokémon. Core rules ask for a trait, and never for its source."""

from typing import Final

NO_ABILITY: Final = 1 << 0  # its ability is switched off
NO_ITEM: Final = 1 << 1  # its item is switched off
SUPPRESSES_ABILITIES: Final = 1 << 2  # switches off every other ability on the field
SUPPRESSES_WEATHER: Final = 1 << 3
BREAKS_ABILITIES: Final = 1 << 4  # its moves ignore the target's defensive abilities
SHIELDS_ABILITY: Final = 1 << 5  # its ability cannot be changed, switched off or ignored
SHELTERED: Final = 1 << 6  # sun and rain do not reach it
WEATHERPROOF: Final = 1 << 7  # takes no damage from weather
POWDERPROOF: Final = 1 << 8
AIRBORNE: Final = 1 << 9
PULLED_DOWN: Final = 1 << 10  # grounded, whatever else holds
WEIGHED_DOWN: Final = 1 << 11  # Ground moves are neutral against it if it is a Flying type
WINGS_FOLDED: Final = 1 << 12  # not a Flying type for now
OUT_OF_REACH: Final = 1 << 13  # in the air, underground or the like, between the two turns of a move
NO_TYPE_IMMUNITY: Final = 1 << 14
NO_INDIRECT_DAMAGE: Final = 1 << 15
NO_RECOIL: Final = 1 << 16
NO_HEALING: Final = 1 << 17
NO_CRITICAL_HITS: Final = 1 << 18
NO_SECONDARIES: Final = 1 << 19  # the added effects of moves do not reach it
NO_CONTACT_EFFECTS: Final = 1 << 20
NO_STATUS_PENALTY: Final = 1 << 21  # paralysis does not slow it
IGNORES_STAGES: Final = 1 << 22  # its foe's stages, other than Speed, count for nothing
SURE_HITS: Final = 1 << 23  # moves by it and at it cannot miss
DRAINS_MORE: Final = 1 << 24
BINDS_HARDER: Final = 1 << 25
WAKES_EARLY: Final = 1 << 26
EATS_EARLY: Final = 1 << 27  # eats a pinch berry at half HP
UNNERVES: Final = 1 << 28  # its foe cannot eat berries
TAXES_PP: Final = 1 << 29  # a move aimed at it costs one more PP
IGNORES_HAZARDS: Final = 1 << 30
ESCAPES_TRAPS: Final = 1 << 31
ROOTED: Final = 1 << 32  # cannot be dragged out
REVERSED_SPEED: Final = 1 << 33
SWAPPED_DEFENSES: Final = 1 << 34
BEHIND_DECOY: Final = 1 << 35
INFILTRATES: Final = 1 << 36
DAMPENS: Final = 1 << 37  # nothing explodes near it
DOUBLED_STAGES: Final = 1 << 38
