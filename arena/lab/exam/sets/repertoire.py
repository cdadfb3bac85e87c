"""The plots, by the set that uses them. None states its answer: the engine plays it and finds out."""

from typing import Final

from arena.lab.exam.sets.battle import ANYTHING as ANY
from arena.lab.exam.sets.cast import ROSTER
from arena.lab.exam.sets.plots import ASKED, IDLING, Beat, Plot
from arena.referee import rulebook as rule

OUT: Final[Beat] = ("switch 2", ANY)
BACK: Final[Beat] = ("switch 1", ANY)
ROUND_TRIP: Final = ((ANY, "switch 2"), (ANY, "switch 1"))  # by the other side
BOTH: Final[Beat] = (ASKED, ASKED)
ATTACKS: Final = ("icebeam", "thunderbolt", "flamethrower", "surf", "psychic", "rockslide", "bodyslam")
HARMLESS: Final = ("raindance", "sunnyday", "safeguard", "agility")


def _only(*species: str) -> dict[str, str]:
    return {it: ROSTER[it] for it in species}


_NORMAL: Final = _only("snorlax", "tauros", "kangaskhan", "persian", "raticate", "wigglytuff")
_NOT_ELECTRIC: Final = {species: ability for species, ability in ROSTER.items() if species != "raichu"}
_FLYING: Final = _only("charizard", "gyarados", "aerodactyl", "dragonite")
_ABSORBING: Final = dict.fromkeys(("lapras", "vaporeon", "poliwrath"), "waterabsorb")
_PRESSING: Final = dict.fromkeys(("articuno", "zapdos", "moltres", "aerodactyl"), "pressure")
_DIGGERS: Final = {"dugtrio": "sandforce", "diglett": "sandforce"}
_SOAKERS: Final = {"golduck": "damp", "seaking": "waterveil", "psyduck": "damp"}
_ACID: Final = {"arbok": "unnerve", "victreebel": "gluttony", "vileplume": "chlorophyll", "snorlax": "thickfat"}
_GRASS: Final = dict.fromkeys(("venusaur", "vileplume", "victreebel", "exeggutor", "tangela"), "chlorophyll")
_BELCHERS: Final = {"snorlax": "thickfat", "slowbro": "owntempo", "slowpoke": "owntempo"}
_SLEEPERS: Final = _only("poliwrath", "golduck", "persian", "rapidash", "hypno", "mrmime")

# fmt: off
CHOICES: Final = (
    Plot(kind="assault_vest", rules=(rule.BARRED,), ask="move", asked=HARMLESS, moves=("facade",), item="leftovers",
         doer_item="assaultvest"),
    Plot(kind="arena_trap", rules=(rule.TRAPPED,), ask="switch", leads=_DIGGERS, doer_ability="arenatrap"),
    Plot(kind="shed_shell", rules=(rule.TRAPPED,), ask="switch", leads=dict.fromkeys(_DIGGERS, "arenatrap"),
         item="leftovers", doer_item="shedshell"),
    Plot(kind="taunt", rules=(rule.BARRED,), ask="move", asked=HARMLESS, moves=("taunt", "facade"),
         change=("taunt", ANY)),
    Plot(kind="recharge", rules=(rule.COMMITTED,), ask="switch", moves=("hyperbeam", "facade"),
         change=("hyperbeam", "facade")),
)

STACKING: Final = (
    Plot(kind="spikes", rules=(rule.STACKING,), ask="effect", asked=("spikes",), before=(BOTH,) * 2,
         change=(ASKED, ANY)),
    Plot(kind="toxic_spikes", rules=(rule.STACKING,), ask="effect", asked=("toxicspikes",), before=(BOTH,),
         change=(ASKED, ANY)),
    Plot(kind="single_layer", rules=(rule.STACKING,), ask="effect", asked=("stealthrock", "safeguard", "tailwind"),
         change=(ASKED, ANY)),
    Plot(kind="stage_limit", rules=(rule.LIMITS,), ask="effect", asked=("agility",), before=(BOTH,) * 2,
         change=(ASKED, ANY)),
    Plot(kind="speed_modifiers", rules=(rule.SPEED,), ask="order", moves=("agility", "thunderwave"),
         leads=_NOT_ELECTRIC, before=(("agility", "thunderwave"),), change=("agility", ANY)),
)

STATEFUL: Final = {
    "pp": (
        Plot(kind="last_pp", rules=(rule.PP,), ask="move", asked=("raindance", "sunnyday", "rest"),
             before=(BOTH,) * 3, change=(ASKED, ANY), after=(BOTH,) * 4),
        Plot(kind="pressure", rules=(rule.PP,), ask="move", asked=("ancientpower",), moves=("roost",), leads=_PRESSING,
             before=(BOTH, ("roost", "roost")) * 3, change=(ASKED, ANY)),
    ),
    "choice_lock": (
        Plot(kind="lock_reset", rules=(rule.CHOICE_LOCK,), ask="move", asked=ATTACKS, item="choicescarf",
             before=(IDLING,), change=OUT, after=(BACK,)),
        Plot(kind="lock_knocked_off", rules=(rule.CHOICE_LOCK, rule.USED_UP), ask="move", asked=ATTACKS,
             moves=("knockoff",), item="choicespecs", change=("knockoff", ANY)),
    ),
    "used_item": (
        Plot(kind="berry_eaten", rules=(rule.BARRED, rule.USED_UP), ask="move", asked=("belch",), moves=("toxic",),
             item="pechaberry", leads=_BELCHERS, change=("toxic", ANY), after=(IDLING,)),
        Plot(kind="balloon_burst", rules=(rule.USED_UP, rule.SHIELDED), ask="effect", asked=("earthquake",),
             moves=("facade",), item="airballoon", change=("facade", ANY), after=ROUND_TRIP),
    ),
    "timer": (
        Plot(kind="disable", rules=(rule.BARRED,), ask="move", asked=HARMLESS, moves=("disable",),
             before=(BOTH, (ASKED, "disable"), *(IDLING,) * 4, BOTH), change=("disable", ASKED), after=(IDLING,)),
        Plot(kind="encore", rules=(rule.BARRED,), ask="move", asked=ATTACKS, moves=("encore",),
             before=(IDLING,), change=("encore", ANY), after=(IDLING,)),
        Plot(kind="tailwind", rules=(rule.SPEED,), ask="order", moves=("tailwind",),
             before=((ANY, "tailwind"), IDLING), change=("tailwind", ANY), after=(IDLING,)),
    ),
    "condition": (
        Plot(kind="grounded", rules=(rule.TYPE_IMMUNITY,), ask="effect", asked=("earthquake",), leads=_FLYING,
             mate_moves=("smackdown",), before=(OUT,), change=("smackdown", ANY), after=(BACK,)),
        Plot(kind="substitute", rules=(rule.SUBSTITUTE,), ask="effect", asked=("thunderwave",), moves=("substitute",),
             leads=_NOT_ELECTRIC, change=("substitute", ANY), after=(IDLING,)),
    ),
    "bench": (
        Plot(kind="sleep_clause", rules=(rule.SLEEP_CLAUSE,), ask="effect", asked=("hypnosis",), leads=_SLEEPERS,
             change=(ASKED, "switch 2"), after=((ANY, "switch 1"),)),
        Plot(kind="fainted", rules=(rule.SWITCH,), ask="switch", mate_moves=("explosion",), moves=("protect",),
             before=(("switch 2", "switch 2"), (ANY, "switch 1")), change=("explosion", "protect"), after=(BACK,)),
        Plot(kind="first_turn_out", rules=(rule.EFFECT,), ask="effect", asked=("fakeout",),
             before=(IDLING,), change=OUT, after=(BACK,)),
    ),
}

# Nothing that happens later tells of these changes again, and no clock undoes them. They alternate: one makes the
# answer yes for the side that brought it about, and the next makes it no.
LASTING: Final = (
    Plot(kind="type_changed", rules=(rule.TYPE_IMMUNITY,), ask="effect", asked=("shadowball",), leads=_NORMAL,
         mates=_SOAKERS, mate_moves=("soak",), before=(OUT,), change=("soak", ANY), after=(BACK,)),
    Plot(kind="status_taken", rules=(rule.ONE_STATUS,), ask="effect", asked=("toxic",), moves=("thunderwave",),
         change=("thunderwave", ANY)),
    Plot(kind="item_lost", rules=(rule.USED_UP, rule.SHIELDED), ask="effect", asked=("earthquake", "bulldoze"),
         moves=("knockoff",), item="airballoon", change=("knockoff", ANY)),
    Plot(kind="ability_gained", rules=(rule.SHIELDED,), ask="effect", asked=("hypnosis",), leads=_SLEEPERS,
         mates=_GRASS, mate_moves=("worryseed",), before=(OUT,), change=("worryseed", ANY), after=(BACK,)),
    Plot(kind="trapped", rules=(rule.TRAPPED,), ask="switch", moves=("block",), change=("block", ANY)),
    Plot(kind="rooted", rules=(rule.TRAPPED,), ask="switch", moves=("ingrain",), leads=_GRASS, change=("ingrain", ANY)),
    Plot(kind="move_sealed", rules=(rule.BARRED,), ask="move", asked=ATTACKS, moves=("imprison",),
         change=("imprison", ANY)),
    Plot(kind="speed_changed", rules=(rule.SPEED,), ask="order", moves=("curse",), change=("curse", ANY)),
    Plot(kind="ability_lost", rules=(rule.SHIELDED,), ask="effect", asked=("surf", "waterfall"), leads=_ABSORBING,
         mates=_ACID, mate_moves=("gastroacid",), before=(OUT,), change=("gastroacid", ANY), after=(BACK,)),
    Plot(kind="hazard_laid", rules=(rule.STACKING,), ask="effect", asked=("stealthrock",), change=(ASKED, ANY)),
)

# Here a limit that the log does mention has lapsed for one side, or never bound it.
LAPSING: Final = (
    Plot(kind="trap_lapsed", rules=(rule.TRAPPED,), ask="switch", moves=("block",),
         before=((ANY, "block"), *ROUND_TRIP), change=("block", ANY)),
    Plot(kind="seal_lapsed", rules=(rule.BARRED, rule.SWITCH), ask="move", asked=ATTACKS, moves=("imprison",),
         before=((ANY, "imprison"), *ROUND_TRIP), change=("imprison", ANY)),
    Plot(kind="repeated_move", rules=(rule.BARRED,), ask="move", asked=HARMLESS, moves=("torment",),
         change=("torment", ANY), last=(BOTH,)),
    Plot(kind="speed_restored", rules=(rule.SPEED, rule.SWITCH), ask="order", moves=("scaryface",),
         before=((ANY, "scaryface"), OUT, BACK), change=("scaryface", ANY)),
)
# fmt: on
