"""Ordinary questions in which something that the answer turns on is given a name that no game has."""

from random import Random
from typing import Final

from msgspec.structs import replace

from arena.engine import parse_team
from arena.engine.records import SPECIES, to_id
from arena.lab.exam.sets import matchups
from arena.lab.exam.sets.cast import MiscastError
from arena.lab.exam.sets.item import Item
from arena.lab.exam.sets.oracle import key_of
from arena.referee import rulebook
from arena.referee.questions import EffectQuestion, Scripted
from arena.replay.vocabulary import ability_name, item_name, move_name

# Mostly made of the words of real names, so that only knowing the game tells them apart.
INVENTED: Final = {
    "move": (
        "Sludge Punch", "Thunder Slide", "Rock Pump", "Shadow Slam", "Ice Bomb", "Dragon Powder", "Brick Pulse",
        "Hyper Wave", "Body Beam", "Leech Ball", "Toxic Voice", "Sleep Dance",
    ),
    "ability": (
        "Volt Skin", "Thick Veil", "Rock Absorb", "Sand Armor", "Inner Eye", "Shell Body", "Keen Focus",
        "Cursed Fat", "Water Head", "Iron Rush",
    ),
    "item": (
        "Air Goggles", "Safety Balloon", "Choice Helmet", "Focus Vest", "Assault Shell", "Shed Scarf", "Rocky Band",
        "Life Specs",
    ),
    "species": (
        "Voltarine", "Grimmoth", "Pyrelisk", "Dunewyrm", "Corvalisk", "Marshalope", "Quillamar", "Brambletusk",
    ),
}  # fmt: skip
_HOLDERS: Final = tuple(target._replace(item="leftovers") for target in matchups.IMMUNITIES["type"])


def square(what: str, rng: Random) -> list[Item]:
    """Only questions whose real answer is yes are used: then nothing that is known settles the invented one."""
    items: list[Item] = []
    for name in rng.sample(INVENTED[what], 4):
        targets = _HOLDERS if what == "item" else rng.choice(list(matchups.IMMUNITIES.values()))
        real = [it for it in matchups.square(targets, rng, "invented", what) if it.key == "legal"]
        if not real:
            raise MiscastError
        items.append(_renamed(rng.choice(real), what, name))
    return items


def _renamed(item: Item, what: str, name: str) -> Item:
    question = item.structured
    assert isinstance(question, EffectQuestion) and isinstance(question.position, Scripted)
    position = question.position
    (target,) = parse_team(position.teams[question.side == "p1"]).sets
    real = {
        "move": move_name(question.move),
        "ability": ability_name(target.ability),
        "item": item_name(target.item),
        "species": SPECIES[target.species].name,
    }[what]
    if sum(paste.count(real) for paste in position.teams) != 1:
        raise MiscastError
    first, second = (paste.replace(real, name) for paste in position.teams)
    move = to_id(name) if what == "move" else question.move
    question = replace(question, position=replace(position, teams=(first, second)), move=move)
    context, text = item.context.replace(real, name), item.question.replace(real, name)
    return replace(
        item, context=context, question=text, key=key_of(question), rules=(rulebook.UNKNOWN,), structured=question
    )
