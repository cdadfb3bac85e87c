"""What poke-env believes at a request, and the same facts from our view, in terms that can be compared."""

from poke_env.battle import Battle, Pokemon, SideCondition

from arena.engine.records import to_id
from arena.showdown.spelling import short_name
from arena_protocol import SEATS, Event, View
from arena_protocol.events import AbilityShown, Revived, Transformed
from arena_protocol.views import SideView

Facts = dict[str, object]

LAYERED = (SideCondition.SPIKES, SideCondition.TOXIC_SPIKES)
ONE_TURN = ("quickguard", "wideguard")
UNTOLD = (
    "wish",
    "healingwish",
    "lunardance",
    "futuremove",
    "revivalblessing",
    "echoedvoice",
    "round",
    "fairylock",
    "neutralizinggas",
    *ONE_TURN,
)


def believed(battle: Battle) -> Facts:
    facts: Facts = {
        "turn": battle.turn,
        "field": sorted({to_id(it.name) for it in (*battle.weather, *battle.fields)}.difference(UNTOLD)),
    }
    sides = (
        ("own", battle.team, battle.active_pokemon, battle.side_conditions),
        ("foe", battle.opponent_team, battle.opponent_active_pokemon, battle.opponent_side_conditions),
    )
    for whose, team, active, conditions in sides:
        facts[f"{whose} conditions"] = {to_id(it.name): n if it in LAYERED else 1 for it, n in conditions.items()}
        for mon in team.values():
            if mon.max_hp:
                facts[f"{whose} hp {mon.base_species}"] = (mon.current_hp, mon.max_hp) if mon.current_hp else 0
                facts[f"{whose} status {mon.base_species}"] = _status(mon)
        if active is not None and not battle.teampreview:
            facts[f"{whose} active"] = active.base_species
            facts[f"{whose} stages"] = {stat: stage for stat, stage in active.boosts.items() if stage}
            facts[f"{whose} tera"] = active.is_terastallized
    if not battle.teampreview:
        facts["moves"] = sorted(move.id for move in battle.available_moves)
        facts["switches"] = sorted(mon.base_species for mon in battle.available_switches)
        facts["can tera"] = bool(battle.can_tera)
    return facts


def _status(mon: Pokemon) -> str:
    return "" if mon.status is None or not mon.current_hp else mon.status.name.lower()


def known(view: View, legal: list[str]) -> Facts:
    facts: Facts = {"turn": view.turn, "field": sorted({it.id for it in view.field}.difference(UNTOLD))}
    for whose, side in (("own", view.me), ("foe", view.foe)):
        facts |= {f"{whose} {name}": fact for name, fact in _known_of(side, view.preview).items()}
    if not view.preview:
        facts["moves"] = sorted({choice.split()[1] for choice in legal if choice.startswith("move")})
        slots = [int(choice.split()[1]) - 1 for choice in legal if choice.startswith("switch")]
        facts["switches"] = sorted(_key(view.me.team[slot].species) for slot in slots)
        facts["can tera"] = any(choice.endswith(" tera") for choice in legal)
    return facts


def _known_of(side: SideView, preview: bool) -> Facts:
    facts: Facts = {"conditions": {it.id: it.count or 1 for it in side.conditions if it.id not in UNTOLD}}
    for mon in side.team:
        facts[f"hp {_key(mon.species)}"] = (mon.hp, mon.max_hp) if mon.hp else 0
        facts[f"status {_key(mon.species)}"] = mon.status if mon.hp else ""
    if not preview:
        facts["active"] = _key(side.active.species)
        if side.active.hp:
            facts |= {"stages": side.active.boosts, "tera": side.active.terastallized}
    return facts


def _key(species: str) -> str:
    return to_id(short_name(species))


def differences(belief: Facts, truth: Facts) -> dict[str, str]:
    """By fact. poke-env has no figures for a foe that was only previewed, which stands for full health."""
    unseen = {"hp": (100, 100), "status": ""}
    found = {}
    for name, fact in truth.items():
        held = belief.get(name, unseen.get(name.split()[1]) if name.startswith("foe") else None)
        if held != fact:
            found[name] = f"poke-env has {held}, we have {fact}"
    return found


class Doubts:
    """What a reader of this battle's log can only guess, on Showdown as here."""

    def __init__(self) -> None:
        self._disguised: set[str] = set()  # seats
        self._healers: set[tuple[str, str]] = set()  # seats and species that have had Regenerator
        self._revived: set[tuple[str, str]] = set()
        self._active = {}

    def learn(self, whole: View, events: list[Event]) -> None:
        for seat, side in zip(SEATS, (whole.p1, whole.p2), strict=True):
            self._active[seat] = _key(side.active.species)
            self._disguised |= {seat for mon in side.team if mon.ability == "illusion"}
            self._healers |= {(seat, _key(mon.species)) for mon in side.team if mon.ability == "regenerator"}
        for event in events:
            if isinstance(event, Revived):
                self._revived.add((event.side, _key(event.pokemon)))
            elif (isinstance(event, AbilityShown) and event.ability == "regenerator") or (
                isinstance(event, Transformed) and (SEATS[event.side == "p1"], _key(event.into)) in self._healers
            ):
                self._healers.add((event.side, _key(event.pokemon)))

    def excuse(self, fact: str, side: int) -> str | None:
        whose, _, what = fact.partition(" ")
        seat = SEATS[side if whose == "own" else 1 - side]
        if seat in self._disguised and what.startswith(
            ("hp", "status", "tera") if whose == "foe" else ("stages", "tera")
        ):
            return "who is behind an Illusion"
        if (
            whose == "foe"
            and what.startswith("hp")
            and (seat, what[3:]) in self._healers
            and what[3:] != self._active[seat]
        ):
            return "Regenerator's unannounced healing"
        if what == "tera" and (seat, self._active[seat]) in self._revived:
            return "the unannounced end of Tera in one that was revived"
        return None
