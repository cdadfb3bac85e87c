"""The sentences of a narration.

Each table is keyed by the id of a cause or a condition, and the entry "" is for every id that has none of its own.
{who} is "Ann's Snorlax", {player} is "Ann", {cause} is "its Leftovers" or "the foe's Rough Skin", {name} is the
thing that the event is about, {hp} is what is left, and {why} is the cause in brackets, if there is one.
"""

from typing import Final

MOVE_USED: Final = {
    "": "{who} uses {move}{why}.",
    "locked": "{who} carries on with {move}.",
    "magicbounce": "{who} sends {move} back with Magic Bounce.",
}

MOVE_PREPARED: Final = {
    "": "{who} spends the turn preparing {move}.",
    "bounce": "{who} leaps out of reach.",
    "fly": "{who} flies out of reach.",
    "dig": "{who} goes underground.",
    "dive": "{who} goes underwater.",
    "solarbeam": "{who} gathers sunlight.",
    "solarblade": "{who} gathers sunlight.",
    "focuspunch": "{who} concentrates for Focus Punch.",
}

COULD_NOT_MOVE: Final = {
    "": "{who} cannot use {move} because of {cause}.",
    "slp": "{who} sleeps on.",
    "frz": "{who} is still frozen.",
    "par": "{who} loses its move to paralysis.",
    "flinch": "{who} flinches and loses its move.",
    "attract": "{who} is too infatuated to move.",
    "mustrecharge": "{who} spends the turn recharging.",
    "recharge": "{who} spends the turn recharging.",
    "nopp": "{who} has no PP left for {move}.",
    "focuspunch": "{who} was hit, so its Focus Punch comes to nothing.",
}

FAILED: Final = {
    "": "The move fails{why}.",
    "sleepclause": "The move fails: Sleep Clause allows one sleeper on a team.",
}

UNAFFECTED: Final = {
    "": "{who} is unaffected{why}.",
    "sleepclause": "{who} stays awake: Sleep Clause allows one sleeper on a team.",
}

ACTIVATED: Final = {
    "": "{who} is affected by {cause}{named_move}.",
    "confusion": "{who} is still confused.",
    "attract": "{who} is still infatuated.",
    "substitute": "{who} is shielded by its substitute.",
    "protect": "{who} blocks the move.",
    "detect": "{who} blocks the move.",
    "endure": "{who} survives the hit with Endure.",
    "sturdy": "{who} survives the hit with Sturdy.",
    "focussash": "{who} survives the hit with its Focus Sash.",
    "focusband": "{who} survives the hit with its Focus Band.",
    "quickclaw": "{who} gets ahead with its Quick Claw.",
    "destinybond": "{who} drags the attacker down too, with Destiny Bond.",
    "struggle": "{who} has no move that it can use.",
    "safeguard": "{who} is shielded by Safeguard.",
    "mist": "{who} is shielded by Mist.",
}

DAMAGED: Final = {
    "": "{who} is hurt by {cause}, down to {hp}.",
    "brn": "{who} is hurt by its burn, down to {hp}.",
    "sandstorm": "{who} is hurt by the sandstorm, down to {hp}.",
    "confusion": "{who} hits itself in confusion, down to {hp}.",
    "partiallytrapped": "{who} is hurt by the move that binds it, down to {hp}.",
    "leechseed": "{who} is drained by Leech Seed, down to {hp}.",
    "recoil": "{who} takes recoil, down to {hp}.",
    "crash": "{who} crashes, down to {hp}.",
    "substitute": "{who} pays for the substitute, down to {hp}.",
    "bellydrum": "{who} pays for Belly Drum, down to {hp}.",
}

HEALED: Final = {
    "": "{who} heals to {hp}{why}.",
    "drain": "{who} drains health, up to {hp}.",
}

STATUS_CURED: Final = {
    "": "{who} is no longer {name}{why}.",
    "slp": "{who} wakes up{why}.",
    "frz": "{who} thaws{why}.",
}

STATUS_INFLICTED: Final = {
    "": "{who} is {name}{why}.",
    "slp": "{who} falls asleep{why}.",
}

VOLATILE_STARTED: Final = {
    "": "{who} is now under {name}{why}.",
    "confusion": "{who} becomes confused{why}.",
    "attract": "{who} becomes infatuated{why}.",
    "substitute": "{who} hides behind a substitute.",
    "protect": "{who} is guarded for this turn.",
    "endure": "{who} will survive any hit this turn.",
    "leechseed": "{who} is seeded, and will be drained each turn.",
    "partiallytrapped": "{who} is bound and cannot switch out{why}.",
    "trapped": "{who} cannot switch out now{why}.",
    "lockedmove": "{who} is locked into {move}.",
    "mustrecharge": "{who} will have to recharge.",
    "perishsong": "{who} has a Perish Song count of {count}.",
    "stockpile": "{who} has a Stockpile count of {count}.",
    "taunt": "{who} is taunted, and can only attack.",
    "torment": "{who} cannot use a move twice running now.",
    "encore": "{who} has to repeat {move}.",
    "disable": "{who} has {move} disabled{why}.",
    "yawn": "{who} will fall asleep next turn.",
    "curse": "{who} is cursed.",
    "focusenergy": "{who} is now more likely to land critical hits{why}.",
    "flashfire": "{who} absorbs the fire, and its own Fire moves grow stronger.",
    "destinybond": "{who} will drag down a foe that knocks it out.",
    "roost": "{who} lands for this turn.",
    "smackdown": "{who} is knocked to the ground.",
    "magnetrise": "{who} floats off the ground.",
    "healblock": "{who} cannot heal for now.",
    "gastroacid": "{who} has its ability suppressed.",
}

VOLATILE_ENDED: Final = {
    "": "{who} is no longer under {name}{why}.",
    "confusion": "{who} is no longer confused{why}.",
    "attract": "{who} is no longer infatuated{why}.",
    "substitute": "{who} loses its substitute{why}.",
    "leechseed": "{who} is rid of Leech Seed{why}.",
    "partiallytrapped": "{who} is no longer bound{why}.",
    "lockedmove": "{who} ends its rampage.",
    "taunt": "{who} is no longer taunted{why}.",
    "disable": "{who} can use its disabled move again{why}.",
}

ITEM_SHOWN: Final = {
    "": "{who} now holds {name}{why}.",
    "frisk": "{who} is seen to hold {name}{why}.",
}

ITEM_LOST: Final = {
    "": "{who} loses its {name}{why}.",
    "airballoon": "{who} has its Air Balloon burst.",
}

SIDE_STARTED: Final = {
    "": "{name} is now up on {player}'s side.",
    "spikes": "Spikes lie on {player}'s side (layer {count}).",
    "toxicspikes": "Toxic Spikes lie on {player}'s side (layer {count}).",
    "stealthrock": "Stealth Rock is set on {player}'s side.",
    "stickyweb": "Sticky Web is set on {player}'s side.",
}

SIDE_ENDED: Final = {
    "": "{name} is gone from {player}'s side{why}.",
    "spikes": "Spikes are gone from {player}'s side{why}.",
    "toxicspikes": "Toxic Spikes are gone from {player}'s side{why}.",
}

FIELD_STARTED: Final = {
    "": "{name} takes effect{why}.",
    "raindance": "Rain sets in{why}.",
    "sunnyday": "Strong sun sets in{why}.",
    "sandstorm": "A sandstorm sets in{why}.",
    "snowscape": "Snow sets in{why}.",
    "trickroom": "Trick Room takes effect: the slower Pokémon moves first.",
}

FIELD_ENDED: Final = {
    "": "{name} ends.",
    "raindance": "The rain is over.",
    "sunnyday": "The strong sun is over.",
    "sandstorm": "The sandstorm is over.",
    "snowscape": "The snow is over.",
}
