"""One bit for each hook of `Effect`, named as its method is, so that a hook which nobody has costs one test.

A bit is only a filter: two hooks may share one when the 62 run out.
"""

from typing import Final

ON_ENTRY: Final = 1 << 0
ON_EXIT: Final = 1 << 1
ON_UPDATE: Final = 1 << 2
ON_SETTLE: Final = 1 << 3
ON_FIELD_CHANGE: Final = 1 << 4
END_OF_TURN: Final = 1 << 5
ON_FAINT: Final = 1 << 6
ON_KNOCKOUT: Final = 1 << 7

SPEED_MODIFIER: Final = 1 << 8
FINAL_SPEED: Final = 1 << 9
BRACKET: Final = 1 << 10
WEIGHT_MODIFIER: Final = 1 << 11

ALLOWS_MOVE: Final = 1 << 12
ALLOWS_FOE_MOVE: Final = 1 << 13
TRAPS_FOE: Final = 1 << 14
FORCED_MOVE: Final = 1 << 15
REPLACE_MOVE: Final = 1 << 16

BEFORE_MOVE: Final = 1 << 17
ON_INTERRUPT: Final = 1 << 18
ON_USE: Final = 1 << 19
MODIFY_HIT: Final = 1 << 20
MODIFY_FOE_HIT: Final = 1 << 21
STOPS_MOVE: Final = 1 << 22
SKIPS_CHARGE: Final = 1 << 23
ON_LAUNCH: Final = 1 << 24

EVADES: Final = 1 << 25
GUARDS: Final = 1 << 26
ACCURACY_MODIFIER: Final = 1 << 27
FOE_ACCURACY_MODIFIER: Final = 1 << 28
FINAL_ACCURACY: Final = 1 << 29
ON_MISS: Final = 1 << 30

BEFORE_DAMAGE: Final = 1 << 31
TAKES_HIT: Final = 1 << 32
POWER_MODIFIER: Final = 1 << 33
FOE_POWER_MODIFIER: Final = 1 << 34
RAW_ATTACK: Final = 1 << 35
ATTACK_MODIFIER: Final = 1 << 36
FOE_ATTACK_MODIFIER: Final = 1 << 37
RAW_DEFENSE: Final = 1 << 38
DEFENSE_MODIFIER: Final = 1 << 39
DAMAGE_MODIFIER: Final = 1 << 40
FOE_DAMAGE_MODIFIER: Final = 1 << 41
WITHSTAND: Final = 1 << 42

ON_HIT_LANDED: Final = 1 << 43
ON_DAMAGED: Final = 1 << 44
ON_DAMAGE_DEALT: Final = 1 << 45
AFTER_HITS_TAKEN: Final = 1 << 46
AFTER_HITS_DEALT: Final = 1 << 47
AFTER_MOVE: Final = 1 << 48

BLOCKS_STATUS: Final = 1 << 49
AFTER_STATUS: Final = 1 << 50
BLOCKS_VOLATILE: Final = 1 << 51
AFTER_VOLATILE: Final = 1 << 52
BLOCKS_DROP: Final = 1 << 53
AFTER_DROP: Final = 1 << 54
AFTER_STAGES: Final = 1 << 55
AFTER_FOE_STAGES: Final = 1 << 56

KEEPS_ITEM: Final = 1 << 57
AFTER_ITEM_LOST: Final = 1 << 58
SPOILS_DRAIN: Final = 1 << 59

BLOCKS_FOE_STATUS: Final = 1 << 60
ON_FLINCH: Final = ON_INTERRUPT
ON_DECOY_HIT: Final = ON_DAMAGED
ON_ACCURACY_CHECK: Final = FINAL_ACCURACY
TRAPS: Final = 1 << 61

PRIORITY_BONUS: Final = BRACKET
GUARDS_SIDE: Final = GUARDS
AFTER_FOE_MOVE: Final = SPOILS_DRAIN
FOE_DEFENSE_MODIFIER: Final = RAW_ATTACK
SOAKS_BLOW: Final = TAKES_HIT
EFFECTIVENESS_TAKEN: Final = TAKES_HIT
AFTER_BERRY: Final = AFTER_ITEM_LOST
ON_FOE_FAINT: Final = ON_KNOCKOUT
AFTER_FOE_STATUS: Final = BLOCKS_FOE_STATUS
ON_CLIMATE_CHANGE: Final = ON_FIELD_CHANGE
AFTER_SIDE_CONDITION: Final = ON_FIELD_CHANGE
ON_COMMIT: Final = ON_LAUNCH
