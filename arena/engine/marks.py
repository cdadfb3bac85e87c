"""What has happened to a Pokémon, as bits of `Pokemon.marks`. Stored states hold these numbers: never reuse one."""

from typing import Final

# Until the end of the turn.
NEW: Final = 1 << 0  # it entered after this turn's choices
HURT: Final = 1 << 1  # it lost HP
STRUCK: Final = 1 << 2  # the foe's attack hit it, and not its substitute
STRUCK_PHYSICALLY: Final = 1 << 3
RAISED: Final = 1 << 4  # one of its stats rose
LOWERED: Final = 1 << 5
USED_ITEM: Final = 1 << 6
MOVE_FAILED: Final = 1 << 7
MOVE_WORKED: Final = 1 << 8
READY: Final = 1 << 9  # its chosen move has had its `on_turn_start`
MOVES_EARLY: Final = 1 << 10  # first within its priority
MOVES_LATE: Final = 1 << 11

# Until it leaves the field.
LAST_MOVE_FAILED: Final = 1 << 12  # on the turn before
LAST_MOVE_WORKED: Final = 1 << 13
HAS_ACTED: Final = 1 << 14  # it has had a go at moving
HAS_ACTED_TWICE: Final = 1 << 15
ENTERING: Final = 1 << 16  # its entry effects are still to come
LEAVING: Final = 1 << 17  # its side must pick a replacement
EJECTED: Final = 1 << 18  # by its item
PASSING: Final = 1 << 19  # its replacement inherits its stages and volatile conditions
DRAGGED: Final = 1 << 20  # the foe forces it out after this action
FALLING: Final = 1 << 21  # at 0 HP, and not yet announced
KNOCKED_OUT: Final = 1 << 22  # felled by the foe's move
ABILITY_CHANGED: Final = 1 << 23

# For the whole battle.
FAINTED: Final = 1 << 24
ATE_BERRY: Final = 1 << 25
SLEEPS_BY_CHOICE: Final = 1 << 26  # so Sleep Clause does not count it

USED_FIRST_MOVE: Final = 1 << 27  # and the next three bits for its other moves, until it leaves the field

TERASTALLIZED: Final = 1 << 31  # until it faints
TERA_SPENT: Final = 1 << 32  # by its side; whoever is on the field hands it on
ABILITY_SPENT: Final = 1 << 33  # an ability that works once in a battle has done so
REVIVING: Final = 1 << 34  # the teammate that its side picks is revived, and does not replace it
DISGUISED: Final = 1 << 35
DISGUISE_SLOT: Final = 1 << 36  # and the next two bits: the teammate that it poses as
PREVIEWING: Final = 1 << 39  # its side has yet to pick a lead
STELLAR_SPENT: Final = 1 << 40  # times a type's bit: the types that have had their Stellar boost
BRISTLING: Final = 1 << 59  # it eats no healing berry until the attack on it is over
SHEDDING: Final = 1 << 60  # its replacement inherits its substitute
GRAFTED: Final = 1 << 61  # its last type was added by a move

THIS_TURN: Final = (MOVES_LATE << 1) - 1
LASTING: Final = FAINTED | ATE_BERRY | SLEEPS_BY_CHOICE | TERASTALLIZED | ABILITY_SPENT | (BRISTLING - STELLAR_SPENT)
