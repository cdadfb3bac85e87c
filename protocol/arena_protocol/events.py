"""What happens in a battle, in order.

`side` and `pokemon` (a species name) say whom an event is about. `cause` is `KIND:ID`, where the kind is `move`,
`ability`, `item`, `condition` or `rule`; it is empty when the cause is the move that was just used. `by` is the side
whose Pokémon has the cause: the holder of the ability or item, or the user of the move.
While a Pokémon is disguised, events name the disguise, even to its own side.
"""

from typing import Annotated

from msgspec import Meta, Struct

from arena_protocol.views import Seat, Winner

HP = Annotated[int, Meta(ge=0, le=9999)]
MaxHP = Annotated[int, Meta(ge=1, le=9999)]


class BaseEvent(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="type"):
    pass


class PokemonEvent(BaseEvent, frozen=True):
    side: Seat
    pokemon: str


class TurnStarted(BaseEvent, frozen=True, tag="turn"):
    """The choices that follow are for this turn."""

    turn: int


class BattleEnded(BaseEvent, frozen=True, tag="result"):
    """The rules have decided the battle. `cause` is `rule:turnlimit` for a draw at the format's last turn."""

    winner: Winner
    cause: str = ""


class Previewed(PokemonEvent, frozen=True, tag="preview"):
    """Team preview shows this Pokémon."""

    level: int
    gender: str


class Switched(PokemonEvent, frozen=True, tag="switch"):
    """A Pokémon entered. `dragged` means that the foe forced it in. `tera_type` is given if it has terastallized.

    If it is disguised, its own side is told the species that it `truly` is.
    """

    level: int
    gender: str
    hp: HP
    max_hp: MaxHP
    status: str = ""
    dragged: bool = False
    form: str = ""
    tera_type: str = ""
    truly: str = ""


class Unmasked(PokemonEvent, frozen=True, tag="unmask"):
    """The Pokémon on the field, which had posed as `disguise`, is seen to be this one."""

    disguise: str
    level: int
    gender: str
    hp: HP
    max_hp: MaxHP
    status: str = ""


class Revived(PokemonEvent, frozen=True, tag="revive"):
    """This fainted Pokémon can fight again. It stays on the bench."""

    hp: HP
    max_hp: MaxHP


class Terastallized(PokemonEvent, frozen=True, tag="tera"):
    tera_type: str


class FormChanged(PokemonEvent, frozen=True, tag="form"):
    """`form` is a species name. Unless it is `lasting`, it ends when the Pokémon leaves the field."""

    form: str
    lasting: bool = False
    cause: str = ""
    by: Seat | None = None


class MoveUsed(PokemonEvent, frozen=True, tag="move"):
    """`cause` is what called or reflected the move, or `rule:locked` when it goes on from an earlier turn."""

    move: str
    cause: str = ""


class MovePrepared(PokemonEvent, frozen=True, tag="prepare"):
    """The charging turn of a two-turn move."""

    move: str


class CouldNotMove(PokemonEvent, frozen=True, tag="cant"):
    """`move` is the move that it tried, where that is announced."""

    cause: str
    by: Seat | None = None
    move: str = ""


class Missed(PokemonEvent, frozen=True, tag="miss"):
    """The move aimed at this Pokémon missed."""


class Failed(PokemonEvent, frozen=True, tag="fail"):
    """This Pokémon's move failed."""

    cause: str = ""


class Unaffected(PokemonEvent, frozen=True, tag="immune"):
    """This Pokémon is immune to the move, or its `cause` kept a status or a stat drop off it."""

    cause: str = ""
    by: Seat | None = None


class Activated(PokemonEvent, frozen=True, tag="activate"):
    """An effect acted on this Pokémon in a way that no other event tells. `move` is a move that it names."""

    cause: str
    by: Seat | None = None
    move: str = ""


class CriticalHit(PokemonEvent, frozen=True, tag="critical"):
    """The hit on this Pokémon is critical."""


class Effectiveness(PokemonEvent, frozen=True, tag="effectiveness"):
    """The hit on this Pokémon is super effective, or else resisted."""

    super_effective: bool


class HitCount(PokemonEvent, frozen=True, tag="hits"):
    """How many times a multi-hit move struck this Pokémon."""

    hits: int


class Damaged(PokemonEvent, frozen=True, tag="damage"):
    """`hp` is what is left: a percentage, with `max_hp` 100, where exact HP is hidden."""

    hp: HP
    max_hp: MaxHP
    cause: str = ""
    by: Seat | None = None


class Healed(PokemonEvent, frozen=True, tag="heal"):
    """`hp` is the new total, in the same terms as for `damage`."""

    hp: HP
    max_hp: MaxHP
    cause: str = ""
    by: Seat | None = None


class Fainted(PokemonEvent, frozen=True, tag="faint"):
    pass


class StatusInflicted(PokemonEvent, frozen=True, tag="status"):
    status: str
    cause: str = ""
    by: Seat | None = None


class StatusCured(PokemonEvent, frozen=True, tag="cure"):
    status: str
    cause: str = ""
    by: Seat | None = None


class StageChanged(PokemonEvent, frozen=True, tag="stage"):
    """`stat` moved by `change` to `stage`. A `change` of 0 means that it was already at its limit."""

    stat: str
    change: int
    stage: int
    cause: str = ""
    by: Seat | None = None


class StagesSet(PokemonEvent, frozen=True, tag="stages"):
    """All stages were replaced at once (Haze, Psych Up, White Herb). Stats left out of `boosts` are at 0."""

    boosts: dict[str, int]
    cause: str = ""
    by: Seat | None = None


class VolatileStarted(PokemonEvent, frozen=True, tag="volatile_start"):
    """A condition began on this Pokémon, or its `count` changed. `move` is the move that it holds."""

    condition: str
    count: int = 0
    move: str = ""
    cause: str = ""
    by: Seat | None = None


class VolatileEnded(PokemonEvent, frozen=True, tag="volatile_end"):
    condition: str
    cause: str = ""
    by: Seat | None = None


class ItemShown(PokemonEvent, frozen=True, tag="item"):
    """This Pokémon is seen to hold `item`, or has just got it."""

    item: str
    cause: str = ""
    by: Seat | None = None


class ItemLost(PokemonEvent, frozen=True, tag="item_end"):
    """`item` was used up if there is no `cause`, and otherwise taken or destroyed."""

    item: str
    cause: str = ""
    by: Seat | None = None


class AbilityShown(PokemonEvent, frozen=True, tag="ability"):
    """This Pokémon is seen to have `ability`; with a `cause`, it has just got it."""

    ability: str
    cause: str = ""
    by: Seat | None = None


class TypesChanged(PokemonEvent, frozen=True, tag="types"):
    types: tuple[str, ...]
    cause: str = ""
    by: Seat | None = None


class Transformed(PokemonEvent, frozen=True, tag="transform"):
    """This Pokémon turned into the species `into`."""

    into: str
    cause: str = ""
    by: Seat | None = None


class SideConditionStarted(BaseEvent, frozen=True, tag="side_start"):
    """A hazard, screen or the like began on `side`, or gained a layer."""

    side: Seat
    condition: str
    count: int = 0


class SideConditionEnded(BaseEvent, frozen=True, tag="side_end"):
    side: Seat
    condition: str
    cause: str = ""
    by: Seat | None = None


class FieldConditionStarted(BaseEvent, frozen=True, tag="field_start"):
    """A weather, terrain, room or Gravity began. A new weather or terrain replaces the last with no `field_end`."""

    condition: str
    cause: str = ""
    by: Seat | None = None


class FieldConditionEnded(BaseEvent, frozen=True, tag="field_end"):
    condition: str


Event = (
    TurnStarted
    | BattleEnded
    | Previewed
    | Switched
    | Unmasked
    | Revived
    | Terastallized
    | FormChanged
    | MoveUsed
    | MovePrepared
    | CouldNotMove
    | Missed
    | Failed
    | Unaffected
    | Activated
    | CriticalHit
    | Effectiveness
    | HitCount
    | Damaged
    | Healed
    | Fainted
    | StatusInflicted
    | StatusCured
    | StageChanged
    | StagesSet
    | VolatileStarted
    | VolatileEnded
    | ItemShown
    | ItemLost
    | AbilityShown
    | TypesChanged
    | Transformed
    | SideConditionStarted
    | SideConditionEnded
    | FieldConditionStarted
    | FieldConditionEnded
)
