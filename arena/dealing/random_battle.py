"""Random Battle teams, drawn from a table of how often each whole set occurs. docs/formats.md has the method."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate
from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from arena.dealing.balance import EMPTY_TEAM, TOO_MANY, counts_of
from arena.engine import Team
from arena.engine.formats import Format, FormatError, get_format
from arena.engine.records import SPECIES, load_data
from arena.engine.sheet import PokemonSet
from arena.engine.teams.allowed import plain_form, why_left_out

_BALANCED_DRAWS: Final = 300  # After these a narrow pool, such as one of a single type, gets its team unbalanced.
_MOST_DRAWS: Final = 100_000


class Row(Struct, frozen=True, array_like=True, gc=False):
    """How often a set was seen as the lead and behind it, and the `weight` that gives the latter despite the limits."""

    leading: int
    following: int
    weight: int
    sheet: PokemonSet


class Generator:
    def __init__(self, rows: Sequence[Row], rules: Format) -> None:
        self.rows = rows
        self._rules = rules
        self._counts = [counts_of(row.sheet) for row in rows]
        self._others = list(accumulate(row.weight for row in rows))
        self._leads = list(accumulate(row.leading for row in rows))
        if not any(self._leads):
            self._leads = self._others

    def team(self, rng: Random) -> Team:
        """Raises `FormatError` if the format's pool and bans leave too few sets."""
        sheets = [self.rows[index].sheet for index in self.draw_rows(rng)]
        return Team(tuple([replace(it, moves=tuple(rng.sample(it.moves, len(it.moves)))) for it in sheets]))

    def draw_rows(self, rng: Random) -> list[int]:
        """The places in `rows` of one team's sets."""
        size, counts, odds = self._rules.team_size, EMPTY_TEAM, self._leads
        chosen: list[int] = []
        taken: set[int | str] = set()
        for draws in range(_MOST_DRAWS if self.rows else 0):
            index = bisect(odds, rng.random() * odds[-1])
            sheet, more = self.rows[index].sheet, counts + self._counts[index]
            # Illusion copies the last of the team, so there it would do nothing.
            is_balanced = not more & TOO_MANY and not (sheet.ability == "illusion" and len(chosen) == size - 1)
            number = SPECIES[sheet.species].number
            if number in taken or sheet.item in taken or not (is_balanced or draws >= _BALANCED_DRAWS):
                continue
            chosen.append(index)
            if len(chosen) == size:
                return chosen
            counts, odds = more, self._others
            taken.add(number)
            if self._rules.item_clause and sheet.item:
                taken.add(sheet.item)
        raise FormatError(f"The pool and bans of {self._rules.id} leave too few Random Battle sets for a team.")

    @cached_property
    def species_odds(self) -> dict[str, float]:
        """Each species' share of all Pokémon dealt. Cosmetic forms count as their plain one."""
        seen = {species: sum(sets.values()) for species, sets in self._by_species.items()}
        total = sum(seen.values())
        return {species: count / total for species, count in seen.items()}

    def sets_of(self, species: str) -> dict[PokemonSet, int]:
        """Its sets, with how often each was seen, and none for a species that is never dealt. Do not change it."""
        return self._by_species.get(plain_form(species), {})

    def draw_set(self, species: str, rng: Random) -> PokemonSet:
        """Raises `KeyError` for a species that is never dealt."""
        sets = self._by_species[plain_form(species)]
        return replace(rng.choices(list(sets), list(sets.values()))[0], species=species)

    @cached_property
    def _by_species(self) -> dict[str, dict[PokemonSet, int]]:
        seen: defaultdict[str, Counter[PokemonSet]] = defaultdict(Counter)
        for row in self.rows:
            species = plain_form(row.sheet.species)
            seen[species][replace(row.sheet, species=species)] += row.leading + row.following
        return {species: dict(sets) for species, sets in seen.items()}


@cache
def random_battle(format_id: str = "gen9randombattle") -> Generator:
    """The generator of the sets that the format allows. Raises `UnknownFormatError`."""
    rules = get_format(format_id)
    rows = load_data("random_battle", list[Row])
    pool = {species for species in {row.sheet.species for row in rows} if not why_left_out(species, rules)}
    banned = {*rules.banned_abilities}, {*rules.banned_items}, {*rules.banned_moves}
    return Generator([_adapt(row, rules) for row in rows if _is_allowed(row.sheet, pool, *banned)], rules)


def _is_allowed(sheet: PokemonSet, pool: set[str], abilities: set[str], items: set[str], moves: set[str]) -> bool:
    is_banned = sheet.ability in abilities or sheet.item in items or not moves.isdisjoint(sheet.moves)
    return sheet.species in pool and not is_banned


def _adapt(row: Row, rules: Format) -> Row:
    level = max(1, row.sheet.level * rules.level // 100) if rules.lower_levels else rules.level
    if rules.tera and level == row.sheet.level:
        return row
    return replace(row, sheet=replace(row.sheet, level=level, tera_type=row.sheet.tera_type if rules.tera else ""))
