"""The Pokémon that questions are about. Every list is spelled out, so that a larger dex changes no question."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final

from arena.engine.records import SPECIES, learnsets
from arena.engine.sheet import PokemonSet

FORMAT: Final = "kanto"
LEVEL: Final = 50

# Each with an ability that does nothing in these battles.
ROSTER: Final = {
    "venusaur": "overgrow", "charizard": "blaze", "blastoise": "torrent", "butterfree": "tintedlens",
    "beedrill": "swarm", "pidgeot": "keeneye", "raticate": "runaway", "fearow": "keeneye", "raichu": "static",
    "sandslash": "sandrush", "nidoqueen": "sheerforce", "nidoking": "sheerforce", "clefable": "unaware",
    "wigglytuff": "cutecharm", "venomoth": "tintedlens", "dugtrio": "sandforce", "persian": "technician",
    "golduck": "damp", "arcanine": "justified", "poliwrath": "damp", "alakazam": "innerfocus",
    "machamp": "steadfast", "tentacruel": "liquidooze", "golem": "rockhead", "rapidash": "runaway",
    "slowbro": "owntempo", "dodrio": "runaway", "muk": "stench", "cloyster": "shellarmor",
    "hypno": "innerfocus", "kingler": "shellarmor", "marowak": "rockhead", "hitmonlee": "reckless",
    "hitmonchan": "ironfist", "kangaskhan": "innerfocus", "starmie": "illuminate", "mrmime": "technician",
    "jynx": "oblivious", "pinsir": "moxie", "tauros": "sheerforce", "gyarados": "moxie", "lapras": "shellarmor",
    "omastar": "shellarmor", "kabutops": "battlearmor", "aerodactyl": "rockhead", "snorlax": "thickfat",
    "dragonite": "innerfocus",
}  # fmt: skip

# Moves that pass a turn without touching HP, Speed, a status or anyone's choices.
IDLE: Final = (
    "amnesia", "bulkup", "calmmind", "defensecurl", "faketears", "focusenergy", "harden", "irondefense", "leer",
    "lightscreen", "nastyplot", "reflect", "screech", "swordsdance", "tailwhip", "workup",
)  # fmt: skip


class MiscastError(Exception):
    """This draw cannot act out its question, so another is needed."""


def learners(moves: Iterable[str], among: Iterable[str] = ROSTER) -> list[str]:
    return [species for species in among if learnsets()[species].issuperset(moves)]


def draw(rng: Random, options: Sequence[str], count: int) -> list[str]:
    if len(options) < count:
        raise MiscastError
    return rng.sample(options, count)


def dress(rng: Random, species: str, moves: Sequence[str] = (), item: str = "", ability: str = "") -> PokemonSet:
    """A set with these moves, and then up to two idle ones. Level and gender are stated, as Showdown needs."""
    idle = [move for move in IDLE if move in learnsets()[species] and move not in moves]
    return PokemonSet(
        species,
        ability or ROSTER[species],
        (*moves, *draw(rng, idle, min(2, 4 - len(moves), len(idle) or 1))),
        item,
        level=LEVEL,
        gender="" if SPECIES[species].gender else rng.choice("MF"),
    )
