"""The `arena` command. Each command's module imports heavy things inside the command, to keep `--help` quick."""

import typer

app = typer.Typer(
    help="Run, watch, replay and verify Pokémon battles between agents.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    app()
