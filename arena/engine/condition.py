"""The base of all conditions: statuses, and what lasts on a Pokémon, a side or the field."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from arena.engine import hooks
from arena.engine.cause import Cause
from arena.engine.effect import Effect
from arena.engine.modifiers import UNCHANGED, Modifier

if TYPE_CHECKING:
    from arena.engine.applied import Applied
    from arena.engine.hit import Hit
    from arena.engine.pokemon import Pokemon
    from arena.engine.state import State

CONDITIONS: Final[dict[str, Condition]] = {}

# A field has at most one condition of each group.
NO_GROUP: Final = 0
WEATHER: Final = 1
TERRAIN: Final = 2


class Condition(Effect):
    """Each has one instance, which enters `CONDITIONS` when it is made. What varies is kept in an `Applied`."""

    turns: i64 = 0  # how many ends of turn it lasts, this turn's included; 0 is for ever
    group: i64 = NO_GROUP
    silent: bool = False  # no event tells of its start and end
    secret: bool = False  # only its own side sees it in a view
    shows_count: bool = False
    passes: bool = True  # Baton Pass hands it on
    surrounds: bool = False  # it is the side's or the field's, so most hooks ask it after the Pokémon's own effects
    on_slot: bool = False  # it waits on a side for whoever stands there, and is no hazard or screen
    halts_hits: bool = False  # a status that stops a multi-hit move whose user gets it
    immune_types: i64 = 0

    def __init__(self, id: str) -> None:
        super().__init__("condition", id)
        CONDITIONS[id] = self

    def precedence(self, hook: i64) -> i64:
        own_order = hook & (hooks.END_OF_TURN | hooks.ON_ENTRY | hooks.BEFORE_MOVE | hooks.GUARDS)
        return 1 if self.surrounds and not own_order else super().precedence(hook)

    def ending_order(self) -> i64:
        """When it runs out, among the end-of-turn effects."""
        return self.upkeep_order

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        """Put it on `mon` (or its side, or the field) if its own rules allow; nothing else has blocked it."""
        raise NotImplementedError

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        """It is applied again while it is there. Says whether that did anything."""
        return False

    def on_foe_left(self, state: State, mon: Pokemon) -> None:
        """The foe has switched out or fainted."""

    def on_passed(self, state: State, mon: Pokemon) -> None:
        """`mon` has just inherited it."""

    def run_out(self, state: State, mon: Pokemon) -> None:
        """Take it off, as its turns are over."""
        raise NotImplementedError

    def on_end(self, state: State, mon: Pokemon, entry: Applied) -> None:
        """It has just run out, or been removed."""

    def weather_modifier(self, hit: Hit) -> Modifier:
        """Asked of the weather alone, at its own place in the damage formula."""
        return UNCHANGED

    def status_modifier(self, hit: Hit) -> Modifier:
        """Asked of the attacker's status alone, at its own place in the damage formula."""
        return UNCHANGED


NO_CONDITION: Final = Condition("")
