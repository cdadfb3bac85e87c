"""The `arena-agent` command. It imports heavy things late, to keep `--help` quick."""

import os
import traceback
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import fail
from arena.cli.printable import printable
from arena.cli.team import read_paste

if TYPE_CHECKING:
    from arena_protocol import Agent
    from arena_protocol.frames import ServerFrame

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


class CodecName(StrEnum):
    JSON = "json"
    MSGPACK = "msgpack"


@app.command(no_args_is_help=True)
def play_seat(
    url: Annotated[str, typer.Argument(metavar="URL", help="A seat's ws:// URL, in quotes.")],
    agent: Annotated[
        str, typer.Option(metavar="SPEC", help="heuristic, random, or your own as module:Class or file.py:Class.")
    ] = "heuristic",
    name: Annotated[str | None, typer.Option(help="The name to play under.", show_default="the agent's own")] = None,
    team: Annotated[
        str | None, typer.Option(metavar="FILE_OR_NAME", help="Bring a team: a Showdown paste, or a library team.")
    ] = None,
    codec: Annotated[CodecName, typer.Option(case_sensitive=False, help="How frames are encoded.")] = CodecName.JSON,
    seed: Annotated[int | None, typer.Option(help="Seed the agent's own random choices.")] = None,
) -> None:
    """Seat an agent in a battle and play it to the end. Exits with 0 if the battle got a result, win or lose."""
    import asyncio

    from arena_agents.client import AgentError, PlayError, play

    player, paste = _load(agent, seed), None if team is None else _read_team(team)
    try:
        end = asyncio.run(play(url, player, name, paste, codec.value, on_frame=_announce))
    except PlayError as error:
        if isinstance(error, AgentError) and error.__cause__ is not None:
            traceback.print_exception(error.__cause__)
        fail("\n".join(map(printable, str(error).splitlines())))
    if end.winner is None:
        fail(printable(f"The battle ended on turn {end.turn} without a result: {end.reason}."))
    result = "A draw" if end.winner == "draw" else f"{getattr(end.names, end.winner)} ({end.winner}) won"
    typer.echo(printable(f"{result} on turn {end.turn}."))


def _load(spec: str, seed: int | None) -> "Agent":
    from arena.roster import UnknownAgentError, load_agent

    try:
        return load_agent(spec, seed)
    except UnknownAgentError as error:
        fail(str(error))
    except Exception as error:
        traceback.print_exception(error)  # The fault is in the author's code, so they need to see where.
        fail(f"{spec} raised {error!r} while loading.")


def _read_team(file_or_name: str) -> str:
    path = Path(file_or_name)
    is_name = not os.path.isfile(path) and not path.suffix and len(path.parts) == 1
    return file_or_name if is_name else read_paste(file_or_name)


def _announce(frame: "ServerFrame") -> None:
    from arena_protocol.frames import Joined

    if isinstance(frame, Joined):
        typer.echo(printable(f"Joined battle {frame.battle} as {getattr(frame.names, frame.seat)} ({frame.seat})."))


def main() -> None:
    app()
