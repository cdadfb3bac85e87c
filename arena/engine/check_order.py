"""The order in which what may keep a Pokémon from moving is checked."""

from typing import Final

RECHARGE: Final = 0
SLEEP: Final = 1
FLINCH: Final = 2
DISABLE: Final = 3
BANNED_MOVE: Final = 4
TAUNT: Final = 5
FOE_BAN: Final = 6
CONFUSION: Final = 7
INFATUATION: Final = 8
PARALYSIS: Final = 9
CHOICE_LOCK: Final = 10
LAST: Final = 11
