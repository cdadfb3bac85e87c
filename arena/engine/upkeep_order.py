"""The order of end-of-turn effects. Within one step the faster Pokémon goes first."""

from typing import Final

WEATHER_ENDS: Final = 0
WEATHER: Final = 1
DELAYED_ATTACK: Final = 2
WISH: Final = 3
RECOVERY: Final = 4
AQUA_RING: Final = 5
INGRAIN: Final = 6
LEECH_SEED: Final = 7
POISON_DAMAGE: Final = 8
BURN_DAMAGE: Final = 9
CURSE: Final = 10
BINDING: Final = 11
SYRUP: Final = 12
TAUNT: Final = 13
ENCORE: Final = 14
DISABLE: Final = 15
MAGNET_RISE: Final = 16
HEAL_BLOCK: Final = 17
THROAT_CHOP: Final = 18
YAWN: Final = 19
PERISH_SONG: Final = 20
ROOST: Final = 21
SIDE_ENDS: Final = 22
FIELD_ENDS: Final = 23
LATE: Final = 24
FORMS: Final = 25
