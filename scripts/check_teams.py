"""Our team check against Showdown's validator in gen9ou, as a black box (`npm install` in scripts/showdown).

It also reads each team as Showdown packs it, and counts those that differ from their paste.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from arena.dealing import random_battle, random_team
from arena.engine import Team, TeamError, parse_team
from arena.engine.formats import get_format
from arena.engine.records import ABILITIES, ITEMS, MOVES, SPECIES, TERA_TYPES, learnsets
from arena.engine.sheet import PokemonSet
from arena.engine.teams import check_team, library, write_team
from arena.engine.teams.allowed import species_pool
from arena.engine.teams.spreads import BEST_IVS

FORMAT = "gen9ou"
RULES = get_format(FORMAT)
POOL = set(species_pool(RULES).values())


def _with_move(it: PokemonSet, moves: Any, rng: Random) -> PokemonSet:
    return replace(it, moves=(*it.moves[:3], rng.choice(sorted(moves) or list(it.moves))))


# Each changes the first set. Most changes make a fault, and the validator decides which.
CHANGES: dict[str, Callable[[list[PokemonSet], Random], PokemonSet]] = {
    "any move": lambda sets, rng: _with_move(sets[0], MOVES, rng),
    "an older move": lambda sets, rng: _with_move(
        sets[0], learnsets()[sets[0].species] - learnsets(False)[sets[0].species], rng
    ),
    "a banned move": lambda sets, rng: _with_move(sets[0], RULES.banned_moves, rng),
    "a move twice": lambda sets, rng: _with_move(sets[0], sets[0].moves[:1], rng),
    "any ability": lambda sets, rng: replace(sets[0], ability=rng.choice(list(ABILITIES))),
    "any own ability": lambda sets, rng: replace(sets[0], ability=rng.choice(SPECIES[sets[0].species].abilities)),
    "any item": lambda sets, rng: replace(sets[0], item=rng.choice(list(ITEMS))),
    "any Tera type": lambda sets, rng: replace(sets[0], tera_type=rng.choice(TERA_TYPES)),
    "any EVs": lambda sets, rng: replace(sets[0], evs=tuple(rng.choices((4, 4, 128, 252), k=6))),  # type: ignore[arg-type]
    "a species twice": lambda sets, rng: sets[1],
    "any species": lambda sets, rng: _as_species(sets[0], rng.choice(list(SPECIES)), rng),
}


def _as_species(it: PokemonSet, species: str, rng: Random) -> PokemonSet:
    record, moves = SPECIES[species], sorted(learnsets(False)[species]) or ["protect"]
    return PokemonSet(species, record.abilities[0], (rng.choice(moves),), it.item, it.nature, it.evs)


def ordinary_team(rng: Random) -> list[PokemonSet]:
    """Random Battle sets of species in the tier, at level 100. Some have a banned move or ability."""
    sets: dict[int, PokemonSet] = {}
    while len(sets) < 6:
        for it in random_battle().team(rng).sets:
            if it.species in POOL:
                sets.setdefault(SPECIES[it.species].number, replace(it, level=0))
    return list(sets.values())[:6]


def cases(count: int, rng: Random) -> Iterator[tuple[str, Team]]:
    yield from (("library", team) for team in library(FORMAT).values())
    for _ in range(count):
        yield "ordinary", Team(tuple(ordinary_team(rng)))
        sets = ordinary_team(rng)
        while not is_legal(write_team(Team(tuple(sets)))):
            sets = ordinary_team(rng)
        yield "ordinary, with one change", Team((rng.choice(list(CHANGES.values()))(sets, rng), *sets[1:]))
        yield "any legal set", Team(tuple(replace(it, ivs=BEST_IVS) for it in random_team(FORMAT, rng).sets))


def is_legal(paste: str) -> bool:
    try:
        check_team(paste, FORMAT)
    except TeamError:
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=2000, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each disagreement")
    args = parser.parse_args()
    kinds, teams = zip(*cases(args.teams, Random(args.seed)), strict=True)
    pastes = [write_team(Team(team.sets)) for team in teams]
    command = ["node", str(Path(__file__).parent / "showdown/validate.cjs"), FORMAT]
    answers = subprocess.check_output(command, input="\n".join(map(json.dumps, pastes)), text=True).splitlines()
    tally: Counter[tuple[str, bool, bool]] = Counter()
    misread = 0
    for kind, team, paste, answer in zip(kinds, teams, pastes, map(json.loads, answers), strict=True):
        ours, theirs = is_legal(paste), not answer["problems"]
        tally[kind, ours, theirs] += 1
        misread += [replace(it, level=it.level or 100) for it in parse_team(answer["packed"]).sets] != [
            replace(it, level=it.level or 100) for it in team.sets
        ]
        if args.show and ours != theirs:
            print(f"{kind}: {answer['problems'][:2] or answer['packed']}")
    print("| Teams | Both accept | Both refuse | Only we accept | Only we refuse |\n|---|---|---|---|---|")
    for kind in dict.fromkeys(kinds):
        verdicts = (True, True), (False, False), (True, False), (False, True)
        print(f"| {kind} | {' | '.join(f'{tally[kind, *it]:,}' for it in verdicts)} |")
    print(f"\n{misread} of {len(teams):,} packed teams were read otherwise than their paste.")


if __name__ == "__main__":
    main()
