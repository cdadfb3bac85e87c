"""`arena formats`, and how other commands take a format."""

from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import fail

if TYPE_CHECKING:
    from arena.engine.formats import Format

app = typer.Typer()

FormatOption = Annotated[
    str, typer.Option("--format", metavar="FORMAT", help="An id from `arena formats`, or a format's TOML file.")
]


@app.command()
def formats(
    name: Annotated[
        str | None, typer.Argument(metavar="[FORMAT]", help="An id, or your own TOML file, to show in full.")
    ] = None,
) -> None:
    """List the formats, or check one and show its rules."""
    from arena.engine.formats import FORMATS

    rows = {it.id: it.description for it in FORMATS.values()} if name is None else _describe(read_format(name))
    width = max(map(len, rows))
    for label, text in rows.items():
        typer.echo(f"{label:{width}}  {text}".rstrip())


def read_format(name: str) -> "Format":
    """Exits if there is no such format, or its file has a fault."""
    from arena.engine.formats import FORMATS, FormatError

    if name in FORMATS:
        return FORMATS[name]
    from arena.lab.formats import open_format

    try:
        return open_format(name)
    except FormatError as error:
        fail(str(error))


def _describe(rules: "Format") -> dict[str, str]:
    from arena.engine.records import ABILITIES, ITEMS, MOVES, SPECIES
    from arena.engine.teams.allowed import species_pool

    clauses = [name for name in ("sleep", "species", "item", "nickname") if getattr(rules, f"{name}_clause")]
    source = "any generation" if rules.earlier_generations else "Generation 9"
    bans = {
        "Bans dated": rules.bans_dated,
        "Banned species": ", ".join(SPECIES[id].name for id in rules.banned_species),
        "Banned abilities": ", ".join(ABILITIES[id].name for id in rules.banned_abilities),
        "Banned items": ", ".join(ITEMS[id].name for id in rules.banned_items),
        "Banned moves": ", ".join(MOVES[id].name for id in rules.banned_moves),
    }
    return {
        "Format": f"{rules.id}  {rules.description}",
        "Teams": f"{'up to ' * rules.smaller_teams}{rules.team_size} Pokémon{', generated' * rules.generated}",
        "Pool": f"{len(species_pool(rules)):,} species and forms",
        "Moves": "any" if rules.any_set else f"learned in {source}",
        "Level": f"{rules.level}{' or lower' * rules.lower_levels}",
        "Team preview": "yes" if rules.preview else "no",
        "Tera": "yes" if rules.tera else "no",
        "Clauses": ", ".join(clauses) or "none",
        "Turn limit": f"{rules.turn_limit:,}",
    } | {label: text for label, text in bans.items() if text}
