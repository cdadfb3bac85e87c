"""The canonical paste."""

from arena.engine.records import ABILITIES, ITEMS, MOVES, NATURES, SPECIES
from arena.engine.sheet import PokemonSet
from arena.engine.team import Team
from arena.engine.teams.spreads import BEST_IVS, NO_EVS, write_spread


def write_team(team: Team) -> str:
    """A paste that `parse_team` reads back as the same team, and that Showdown imports."""
    header = [f"=== [gen9] {team.name} ===\n"] if team.name else []
    return "\n".join([*header, *map(_write_set, team.sets)])


def _write_set(pokemon: PokemonSet) -> str:
    head = SPECIES[pokemon.species].name
    if pokemon.nickname:
        head = f"{pokemon.nickname} ({head})"
    if pokemon.gender in ("M", "F"):
        head += f" ({pokemon.gender})"
    if pokemon.item:
        head += f" @ {ITEMS[pokemon.item].name}"
    lines = [head, f"Ability: {ABILITIES[pokemon.ability].name}"]
    if pokemon.level:
        lines.append(f"Level: {pokemon.level}")
    if pokemon.tera_type:
        lines.append(f"Tera Type: {pokemon.tera_type}")
    if pokemon.evs != NO_EVS:
        lines.append(f"EVs: {write_spread(pokemon.evs, NO_EVS)}")
    lines.append(f"{NATURES[pokemon.nature].name} Nature")
    if pokemon.ivs != BEST_IVS:
        lines.append(f"IVs: {write_spread(pokemon.ivs, BEST_IVS)}")
    lines += [f"- {MOVES[move].name}" for move in pokemon.moves]
    return "\n".join(lines) + "\n"
