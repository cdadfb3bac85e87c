"""Where each feature stands in an observation. The lists are written out, so that new rules cannot shift them."""

from math import prod
from typing import Final

import numpy as np
from numpy.typing import NDArray

from arena.engine import records
from arena_agents.rl.actions import MOVE_SLOTS, TEAM_SLOTS


def _names(words: str, pattern: str = "{}") -> tuple[str, ...]:
    return tuple(map(pattern.format, words.split()))


def _conditions(plain: str, timed: str, counted: str) -> tuple[str, ...]:
    return _names(f"{plain} {timed} {counted}") + _names(timed, "{}_age") + _names(counted, "{}_count")


_TYPES: Final = (
    "Bug Dark Dragon Electric Fairy Fighting Fire Flying Ghost Grass Ground Ice Normal Poison Psychic Rock Steel Water"
)
_STATS: Final = "hp atk def spa spd spe"

BASE_STATS: Final = _names(_STATS, "base_{}")
BODY: Final = ("known", "level", "transformed", *_names(_TYPES), *BASE_STATS)
COVERAGE: Final = _names(_TYPES, "attacks_{}")
STATUS: Final = _names("brn par psn tox slp frz")
HEALTH: Final = (*_names("hp fainted item_known has_item ability_known"), *_names(_STATS, "stat_{}"))
STAGES: Final = _names("atk def spa spd spe accuracy evasion")
VOLATILES: Final = _conditions(
    plain="""allyswitch aquaring attract bounce charge choicelock curse defensecurl destinybond dig dive dragoncheer
    endure flashfire flinch fly focusenergy focuspunch followme gastroacid helpinghand imprison ingrain leechseed lockon
    metronome micleberry minimize mustrecharge phantomforce powertrick protect ragepowder roost round smackdown
    sparklingaria stockpilestages substitute torment trace trapped twoturnmove unburden yawn""",
    timed="confusion disable encore healblock lockedmove magnetrise partiallytrapped taunt throatchop uproar",
    counted="furycutter perishsong rollout stall stockpile",
)
SIDE_CONDITIONS: Final = _conditions(
    plain="healingwish quickguard stealthrock stickyweb wideguard wish",
    timed="auroraveil futuremove lightscreen mist reflect safeguard tailwind",
    counted="spikes toxicspikes",
)
FIELD_CONDITIONS: Final = _conditions(
    plain="",
    timed="""raindance sandstorm snowscape sunnyday electricterrain grassyterrain mistyterrain psychicterrain
    gravity magicroom trickroom wonderroom""",
    counted="echoedvoice",
)
_POKEMON: Final = BODY + COVERAGE + STATUS + HEALTH
_EFFECTS: Final = "heals drains recoils raises_own lowers_own lowers_foes inflicts sets_side sets_field pivots phazes"

# Each section's features, in the order of the vector.
FEATURES: Final = {
    "field": ("turn", *FIELD_CONDITIONS),
    "sides": ("team_size", "unseen", *(f"active_{slot}" for slot in range(TEAM_SLOTS)), *SIDE_CONDITIONS),
    "active": (
        *_POKEMON, *(f"pp_{slot}" for slot in range(MOVE_SLOTS)), *(f"stage_{stat}" for stat in STAGES), *VOLATILES,
    ),
    "moves": _names(f"known {_TYPES} Physical Special Status power accuracy priority hits {_EFFECTS}"),
    "aims": ("effectiveness", "strength"),
    "team": _POKEMON,
    "matchups": ("strength", "exposure", "faster"),
}  # fmt: skip

# What every format but kanto has after those.
TERA_TYPES: Final = _names(f"{_TYPES} Stellar", "tera_{}")
MORE_FIELD_CONDITIONS: Final = _conditions(plain="fairylock", timed="", counted="")
MORE_SIDE_CONDITIONS: Final = _conditions(plain="lunardance", timed="", counted="")
MORE_VOLATILES: Final = _conditions(
    plain="""banefulbunker beakblast burningbulwark cracked cudchew glaiverush noretreat opportunist protean saltcure
    silktrap spikyshield tarshot truant""",
    timed="slowstart syrupbomb",
    counted="""supremeoverlord protosynthesisatk protosynthesisdef protosynthesisspa protosynthesisspd protosynthesisspe
    quarkdriveatk quarkdrivedef quarkdrivespa quarkdrivespd quarkdrivespe""",
)
FULL_FEATURES: Final = FEATURES | {
    "more_field": ("preview", "reviving", *MORE_FIELD_CONDITIONS),
    "more_sides": ("can_tera", *MORE_SIDE_CONDITIONS),
    "more_active": ("terastallized", "other_form", "disguised", *TERA_TYPES, *MORE_VOLATILES),
    "more_team": ("terastallized", "other_form", "disguised", *TERA_TYPES),
    "tera_aims": FEATURES["aims"],
}
_ROWS: Final = {
    "field": (),
    "sides": (2,),
    "active": (2,),
    "moves": (2, MOVE_SLOTS),
    "aims": (2, MOVE_SLOTS),
    "team": (2, TEAM_SLOTS),
    "matchups": (TEAM_SLOTS,),
    "more_field": (),
    "more_sides": (2,),
    "more_active": (2,),
    "more_team": (2, TEAM_SLOTS),
    "tera_aims": (2, MOVE_SLOTS),
}
_SHAPES: Final = {section: (*_ROWS[section], len(features)) for section, features in FULL_FEATURES.items()}
SIZE: Final = sum(prod(_SHAPES[section]) for section in FEATURES)
FULL_SIZE: Final = sum(map(prod, _SHAPES.values()))

ID_COLUMNS: Final = ("species", "ability", "item", *["move"] * MOVE_SLOTS)
# What each number of `ids` stands for: 0 is unknown or absent, and 1 is known to be none.
IDS: Final = {
    "species": (None, "", *sorted(id for id, species in records.SPECIES.items() if not species.cosmetic)),
    "ability": (None, "", *sorted(records.ABILITIES)),
    "item": (None, "", *sorted(records.ITEMS)),
    "move": (None, "", *sorted(records.MOVES)),
}


def sections(vector: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
    """An observation's vector, or a batch of them, cut into its sections. The last axis of each is its features.

    >>> my_hp = sections(observation["observation"])["active"][0, FEATURES["active"].index("hp")]
    """
    parts, begin = {}, 0
    for section in FULL_FEATURES if vector.shape[-1] == FULL_SIZE else FEATURES:
        shape = _SHAPES[section]
        end = begin + prod(shape)
        parts[section] = vector[..., begin:end].reshape(*vector.shape[:-1], *shape)
        begin = end
    return parts
