"""Squares about team legality: two teams are handed in, and the flaw is once in Ann's and once in Bob's."""

from collections.abc import Callable
from random import Random
from typing import Final

from msgspec.structs import replace

from arena.engine import Team
from arena.engine.sheet import PokemonSet
from arena.engine.teams import write_team
from arena.lab.exam.sets.cast import FORMAT, LEVEL, ROSTER, draw, dress, learners
from arena.lab.exam.sets.item import Item
from arena.lab.exam.sets.oracle import key_of
from arena.lab.exam.sets.wording import PLAYERS
from arena.referee import rulebook as rule
from arena.referee.questions import TeamQuestion

# Takes a team, and gives its first Pokémon in two forms: with the flaw, and as near to that as is allowed.
Flaw = Callable[[Random, list[PokemonSet]], tuple[PokemonSet, PokemonSet]]

_OPENING: Final = (
    f"Two teams are handed in for the {FORMAT} format: Generation 9 singles at level {LEVEL}, with six different "
    "species from numbers 1 to 151. A Pokémon may have any Generation 9 moves that it learns in any generation, "
    "in any combination. There is no Item Clause."
)
_QUESTIONS: Final = ("Is {player}'s team legal?", "Does the format allow the team that {player} handed in?")
# Dragonite evolves above level 50, which `kanto` ignores and a reader could fairly hold against it.
_ENTRANTS: Final = [species for species in ROSTER if species != "dragonite"]
_ITEMS: Final = ("leftovers", "lifeorb", "sitrusberry", "focussash", "lumberry", "rockyhelmet")
_ATTACKS: Final = ("facade", "gigaimpact", "hyperbeam", "round")
_RARE_MOVES: Final = ("spore", "bravebird", "dracometeor", "leafblade", "quiverdance", "shellsmash", "leechseed")
_LATER: Final = {"ampharos": "static", "donphan": "sturdy", "heracross": "swarm", "ursaring": "guts"}


def _adding(mon: PokemonSet, *moves: str) -> PokemonSet:
    return replace(mon, moves=(*mon.moves, *moves))


def _ability(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    return replace(team[0], ability=rng.choice(team[1:]).ability), team[0]


def _unlearnable(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    return _adding(team[0], rng.choice(_RARE_MOVES)), _adding(team[0], "protect")


def _removed(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    gone = rng.choice(("return", "frustration", "hiddenpower", "secretpower"))
    return _adding(team[0], gone), _adding(team[0], rng.choice(("toxic", "doubleteam", "swagger")))


def _five_moves(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    more = ("protect", "rest", "substitute")[: 5 - len(team[0].moves)]
    return _adding(team[0], *more), _adding(team[0], *more[1:])


def _ev_total(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    hp = rng.randrange(8, 100, 4)
    return replace(team[0], evs=(hp, 252, 0, 0, 0, 252)), replace(team[0], evs=(hp, 252 - hp, 0, 0, 0, 252))


def _level(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    return replace(team[0], level=rng.choice((51, 55, 60, 75))), team[0]


def _repeat(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    twin = rng.choice(team[1:])
    return _member(rng, twin.species), replace(team[0], item=twin.item)


def _later_species(rng: Random, team: list[PokemonSet]) -> tuple[PokemonSet, PokemonSet]:
    plain = replace(team[0], moves=("facade", "protect"), gender="")
    species = rng.choice(list(_LATER))
    return replace(plain, species=species, ability=_LATER[species]), plain


FLAWS: Final[dict[str, tuple[Flaw, str]]] = {
    "ability": (_ability, rule.ABILITY),
    "unlearnable_move": (_unlearnable, rule.MOVESET),
    "five_moves": (_five_moves, rule.MOVESET),
    "ev_total": (_ev_total, rule.TRAINING),
    "level": (_level, rule.TRAINING),
    "repeated_species": (_repeat, rule.TEAM),
    "later_species": (_later_species, rule.SPECIES),
}
REMOVED_MOVE: Final[tuple[Flaw, str]] = (_removed, rule.MOVESET)


def square(flaw: tuple[Flaw, str], rng: Random, category: str, kind: str) -> list[Item]:
    spoil, number = flaw
    species = rng.sample(_ENTRANTS, 12)
    pastes = []  # for each side: flawed, then sound
    for own in (species[:6], species[6:]):
        team = [_member(rng, it) for it in own]
        place = rng.randrange(1, 7)
        pastes.append([write_team(Team((*team[1:place], it, *team[place:]))) for it in spoil(rng, team)])
    text = rng.choice(_QUESTIONS)
    items = []
    for flawed in (0, 1):
        shown = [pastes[side][side != flawed] for side in (0, 1)]
        context = "\n".join([_OPENING, *(f"\n{who}'s team:\n{it}" for who, it in zip(PLAYERS, shown, strict=True))])
        for player, paste in zip(PLAYERS, shown, strict=True):
            question = TeamQuestion(paste=paste, format=FORMAT)
            items.append(
                Item(category=category, kind=kind, context=context.rstrip(), question=text.format(player=player),
                     key=key_of(question), rules=(number,), structured=question)
            )  # fmt: skip
    return items


def _member(rng: Random, species: str) -> PokemonSet:
    attacks = [move for move in _ATTACKS if learners([move], [species])]
    return dress(rng, species, draw(rng, attacks, 1), rng.choice(_ITEMS))
