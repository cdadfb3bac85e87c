"""The sentences of a narration.

Each table is keyed by the id of a cause or a condition, and the entry "" is for every id that has none of its own.
{who} is "Ann's Snorlax", {player} is "Ann", {cause} is "its Leftovers" or "the foe's Rough Skin", {name} is the
thing that the event is about, {hp} is what is left, and {why} is the cause in brackets, if there is one.
"""

from typing import Final

from arena.replay.vocabulary import ENERGIES

MOVE_USED: Final = {
    "": "{who} uses {move}{why}.",
    "locked": "{who} carries on with {move}.",
    "dancer": "{who} joins in the dance, and uses {move} too.",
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
    "phantomforce": "{who} slips out of sight.",
    "shadowforce": "{who} slips out of sight.",
    "chillyreception": "{who} gives away that it will use Chilly Reception.",
}

COULD_NOT_MOVE: Final = {
    "": "{who} cannot use {move} because of {cause}.",
    "slp": "{who} sleeps on.",
    "frz": "{who} is still frozen.",
    "par": "{who} loses its move to paralysis.",
    "flinch": "{who} flinches and loses its move.",
    "attract": "{who} is too infatuated to move.",
    "mustrecharge": "{who} spends the turn recharging.",
    "truant": "{who} idles this turn away (Truant).",
    "nopp": "{who} has no PP left for {move}.",
    "focuspunch": "{who} was hit, so its Focus Punch comes to nothing.",
}

UNAFFECTED: Final = {
    "": "{who} is unaffected{why}.",
    "brn": "{who} cannot be burned.",
    "par": "{who} cannot be paralysed.",
    "psn": "{who} cannot be poisoned.",
    "tox": "{who} cannot be poisoned.",
    "frz": "{who} cannot be frozen.",
    "sleepclause": "{who} stays awake: Sleep Clause allows one sleeper on a team.",
}

ACTIVATED: Final = {
    "": "{name} takes effect on {who}{named_move}.",
    "confusion": "{who} is still confused.",
    "attract": "{who} is still infatuated.",
    "substitute": "{who} is shielded by its substitute.",
    "protect": "{who} blocks the move.",
    "spikyshield": "{who} blocks the move with Spiky Shield.",
    "banefulbunker": "{who} blocks the move with Baneful Bunker.",
    "burningbulwark": "{who} blocks the move with Burning Bulwark.",
    "silktrap": "{who} blocks the move with Silk Trap.",
    "quickguard": "{who} blocks the move with Quick Guard.",
    "wideguard": "{who} blocks the move with Wide Guard.",
    "feint": "{who} has its guard broken by Feint.",
    "phantomforce": "{who} has its guard broken by Phantom Force.",
    "shadowforce": "{who} has its guard broken by Shadow Force.",
    "hyperspacehole": "{who} has its guard broken by Hyperspace Hole.",
    "hyperspacefury": "{who} has its guard broken by Hyperspace Fury.",
    "disguise": "{who} takes the hit on its Disguise.",
    "iceface": "{who} takes the hit on its Ice Face.",
    "terashell": "{who} resists the hit with Tera Shell.",
    "endure": "{who} survives the hit with Endure.",
    "sturdy": "{who} survives the hit with Sturdy.",
    "focussash": "{who} survives the hit with its Focus Sash.",
    "focusband": "{who} survives the hit with its Focus Band.",
    "quickclaw": "{who} gets ahead with its Quick Claw.",
    "quickdraw": "{who} gets ahead with Quick Draw.",
    "destinybond": "{who} drags the attacker down too, with Destiny Bond.",
    "forewarn": "{who} learns by Forewarn that the foe has {move}.",
    "stickyhold": "{who} keeps its item with Sticky Hold.",
    "synchronize": "{who} tries to pass on its status with Synchronize.",
    "leppaberry": "{who} gets back PP for {move}.",
    "mimic": "{who} copies {move}.",
    "spite": "{who} loses PP from {move}.",
    "futuresight": "{who} sets up an attack that lands in two turns.",
    "doomdesire": "{who} sets up an attack that lands in two turns.",
    "futuremove": "{move} comes due against {who}.",
    "guardsplit": "{who} averages its defences with the foe's.",
    "powersplit": "{who} averages its attacking stats with the foe's.",
    "speedswap": "{who} trades Speed with the foe.",
    "gravity": "{who} is pulled to the ground by Gravity.",
    "stickyweb": "{who} steps into Sticky Web.",
    "sketch": "{who} learns {move} for the rest of the battle.",
    "eeriespell": "{who} loses PP from {move}.",
    "instruct": "{who} is made to use its last move again.",
    "courtchange": "{who} makes the two sides trade their conditions.",
    "cudchew": "{who} eats its berry a second time (Cud Chew).",
    "dancer": "{who} shows the ability Dancer.",
    "toxicdebris": "{who} scatters Toxic Debris.",
    "hadronengine": "{who} draws on the terrain with Hadron Engine.",
    "orichalcumpulse": "{who} draws on the sun with Orichalcum Pulse.",
    "splash": "It has no effect on the battle.",
    "celebrate": "It has no effect on the battle.",
    "happyhour": "It has no effect on the battle.",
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
}

HEALED: Final = {
    "": "{who} heals to {hp}{why}.",
    "form": "{who} has {hp} in its new form.",
    "drain": "{who} heals to {hp} by draining.",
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
    "focuspunch": "{who} concentrates for Focus Punch.",
    "aquaring": "{who} will heal a little each turn.",
    "ingrain": "{who} takes root, and will heal a little each turn.",
    "charge": "{who} stores power for its next Electric move{why}.",
    "imprison": "{who} bars the foe from the moves that they share.",
    "lockon": "{who} cannot miss with its next move.",
    "micleberry": "{who} will aim its next move better.",
    "powertrick": "{who} swaps its Attack and Defense.",
    "throatchop": "{who} cannot use sound moves for now.",
    "uproar": "{who} starts an uproar, in which no one can sleep.",
    **dict.fromkeys(("spikyshield", "banefulbunker", "burningbulwark", "silktrap"), "{who} is guarded for this turn."),
    "beakblast": "{who} heats its beak, which will burn on contact.",
    "glaiverush": "{who} is left open to attack until it next moves.",
    "noretreat": "{who} cannot switch out now.",
    "saltcure": "{who} is salted, and will be hurt each turn.",
    "syrupbomb": "{who} is covered in syrup, and will slow down each turn.",
    "tarshot": "{who} is covered in tar, and is now weaker to Fire.",
    "slowstart": "{who} has half its Attack and Speed for five turns{why}.",
    "supremeoverlord": "{who} gains {count}0% power from its fallen teammates{why}.",
    **{id: f"{{who}} has its {stat} strengthened{{why}}." for id, (_, stat) in ENERGIES.items()},
}

VOLATILE_ENDED: Final = {
    "": "{name} ends for {who}{why}.",
    "trapped": "{who} is no longer trapped{why}.",
    "perishsong": "The Perish Song count runs out for {who}.",
    "confusion": "{who} is no longer confused{why}.",
    "attract": "{who} is no longer infatuated{why}.",
    "substitute": "{who} loses its substitute{why}.",
    "leechseed": "{who} is rid of Leech Seed{why}.",
    "partiallytrapped": "{who} is no longer bound{why}.",
    "lockedmove": "{who} ends its rampage.",
    "taunt": "{who} is no longer taunted{why}.",
    "disable": "{who} can use its disabled move again{why}.",
    "slowstart": "{who} has its full Attack and Speed again.",
    "syrupbomb": "{who} is rid of the syrup.",
    **{id: f"{{who}} loses the {stat} that {ability} gave it." for id, (ability, stat) in ENERGIES.items()},
}

ITEM_SHOWN: Final = {
    "": "{who} now holds {name}{why}.",
    "frisk": "{who} is seen to hold {name}{why}.",
    "poltergeist": "{who} is seen to hold {name}{why}.",
}

ITEM_LOST: Final = {
    "": "{who} loses its {name}{why}.",
    "fling": "{who} throws its {name}.",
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
    "fairylock": "Fairy Lock takes effect: no one can switch out next turn.",
}

FIELD_ENDED: Final = {
    "": "{name} ends.",
    "raindance": "The rain is over.",
    "sunnyday": "The strong sun is over.",
    "sandstorm": "The sandstorm is over.",
    "snowscape": "The snow is over.",
}

# Endings that the rules did not decide, by their reason.
LOST: Final = {
    "resigned": "{loser} resigned",
    "timeout": "{loser} ran out of time too often",
    "absent": "{loser} was away too long",
    "forfeit": "{loser} failed to make a legal choice",
}
NO_RESULT: Final = {
    "abandoned": "it was abandoned",
    "expired": "its seats did not fill in time",
    "interrupted": "the server restarted and could not resume it",
    "error": "the server failed",
}

CHOSEN_FOR: Final = {
    "clock": "{player} is out of time, so the clock chooses.",
    "fallback": "{player} gives no usable answer, so its fallback chooses.",
}
