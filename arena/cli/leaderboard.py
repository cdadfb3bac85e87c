"""`arena leaderboard` and `arena battles`: what a server has on record."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.marks import marked
from arena.cli.printable import printable
from arena.cli.remote import DEFAULT_SERVER, JsonOption, ServerOption, reporting_failure

if TYPE_CHECKING:
    from msgspec import Struct

    from arena_protocol.api import BattleSummary, Standing

app = typer.Typer()


class State(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    ENDED = "ended"


@app.command()
def leaderboard(
    server: ServerOption = DEFAULT_SERVER,
    format_id: Annotated[str, typer.Option("--format", metavar="FORMAT", help="Whose ratings to show.")] = "kanto",
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="The most rows of each kind.")] = 50,
    offset: Annotated[int, typer.Option(metavar="N", min=0, help="Skip this many rows of each kind.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Show a server's ratings, with verified handles apart from declared names."""
    from arena.remote.calls import call
    from arena_protocol.api import Leaderboard

    with reporting_failure():
        query: dict[str, str | int] = {"format": format_id, "limit": limit, "offset": offset}
        board = call(server, "GET", "/api/leaderboard", Leaderboard, query=query)
    if as_json:
        _print_json(board)
        return
    heading = ["#", "Rating", "Games", "Won", "Lost", "Drawn", "Win rate", "95% interval", "Name"]
    tables = [
        _table([heading, *(_standing(rank, row, verified) for rank, row in enumerate(rows, offset + 1))], ">")
        for verified, rows in ((True, board.verified), (False, board.unverified))
        if rows
    ]
    typer.echo("\n\n".join(tables) or printable(f"No {'more ' if offset else ''}ratings in {board.format}."))


@app.command()
def battles(
    server: ServerOption = DEFAULT_SERVER,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only those with this player.")] = None,
    verified: Annotated[
        bool | None, typer.Option("--verified/--unverified", help="With --player: only the handle, or only others.")
    ] = None,
    format_id: Annotated[str | None, typer.Option("--format", metavar="FORMAT", help="Only this format.")] = None,
    state: Annotated[State | None, typer.Option(case_sensitive=False, help="Only those in this state.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="The most battles to list.")] = 20,
    before: Annotated[str | None, typer.Option(metavar="ID", help="Begin after this one, for the next page.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List a server's battles, newest first."""
    from arena.remote.calls import call
    from arena_protocol.api import BattleList

    filters = {"player": player, "verified": verified, "format": format_id, "state": state}
    with reporting_failure():
        page = call(server, "GET", "/api/battles", BattleList, query={**filters, "limit": limit, "before": before})
    if as_json:
        _print_json(page)
        return
    rows = [row for battle in page.battles for row in _battle(battle)]
    heading = ["Battle", "Created", "Format", "Turn", "State", "Seat", "Name"]
    typer.echo(_table([heading, *rows], "<") if rows else "No battles.")
    if page.next is not None:
        typer.echo(printable(f"For older ones, add --before {page.next}"), err=True)


def _standing(rank: int, row: "Standing", verified: bool) -> list[str]:
    low, high = row.interval
    counts = map(str, (rank, round(row.rating), row.games, row.wins, row.losses, row.draws))
    return [*counts, f"{row.win_rate:.0%}", f"{low:.0%} to {high:.0%}", marked(row.name, verified)]


def _battle(battle: "BattleSummary") -> list[list[str]]:
    """A row for each seat."""
    created = f"{datetime.fromtimestamp(battle.created_at):%Y-%m-%d %H:%M}"
    result = {None: "no result", "draw": "drawn", "p1": "p1 won", "p2": "p2 won"}[battle.winner]
    state = f"{result} ({battle.reason})" if battle.state == "ended" else battle.state
    return [
        [battle.id, created, battle.format, str(battle.turn), state, "p1", marked(battle.names.p1, battle.verified.p1)],
        ["", "", "", "", "rated" if battle.rated else "", "p2", marked(battle.names.p2, battle.verified.p2)],
    ]


def _table(rows: list[list[str]], alignment: str) -> str:
    """The last column, which holds names, is not padded."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widths[-1] = 0
    lines = ("  ".join(f"{cell:{alignment}{width}}" for cell, width in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(map(printable, lines))


def _print_json(answer: "Struct") -> None:
    """In ASCII, so that no name is a command to the terminal."""
    import json

    from msgspec import to_builtins

    typer.echo(json.dumps(to_builtins(answer), indent=2))
