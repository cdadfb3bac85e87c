"""Our Random Battle generator against Showdown's, which is run as a black box (`npm install` in scripts/showdown).

fit      counts the sets of Showdown's teams, fits the weights, and writes arena/engine/data/random_battle.json
compare  gives the distances between frequencies, ours to Showdown's and Showdown's to itself, and our speed
"""

import argparse
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from arena.dealing.balance import EMPTY_TEAM, TOO_MANY, counts_of
from arena.dealing.random_battle import Generator, Row, random_battle
from arena.engine.formats import get_format
from arena.engine.records import SPECIES
from arena.engine.sheet import PokemonSet

FORMAT = "gen9randombattle"
HERE = Path(__file__).parent
FIT_ROUNDS = (50_000, 50_000, 50_000, 100_000, 200_000, 500_000)
WEIGHT_UNIT = 100

Sets = Sequence[PokemonSet]


def showdown_teams(count: int, seed: int, cache: Path | None) -> list[Sets]:
    file = cache and cache / f"teams-{count}-{seed}.jsonl"
    if file and file.exists():
        lines = file.read_bytes()
    else:
        lines = subprocess.check_output(["node", HERE / "showdown/random-teams.cjs", str(count), str(seed)])
        if file:
            file.write_bytes(lines)
    return msgspec.json.Decoder(Sets).decode_lines(lines)


def without_luck(sheet: PokemonSet) -> PokemonSet:
    """The order of the moves is shuffled at each deal, and the battle's seed draws a gender."""
    return replace(sheet, moves=tuple(sorted(sheet.moves)), gender="M" if sheet.ability == "battlebond" else "")


def fit(teams: list[Sets]) -> list[Row]:
    """Iterative proportional fitting: the limits turn some sets away more than others, so those must weigh more."""
    leading = Counter(without_luck(team[0]) for team in teams)
    following = Counter(without_luck(sheet) for team in teams for sheet in team[1:])
    sheets = sorted(leading | following, key=msgspec.structs.astuple)
    kinds = [(it.species, counts_of(it)) for it in sheets]
    wanted: Counter[Hashable] = Counter()
    for sheet, kind in zip(sheets, kinds, strict=True):
        wanted[kind] += following[sheet]
    factors, rng = dict.fromkeys(kinds, float(WEIGHT_UNIT)), Random(0)

    def rows() -> list[Row]:
        weights = (max(1, round(following[it] * factors[kind])) for it, kind in zip(sheets, kinds, strict=True))
        return [Row(leading[it], following[it], weight, it) for it, weight in zip(sheets, weights, strict=True)]

    for count in FIT_ROUNDS:
        generator = Generator(rows(), get_format(FORMAT))
        dealt = Counter(kinds[index] for _ in range(count) for index in generator.draw_rows(rng)[1:])
        for kind in factors:
            factors[kind] *= (wanted[kind] * count / len(teams) + 5) / (dealt[kind] + 5)  # 5 calms the rarest
    return rows()


TRAITS: dict[str, Callable[[Sets], Iterable[Hashable]]] = {
    "Species": lambda team: (it.species for it in team),
    "Moves": lambda team: (move for it in team for move in it.moves),
    "Items": lambda team: (it.item for it in team),
    "Abilities": lambda team: (it.ability for it in team),
    "Tera types": lambda team: (it.tera_type for it in team),
    "Whole sets": lambda team: map(without_luck, team),
    "The lead's species": lambda team: [team[0].species],
    "Pairs of teammates' types": lambda team: (
        (min(a, b), max(a, b))
        for first, second in combinations(team, 2)
        for a in SPECIES[first.species].types
        for b in SPECIES[second.species].types
    ),
}


def distance(first: Counter[Hashable], second: Counter[Hashable]) -> float:
    """Total variation: the share of one sample that would have to change to give the other's frequencies."""
    one, two = first.total(), second.total()
    return sum(abs(first[key] / one - second[key] / two) for key in first | second) / 2


def compare(first: list[Sets], second: list[Sets]) -> None:
    began = time.process_time()
    generator, rng = random_battle(FORMAT), Random(0)
    loaded = time.process_time()
    ours: list[Sets] = [generator.team(rng).sets for _ in first]
    each = (time.process_time() - loaded) / len(ours)
    print("| Frequencies of | Ours to Showdown's | Showdown's to Showdown's |\n|---|---|---|")
    for name, trait in TRAITS.items():
        mine, one, two = (Counter(key for team in teams for key in trait(team)) for teams in (ours, first, second))
        print(f"| {name} | {(distance(mine, one) + distance(mine, two)) / 2:.2%} | {distance(one, two):.2%} |")
    known = {row.sheet for row in generator.rows}
    fresh = [without_luck(sheet) in known for team in first + second for sheet in team]
    balanced = [not any_limit_passed(team) for team in first + second]
    print(f"\nOur {len(known):,} sets include {sum(fresh) / len(fresh):.2%} of the Pokémon in Showdown's teams.")
    print(f"{sum(balanced) / len(balanced):.1%} of Showdown's teams keep our limits.")
    print(f"The table loads in {(loaded - began) * 1e3:.0f} ms, and a team takes {each * 1e3:.3f} ms.")


def any_limit_passed(team: Sets) -> bool:
    return any((EMPTY_TEAM + sum(map(counts_of, team[: size + 1]))) & TOO_MANY for size in range(len(team)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["fit", "compare"])
    parser.add_argument("--teams", type=int, help="in each sample: 80,000 to fit and 10,000 to compare, by default")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep Showdown's samples")
    args = parser.parse_args()
    if args.command == "fit":
        rows = fit(showdown_teams(args.teams or 80_000, 1, args.cache))
        lines = b",\n".join(map(msgspec.json.encode, rows))
        (HERE.parent / "arena/engine/data/random_battle.json").write_bytes(b"[\n" + lines + b"\n]\n")
    else:
        compare(*(showdown_teams(args.teams or 10_000, seed, args.cache) for seed in (2, 3)))


if __name__ == "__main__":
    main()
