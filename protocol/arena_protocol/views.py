"""A battle as one viewer may know it. `None` always means "not known to this viewer"."""

from typing import Final, Literal

from msgspec import Struct

Seat = Literal["p1", "p2"]
Winner = Literal["p1", "p2", "draw"]
SEATS: Final[tuple[Seat, Seat]] = ("p1", "p2")


class MoveView(Struct, frozen=True, gc=False):
    """A known move. `power` is 0 for status moves and where it varies; `accuracy` is 0 if it cannot miss."""

    id: str
    type: str
    category: str
    power: int
    accuracy: int
    pp: int | None
    max_pp: int


class ConditionView(Struct, frozen=True, gc=False):
    """A condition on a Pokémon, a side or the field.

    `since` is the first turn whose end it sees; the turns left are hidden, as they can give away an item.
    `count` is its public count (layers of Spikes, Stockpile), and `move` the move that it holds (Encore, Disable).
    """

    id: str
    since: int
    count: int = 0
    move: str = ""


class Stats(Struct, frozen=True, gc=False):
    """Stats before stages and other modifiers."""

    hp: int
    attack: int
    defense: int
    special_attack: int
    special_defense: int
    speed: int


class PokemonView(Struct, frozen=True, gc=False, omit_defaults=True):
    """One Pokémon. Where exact HP is hidden, `hp` is a percentage and `max_hp` is 100.

    `slot` is the N of `switch N`. `status` is "", "brn", "par", "psn", "tox", "slp" or "frz". `item` is "" when it is
    known to hold none. `boosts` maps "atk", "def", "spa", "spd", "spe", "accuracy" and "evasion" to stages other
    than 0. `transformed` is the species that it has turned into, or "".

    `species` stays the same all battle, and `form` names any other form that it is in now. `tera_type` is null in a
    format without Terastallization, and for a foe until it has terastallized. `disguise` is the teammate that it
    poses as, which only its own side is told.
    """

    species: str
    slot: int | None
    nickname: str | None
    level: int
    gender: str
    types: tuple[str, ...]
    hp: int
    max_hp: int
    status: str
    ability: str | None
    item: str | None
    moves: tuple[MoveView, ...]
    stats: Stats | None
    boosts: dict[str, int]
    volatiles: tuple[ConditionView, ...]
    transformed: str
    form: str = ""
    tera_type: str | None = None
    terastallized: bool = False
    disguise: str = ""

    @property
    def fainted(self) -> bool:
        return self.hp == 0

    @property
    def hp_fraction(self) -> float:
        return self.hp / self.max_hp


class SideView(Struct, frozen=True, gc=False, omit_defaults=True):
    """One team: all of it in team-sheet order for its owner, else those seen so far in order of appearance.

    In a format with team preview, everyone sees all of it in team-sheet order. `can_tera` says that the side may
    still terastallize.
    """

    team_size: int
    active_index: int
    team: tuple[PokemonView, ...]
    conditions: tuple[ConditionView, ...]
    can_tera: bool = False

    @property
    def active(self) -> PokemonView:
        return self.team[self.active_index]


class View(Struct, frozen=True, gc=False, omit_defaults=True):
    """The whole battle. `seat` is the viewer's, or `None` for an onlooker; `field` includes weather and terrain.

    During `preview` each side picks its lead with a switch, and nobody is on the field yet: `active` is only the first.
    """

    format: str
    seat: Seat | None
    turn: int
    winner: Winner | None
    weather: str
    terrain: str
    field: tuple[ConditionView, ...]
    p1: SideView
    p2: SideView
    preview: bool = False

    @property
    def me(self) -> SideView:
        """The viewer's side; p1 for an onlooker."""
        return self.p2 if self.seat == "p2" else self.p1

    @property
    def foe(self) -> SideView:
        return self.p1 if self.seat == "p2" else self.p2
