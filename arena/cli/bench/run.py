"""`arena bench run`."""

import typer

app = typer.Typer()
