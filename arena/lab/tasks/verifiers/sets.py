"""Sets as a verifier needs them: put on the field, written on one line, and checked against a format."""

from msgspec.structs import replace

from arena.engine import State, Team, TeamError, parse_team, start
from arena.engine.formats import get_format
from arena.engine.records import ABILITIES, ITEMS, MOVES, NATURES, SPECIES
from arena.engine.sheet import PokemonSet
from arena.engine.teams import Problem, check_team, library, write_team
from arena.engine.teams.spreads import BEST_IVS, NO_EVS, STATS, write_spread


def face_off(format_id: str, mine: tuple[PokemonSet, ...], theirs: tuple[PokemonSet, ...]) -> State:
    """Once the leads have entered. A gender left open is male, since it would otherwise follow the seed."""
    first, second = (Team(tuple(replace(it, gender=it.gender or "M") for it in sets)) for sets in (mine, theirs))
    return start(format_id, first, second, 0, 0.5)[0]


def read_sets(paste: str, format_id: str) -> tuple[PokemonSet, ...]:
    """Of a task file. Raises `ValueError` if the engine cannot play them, or their dice cannot all be tried."""
    team = parse_team(paste)
    team.builds(get_format(format_id).level)
    for move in (move for sheet in team.sets for move in sheet.moves if not hits_once(move)):
        raise ValueError(f"{MOVES[move].name} hits several times, which is too many dice to try them all.")
    return team.sets


def hits_once(move: str) -> bool:
    return max(MOVES[move].hits) == 1


def one_line(sheet: PokemonSet, format_id: str, figures: bool, *, moves: bool = True, hp: int = 0) -> str:
    """With `figures` it has the types, stats and moves' numbers, and otherwise only what a paste would say."""
    species = SPECIES[sheet.species]
    stats = Team((sheet,)).builds(get_format(format_id).level)[0].stats
    parts = [species.name + (f" @ {ITEMS[sheet.item].name}" if sheet.item else ""), ABILITIES[sheet.ability].name]
    parts += [f"level {sheet.level}"] * bool(sheet.level) + [f"{hp} of {stats.hp} HP left"] * (0 < hp < stats.hp)
    if figures:
        values = stats.hp, stats.attack, stats.defense, stats.special_attack, stats.special_defense, stats.speed
        parts += ["/".join(species.types), " ".join(f"{n} {stat}" for n, stat in zip(values, STATS, strict=True))]
    else:
        parts += [NATURES[sheet.nature].name, f"EVs {write_spread(sheet.evs, NO_EVS) or 'none'}"]
        parts += [f"IVs {write_spread(sheet.ivs, BEST_IVS)}"] * (sheet.ivs != BEST_IVS)
    if moves:
        parts.append(", ".join(_move(key, figures) for key in sheet.moves))
    return "; ".join(parts)


def _move(key: str, figures: bool) -> str:
    move = MOVES[key]
    facts = [f"{move.type} {move.power}"] * bool(move.power) + [f"{move.accuracy}%"] * (0 < move.accuracy < 100)
    return f"{move.name} ({', '.join(facts)})" if figures and facts else move.name


def legal_sets(paste: str, format_id: str, size: int) -> tuple[PokemonSet, ...]:
    """`size` sets that could stand together on a team of the format. Raises `TeamError`."""
    sets = parse_team(paste).sets
    if len(sets) != size:
        raise TeamError([Problem(None, f"It has {len(sets)} Pokémon, not {size}.")])
    spare = {it.species: it for team in library(format_id).values() for it in team.sets}
    others = [it for species, it in spare.items() if all(species != sheet.species for sheet in sets)]
    rest = write_team(Team(tuple(others[: max(0, get_format(format_id).team_size - size)])))
    # The rest is fenced, so that remarks around a fenced paste are still passed over.
    return check_team(f"{paste}\n```\n{rest}```" if rest else paste, format_id).sets[:size]
