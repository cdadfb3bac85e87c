"""Moves. A plain one is only its numbers; a special one is a subclass that overrides the hooks below."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from arena.engine.cause import UNDECIDED, Cause, Outcome
from arena.engine.condition import CONDITIONS
from arena.engine.modifiers import UNCHANGED, Modifier
from arena.engine.records import MoveRecord, SecondaryRecord
from arena.engine.stats import Stages, pack_stages
from arena.engine.types import TYPES, doublings
from arena_protocol.views import MoveView

if TYPE_CHECKING:
    from arena.engine.hit import Hit
    from arena.engine.pokemon import Pokemon
    from arena.engine.state import State

PHYSICAL: Final = 0
SPECIAL: Final = 1
STATUS: Final = 2
_CATEGORIES: Final = {"Physical": PHYSICAL, "Special": SPECIAL, "Status": STATUS}

# What a move is aimed at.
FOE: Final = 0
SELF: Final = 1
FIELD: Final = 2
FOE_SIDE: Final = 3
OWN_SIDE: Final = 4
ALLY: Final = 5
_AIMS: Final = {
    "self": SELF,
    "allies": SELF,
    "adjacentAllyOrSelf": SELF,
    "all": FIELD,
    "foeSide": FOE_SIDE,
    "allySide": OWN_SIDE,
    "allyTeam": OWN_SIDE,
    "adjacentAlly": ALLY,
}

NOT_FIXED: Final = -1


@final
class Secondary:
    """An added effect of an attack."""

    def __init__(self, record: SecondaryRecord) -> None:
        self.chance: i64 = record.chance
        self.boosts: Stages = pack_stages(record.boosts)
        self.self_boosts: Stages = pack_stages(record.self_boosts)
        self.status = CONDITIONS[record.status]
        self.volatile = CONDITIONS[record.volatile]


@final
class Choice:
    """A move, or a switch to a 0-based `slot` of the team sheet. There is one instance of each."""

    def __init__(self, text: str, move: Move | None, slot: i64, without_tera: Choice | None = None) -> None:
        self.text = text
        self.move = move
        self.slot = slot
        self.tera = without_tera is not None
        self.plain: Choice = without_tera or self

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, ...]:
        from arena.engine.choices import parse_choice

        return parse_choice, (self.text,)

    def __repr__(self) -> str:
        return f"<{self.text}>"


class Move(Cause):
    usable_asleep: bool = False
    picky: bool = False  # `selectable` must be asked
    is_free: bool = False  # it costs no PP
    passing: i64 = 0  # the mark that says what a replacement inherits
    calls_moves: bool = False

    def __init__(self, id: str, record: MoveRecord) -> None:
        super().__init__("move", id)
        self.record = record
        self.type = TYPES[record.type]
        self.category: i64 = _CATEGORIES[record.category]
        self.aim: i64 = _AIMS.get(record.target, FOE)
        self.power: i64 = record.power
        # Terastallization raises a weak move to 60, unless it has priority, several hits or a formula for its power.
        self.takes_tera_floor = record.priority <= 0 and record.hits == (1,) and 0 < record.power < 150
        self.accuracy: i64 = record.accuracy
        self.priority: i64 = record.priority
        self.critical_stage: i64 = record.critical_stage
        self.max_pp: i64 = record.pp
        self.views: list[MoveView | None] = [None] * (record.pp + 2)  # kept by `fog`, by PP
        self.fewest_hits: i64 = record.hits[0]
        self.most_hits: i64 = record.hits[-1]
        self.drain_share: i64 = 300 * record.drain[0] // record.drain[1]  # all three in 300ths
        self.recoil_share: i64 = 300 * record.recoil[0] // record.recoil[1]
        self.heal_share: i64 = 300 * record.heal[0] // record.heal[1]
        self.boosts: Stages = pack_stages(record.boosts)
        self.self_boosts: Stages = pack_stages(record.self_boosts)
        self.status = CONDITIONS[record.status]
        self.volatile = CONDITIONS[record.volatile]
        self.self_volatile = CONDITIONS[record.self_volatile]
        self.side_condition = CONDITIONS[record.side_condition]
        self.field_condition = CONDITIONS[record.field_condition]
        self.secondaries = [Secondary(secondary) for secondary in record.secondaries]
        self.pivots = record.pivots
        self.phazes = record.phazes
        self.thaws_target = record.thaws_target
        self.checks_type = record.checks_type or record.category != "Status"
        self.flags = frozenset(record.flags)
        self.contact = "contact" in record.flags
        self.sound = "sound" in record.flags
        self.powder = "powder" in record.flags
        self.blockable = "protect" in record.flags
        self.passes_decoy = "bypasssub" in record.flags

    def is_overt(self) -> bool:
        return self.category == STATUS

    # Before it is used.

    def selectable(self, mon: Pokemon) -> bool:
        return True

    def priority_bonus(self, state: State, mon: Pokemon) -> i64:
        return 0

    def on_turn_start(self, state: State, mon: Pokemon) -> None:
        """It was chosen, and the turn's switches are over."""

    def can_start(self, state: State, mon: Pokemon) -> bool:
        """The last check before PP is spent."""
        return True

    def prepare(self, hit: Hit) -> None:
        """Changes the hit (its type, accuracy or target, say), and nothing else."""

    def sets_own_type(self, user: Pokemon) -> bool:
        """Whether no ability may change its type."""
        return False

    # On its way.

    def launch(self, hit: Hit) -> Outcome:
        """Anything but `UNDECIDED` ends the move here: it is charging, or it acts later."""
        return UNDECIDED

    def works(self, hit: Hit) -> bool:
        """Its own precondition, asked before the target's defences."""
        return True

    def affects(self, hit: Hit) -> bool:
        """Its own immunities, asked after those of types."""
        return True

    def connects(self, hit: Hit) -> bool:
        """It is past the accuracy check, and about to land: the last chance to fail."""
        return True

    # Damage.

    def fixed_damage(self, hit: Hit) -> i64:
        return NOT_FIXED

    def base_power(self, hit: Hit) -> i64:
        return self.power

    def power_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def effectiveness(self, hit: Hit) -> i64:
        return doublings(hit.type, hit.target.types)

    def limit_damage(self, hit: Hit, damage: i64) -> i64:
        return damage

    # Having landed.

    def stage_changes(self, hit: Hit) -> Stages:
        return self.boosts

    def on_hit(self, hit: Hit) -> bool:
        """What it does beyond its numbers, unless a substitute is in the way. Says whether it did anything."""
        return False

    def on_secondary(self, hit: Hit) -> None:
        """Its added effect came up."""

    def after_hit(self, hit: Hit) -> None:
        """After a damaging hit, on a substitute too, and the target's reactions to it."""

    def after_hits(self, hit: Hit) -> None:
        """After its last hit."""

    def on_fail(self, hit: Hit) -> None:
        """It was launched at a target, and did not work."""

    def after_move(self, hit: Hit) -> None:
        """It is over, whether or not it worked."""


NO_MOVE: Final = Move("", MoveRecord("", "Normal", "Status", "self"))
NO_CHOICE: Final = Choice("", None, -1)
SWITCHES: Final = [Choice(f"switch {slot + 1}", None, slot) for slot in range(6)]
METRONOME_MOVES: Final[list[Move]] = []  # filled by the catalog
_MOVE_CHOICES: Final[dict[str, Choice]] = {}
_TERA_CHOICES: Final[dict[str, Choice]] = {}


def choice_of(move: Move) -> Choice:
    if move.id not in _MOVE_CHOICES:
        _MOVE_CHOICES[move.id] = Choice(f"move {move.id}", move, -1)
    return _MOVE_CHOICES[move.id]


def tera_choice_of(move: Move) -> Choice:
    if move.id not in _TERA_CHOICES:
        _TERA_CHOICES[move.id] = Choice(f"move {move.id} tera", move, -1, choice_of(move))
    return _TERA_CHOICES[move.id]


def as_move(cause: Cause) -> Move:
    return cause if isinstance(cause, Move) else NO_MOVE
