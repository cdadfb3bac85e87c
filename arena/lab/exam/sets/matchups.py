"""Squares on the first turn: one attacker with two moves, and two targets that each shrug off one of them."""

from random import Random
from typing import Final, NamedTuple

from arena.engine.records import SPECIES
from arena.lab.exam.sets import wording
from arena.lab.exam.sets.battle import Battle
from arena.lab.exam.sets.cast import MiscastError, draw, dress, learners
from arena.lab.exam.sets.item import Item
from arena.lab.exam.sets.oracle import key_of
from arena.referee import rulebook as rule
from arena.referee.questions import EffectQuestion
from arena_protocol import SEATS


class Target(NamedTuple):
    species: str
    ability: str
    move: str  # the one that it is there for
    rule: str
    item: str = ""


_TYPE, _SHIELD, _STATUS = rule.TYPE_IMMUNITY, rule.SHIELDED, rule.STATUS_IMMUNITY

IMMUNITIES: Final = {
    "type": (
        Target("gengar", "cursedbody", "bodyslam", _TYPE),
        Target("haunter", "levitate", "brickbreak", _TYPE),
        Target("snorlax", "thickfat", "shadowball", _TYPE),
        Target("golem", "rockhead", "thunderbolt", _TYPE),
        Target("sandslash", "sandrush", "thunderwave", _TYPE),
        Target("pidgeot", "keeneye", "earthquake", _TYPE),
        Target("gyarados", "moxie", "bulldoze", _TYPE),
    ),
    "ability_or_item": (
        Target("weezing", "levitate", "earthquake", _SHIELD),
        Target("lapras", "waterabsorb", "surf", _SHIELD),
        Target("jolteon", "voltabsorb", "thunderbolt", _SHIELD),
        Target("electrode", "soundproof", "hypervoice", _SHIELD),
        Target("arcanine", "justified", "bulldoze", _SHIELD, "airballoon"),
        Target("machamp", "steadfast", "sleeppowder", _SHIELD, "safetygoggles"),
    ),
    "status": (
        Target("rapidash", "runaway", "willowisp", _STATUS),
        Target("muk", "stench", "toxic", _STATUS),
        Target("tangela", "regenerator", "leechseed", _STATUS),
        Target("persian", "limber", "thunderwave", _SHIELD),
        Target("hypno", "insomnia", "hypnosis", _SHIELD),
    ),
}

# In each pair, one of the four answers or more was the opposite in an earlier generation.
GENERATIONS: Final = {
    "fairy_and_steel": (
        Target("clefable", "unaware", "dragonpulse", _TYPE),
        Target("magneton", "sturdy", "sludgebomb", _TYPE),
    ),
    "gengar_grounded": (
        Target("gengar", "cursedbody", "bodyslam", _TYPE),
        Target("weezing", "levitate", "earthquake", _SHIELD),
    ),
    "electric_paralysis": (
        Target("raichu", "static", "thunderwave", _STATUS),
        Target("arcanine", "justified", "willowisp", _STATUS),
    ),
    "grass_powder": (
        Target("tangela", "regenerator", "sleeppowder", _STATUS),
        Target("pidgeot", "keeneye", "earthquake", _TYPE),
    ),
    "ghost_on_psychic": (
        Target("snorlax", "thickfat", "lick", _TYPE),
        Target("hypno", "insomnia", "hypnosis", _SHIELD),
    ),
    "oblivious_taunt": (
        Target("slowbro", "oblivious", "taunt", _SHIELD),
        Target("gyarados", "moxie", "earthquake", _TYPE),
    ),
}

_ATTACKERS: Final = {"mew": "synchronize", "gengar": "cursedbody", "mewtwo": "unnerve", "exeggutor": "chlorophyll"}


def square(targets: tuple[Target, ...], rng: Random, category: str, kind: str) -> list[Item]:
    pair = rng.sample(targets, 2)
    moves = [target.move for target in pair]
    (species,) = draw(rng, learners(moves) + learners(moves, _ATTACKERS), 1)
    if any(SPECIES[it.species].base_stats[-1] == SPECIES[species].base_stats[-1] for it in pair):
        raise MiscastError
    attacker = dress(rng, species, moves, ability=_ATTACKERS.get(species, ""))
    side, style = rng.randrange(2), rng.random()
    items = []
    for target in pair:
        teams = [attacker], [dress(rng, target.species, (), target.item, target.ability)]
        battle = Battle(*(teams[::-1] if side else teams))
        for aimed in pair:
            question = EffectQuestion(position=battle.position(), side=SEATS[side], move=aimed.move)
            rules = (aimed.rule, rule.GENERATION) if category == "generation" else (aimed.rule,)
            items.append(
                Item(category=category, kind=kind, context=wording.log(battle), key=key_of(question), rules=rules,
                     question=wording.ask(Random(style), battle, question), structured=question)
            )  # fmt: skip
    return items
