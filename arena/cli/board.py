"""A view drawn as lines of styled text: HP bars, conditions and teams."""

from collections.abc import Iterator
from typing import Final

from rich.cells import cell_len, set_cell_size

from arena.cli.printable import printable
from arena.replay.vocabulary import (
    ability_name,
    condition_name,
    guises,
    hp_text,
    item_name,
    move_name,
    player_name,
    stages_text,
    tera_text,
)
from arena_protocol import SEATS, ConditionView, PokemonView, SideView, View
from arena_protocol.frames import Names

Line = list[tuple[str, str]]  # pieces of text, each with its rich style

BAR_CELLS: Final = 20
NAME_CELLS: Final = 24
SEAT_STYLES: Final = {"p1": "cyan", "p2": "magenta"}


def draw_board(view: View, names: Names, *, ascii_only: bool) -> Iterator[Line]:
    """Each active Pokémon with its HP bar, status, stages and conditions, and then the field."""
    if view.preview:
        yield [("  Team preview: each player picks a lead.", "dim")]
        return
    players = [printable(player_name(names, seat)) for seat in SEATS]
    name_cells = min(NAME_CELLS, max(map(cell_len, players)))
    species_cells = max(10, len(view.p1.active.species), len(view.p2.active.species))
    for seat, player, side in zip(SEATS, players, (view.p1, view.p2), strict=True):
        active = side.active
        standing = side.team_size - sum(pokemon.fainted for pokemon in side.team)
        line = [
            (f"  {set_cell_size(player, name_cells)}  ", SEAT_STYLES[seat]),
            (f"{active.species:{species_cells}} ", "bold"),
            *_bar(active, "#-" if ascii_only else "█░"),
            (f" {hp_text(active.hp, active.max_hp):>10}  ", ""),
            (f"{standing} left", "dim"),
        ]
        if active.status and not active.fainted:
            line.append((f"  {active.status.upper()}", "bold yellow"))
        if active.terastallized:
            line.append((f"  TERA {active.tera_type}".upper(), "bold blue"))
        yield line
        if notes := _notes(side):
            yield [(f"{'':{name_cells + 4}}{notes}", "dim")]
    if view.field:
        yield [(f"  Field: {_conditions(view.field)}", "dim")]


def draw_teams(view: View, names: Names) -> Iterator[Line]:
    """The teams that the viewer knows in full."""
    for seat, side in zip(SEATS, (view.p1, view.p2), strict=True):
        if side.active.stats is None:
            continue
        yield [(f"{player_name(names, seat)}'s team", SEAT_STYLES[seat])]
        for pokemon in side.team:
            held = ability_name(pokemon.ability or ""), item_name(pokemon.item or "")
            traits = ", ".join(filter(None, (*held, tera_text(pokemon))))
            moves = ", ".join(move_name(move.id) for move in pokemon.moves)
            yield [(f"  {pokemon.species}", "bold"), (f" ({traits}): {moves}", "")]
        yield []


def _bar(pokemon: PokemonView, cells: str) -> Line:
    fraction = min(1.0, max(0.0, pokemon.hp / max(1, pokemon.max_hp)))
    filled = round(fraction * BAR_CELLS)
    if 0 < fraction < 1:  # Only a fainted Pokémon's bar is empty, and only an unhurt one's is full.
        filled = min(BAR_CELLS - 1, max(1, filled))
    colour = "green" if fraction > 0.5 else "yellow" if fraction > 0.2 else "red"
    return [(cells[0] * filled, colour), (cells[1] * (BAR_CELLS - filled), "dim")]


def _notes(side: SideView) -> str:
    on_side = f"side: {_conditions(side.conditions)}" if side.conditions else ""
    active = side.active
    on_active = () if active.fainted else (*guises(active), stages_text(active.boosts), _conditions(active.volatiles))
    return "; ".join(filter(None, (*on_active, on_side)))


def _conditions(conditions: tuple[ConditionView, ...]) -> str:
    return ", ".join(condition_name(each.id) + (f" ({each.count})" if each.count > 1 else "") for each in conditions)
