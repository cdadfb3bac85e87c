"""A view and its events, with every id turned into the words that a page shows."""

from msgspec import Struct

from arena.engine.records import SPECIES, to_id
from arena.engine.types import STELLAR
from arena.replay.narration import describe
from arena.replay.vocabulary import STATS, STATUSES, ability_name, condition_name, hp_text, item_name, move_name
from arena_protocol import ConditionView, Event, PokemonView, Seat, SideView, View
from arena_protocol import events as ev
from arena_protocol.frames import Names


class Card(Struct, frozen=True, gc=False, omit_defaults=True):
    """One Pokémon. `health` runs from 0 to 1. `ability` and `item` are left out while unknown.

    `tera` is its Tera type if that is known, and `disguise` is in its owner's view alone.
    """

    species: str
    types: tuple[str, ...]
    health: float
    hp: str
    level: int
    gender: str
    moves: list[tuple[str, str]]  # name and type
    nickname: str = ""
    status: str = ""
    ability: str = ""
    item: str = ""
    stages: tuple[tuple[str, int], ...] = ()
    effects: tuple[str, ...] = ()
    form: str = ""
    tera: str = ""
    terastallized: bool = False
    disguise: str = ""


class Team(Struct, frozen=True, gc=False, omit_defaults=True):
    """`health` is the mean over the whole team, with those not yet seen at full HP."""

    cards: list[Card]
    active: int
    unseen: int
    health: float
    effects: list[str]
    can_tera: bool = False


class Scene(Struct, frozen=True, gc=False, omit_defaults=True):
    turn: int
    weather: str
    effects: list[str]
    p1: Team
    p2: Team
    preview: bool = False


class Line(Struct, frozen=True, gc=False, omit_defaults=True):
    """One sentence of the log. `kind` is the event's type; the rest lets a page act it out."""

    text: str
    kind: str
    side: Seat | None = None
    species: str = ""
    health: float | None = None
    hp: str = ""
    looks: dict[str, object] | None = None  # the fields of the active card that it changes


def scene_of(view: View) -> Scene:
    return Scene(view.turn, view.weather, _effects(view.field), _team(view.p1), _team(view.p2), view.preview)


def lines_of(events: list[Event], names: Names) -> list[Line]:
    """Without the result, which a page shows apart."""
    return [_line(event, names) for event in events if not isinstance(event, ev.BattleEnded)]


def health_of(hp: int, max_hp: int) -> float:
    return round(hp / max_hp, 3)


def _line(event: Event, names: Names) -> Line:
    text, kind = describe(event, names), str(event.__struct_config__.tag)
    if isinstance(event, ev.Switched | ev.Unmasked | ev.Damaged | ev.Healed):
        hp, max_hp, species = event.hp, event.max_hp, getattr(event, "truly", "") or event.pokemon
        return Line(text, kind, event.side, species, health_of(hp, max_hp), hp_text(hp, max_hp), _looks(event))
    return Line(text, kind, getattr(event, "side", None), looks=_looks(event))


def _looks(event: Event) -> dict[str, object] | None:
    """An entrance has all that a card needs, as a disguise that breaks within the step leaves no card behind."""
    match event:
        case ev.Switched():
            species = SPECIES.get(to_id(event.truly or event.form or event.pokemon))
            disguise = event.pokemon if event.truly else ""
            return {"types": species.types if species else (), "level": event.level, "disguise": disguise}
        case ev.Unmasked():
            return {"disguise": ""}
        case ev.Terastallized():
            types = {} if event.tera_type == STELLAR.name else {"types": (event.tera_type,)}
            return {"tera": event.tera_type, "terastallized": True, **types}
        case ev.FormChanged():
            return {"form": "" if event.form == event.pokemon else event.form}
    return None


def _team(side: SideView) -> Team:
    cards = [_card(mon) for mon in side.team]
    unseen = side.team_size - len(cards)
    health = round((sum(card.health for card in cards) + unseen) / side.team_size, 3)
    return Team(cards, side.active_index, unseen, health, _effects(side.conditions), side.can_tera)


def _card(mon: PokemonView) -> Card:
    effects = [f"As {mon.transformed}"] if mon.transformed else []
    return Card(
        mon.species,
        mon.types,
        health_of(mon.hp, mon.max_hp),
        hp_text(mon.hp, mon.max_hp),
        mon.level,
        mon.gender,
        [(move_name(move.id), move.type) for move in mon.moves],
        mon.nickname or "",
        STATUSES.get(mon.status, mon.status),
        ability_name(mon.ability or ""),
        "No item" if mon.item == "" else item_name(mon.item or ""),
        tuple((STATS.get(stat, stat), stage) for stat, stage in mon.boosts.items()),
        (*effects, *_effects(mon.volatiles)),
        mon.form,
        mon.tera_type or "",
        mon.terastallized,
        mon.disguise,
    )


def _effects(conditions: tuple[ConditionView, ...]) -> list[str]:
    return [_effect(condition) for condition in conditions]


def _effect(condition: ConditionView) -> str:
    name = condition_name(condition.id)
    count = f" ({condition.count})" if condition.count > 1 or condition.id == "perishsong" else ""
    move = f": {move_name(condition.move)}" if condition.move not in ("", condition.id) else ""
    return f"{name[:1].upper()}{name[1:]}{count}{move}"
