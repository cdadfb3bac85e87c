"""The `arena-agent` command. It imports heavy things late, to keep `--help` quick."""

import os
import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arena.cli.console import fail, run_async
from arena.cli.formats import read_format
from arena.cli.remote import PatienceOption, SecretFileOption, read_secret, reporting_failure
from arena.cli.team import read_paste
from arena.remote import OUTAGE_SECONDS

if TYPE_CHECKING:
    from arena_agents.client import OnAccount
    from arena_protocol import Agent
    from arena_protocol.accounts import Account

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
check_app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_SPECS = "heuristic, search, llm:MODEL, cmd:PROGRAM, or your own as module:Class or file.py:Class."


class CodecName(StrEnum):
    JSON = "json"
    MSGPACK = "msgpack"


@app.command(no_args_is_help=True, epilog="To test an agent with no server: arena-agent check SPEC")
def play_games(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="A seat's ws:// URL, in quotes; with --ladder, the server's address.")
    ],
    agent: Annotated[str, typer.Option(metavar="SPEC", help=_SPECS)] = "heuristic",
    name: Annotated[
        str | None, typer.Option(help="The name to play under.", show_default="the secret's handle, or the agent's own")
    ] = None,
    secret_file: SecretFileOption = None,
    team: Annotated[
        str | None, typer.Option(metavar="FILE_OR_NAME", help="Bring a team: a Showdown paste, or a library team.")
    ] = None,
    ladder: Annotated[bool, typer.Option("--ladder", help="Play whoever the server's ladder finds.")] = False,
    games: Annotated[int | None, typer.Option(metavar="N", min=1, help="Ladder games.", show_default="1")] = None,
    concurrency: Annotated[
        int | None, typer.Option(metavar="K", min=1, max=5000, help="Ladder games at once.", show_default="1")
    ] = None,
    format_id: Annotated[
        str | None, typer.Option("--format", metavar="FORMAT", help="The ladder's format.", show_default="kanto")
    ] = None,
    codec: Annotated[CodecName, typer.Option(case_sensitive=False, help="How frames are encoded.")] = CodecName.JSON,
    seed: Annotated[int | None, typer.Option(help="Seed the agent's own random choices.")] = None,
    patience: PatienceOption = OUTAGE_SECONDS,
    decisions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Append each battle's profile and decisions as a JSON line."),
    ] = None,
) -> None:
    """Seat an agent in a battle, or on the ladder. Exits with 0 if every game got a result, win or lose."""

    from arena.remote.line import Patience
    from arena_agents.client import play
    from arena_agents.commentary import LadderCommentary, SeatCommentary, telling_cause
    from arena_agents.ladder import play_ladder

    if not ladder and (games, concurrency, format_id) != (None, None, None):
        fail("--games, --concurrency and --format are for the ladder. Add --ladder.")
    commentary = LadderCommentary() if ladder else SeatCommentary()
    options: dict[str, Any] = {
        "name": name,
        "team": None if team is None else _read_team(team),
        "codec": codec.value,
        "secret": read_secret(secret_file),
        "patience": Patience(patience),
        "on_frame": commentary.on_frame,
        "on_lost": commentary.on_lost,
        "on_account": None if decisions is None else _appending_to(decisions),
    }
    with reporting_failure(), telling_cause():
        if isinstance(commentary, SeatCommentary):
            commentary.on_end(run_async(play(url, _load(agent, seed), **options)))
            return
        options |= {"format": format_id or "kanto", "seed": seed, "on_game": commentary.on_game}
        try:
            run_async(play_ladder(url, partial(_load, agent), games or 1, concurrency or 1, **options))
        finally:
            commentary.sum_up()
        raise typer.Exit(0 if commentary.all_have_results else 1)


@check_app.command(no_args_is_help=True)
def check_agent(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help=_SPECS)],
    games: Annotated[int, typer.Option(metavar="N", min=0, help="Whole games, after the drills.")] = 2,
    seconds: Annotated[float, typer.Option(metavar="S", min=0.001, help="The time allowed for each choice.")] = 10,
    seed: Annotated[int, typer.Option(help="Seed the games and the agent.")] = 0,
    format_name: Annotated[
        str, typer.Option("--format", metavar="FORMAT", help="The format to play: an id, or a TOML file.")
    ] = "kanto",
) -> None:
    """Test whether an agent answers legally and in time, and repeats under a seed. Each game is played twice.

    Exits with 0 if it does all three, 3 if it only fails to repeat, and otherwise 1.
    """

    from arena_agents.check import check
    from arena_agents.commentary import note_trial, tell_findings, telling_cause

    rules = read_format(format_name)
    with reporting_failure(), telling_cause():
        findings = run_async(check(partial(_load, spec), games, seconds, seed, note_trial, rules.id))
    tell_findings(findings, seconds)
    raise typer.Exit(1 if findings.problems else 3 if findings.differences else 0)


def _load(spec: str, seed: int | None) -> "Agent":
    from arena.roster import UnknownAgentError, load_agent
    from arena_agents.mind import AgentError, agent_error

    try:
        return load_agent(spec, seed)
    except UnknownAgentError as error:
        raise AgentError(str(error)) from None
    except Exception as error:
        raise agent_error(spec, error, "while loading") from error


def _appending_to(path: Path) -> "OnAccount":
    """It tries the file at once, before any battle is paid for."""
    import msgspec

    def append(line: bytes) -> None:
        with path.open("ab") as file:
            file.write(line)

    def on_account(account: "Account") -> None:
        line = msgspec.json.encode(account) + b"\n"
        try:
            append(line)
        except OSError as error:
            typer.echo(f"Cannot write to {path}: {error.strerror}. The line is:\n{line.decode()}", err=True, nl=False)

    try:
        append(b"")
    except OSError as error:
        fail(f"Cannot write to {path}: {error.strerror}.")
    return on_account


def _read_team(file_or_name: str) -> str:
    path = Path(file_or_name)
    is_name = not os.path.isfile(path) and not path.suffix and len(path.parts) == 1
    return file_or_name if is_name else read_paste(file_or_name)


def main() -> None:
    # Not a subcommand, which would need one for playing too.
    if sys.argv[1:2] == ["check"]:
        check_app(sys.argv[2:], prog_name="arena-agent check")
    else:
        app()
