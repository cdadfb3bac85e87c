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
TAUNT: Final = 12
ENCORE: Final = 13
DISABLE: Final = 14
MAGNET_RISE: Final = 15
HEAL_BLOCK: Final = 16
THROAT_CHOP: Final = 17
YAWN: Final = 18
PERISH_SONG: Final = 19
ROOST: Final = 20
SIDE_ENDS: Final = 21
FIELD_ENDS: Final = 22
LATE: Final = 23
