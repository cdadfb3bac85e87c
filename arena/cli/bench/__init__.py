"""`arena bench`: run a benchmark, and read what it left."""

import typer

from arena.cli.bench import compare, exclude, ledger, report, run, seat, verify

app = typer.Typer(no_args_is_help=True, help="Run a benchmark, report on it, and verify it.")
for commands in (
    run,
    report,
    compare,
    verify,
    ledger,
    exclude,
    seat,
):
    app.add_typer(commands.app)
