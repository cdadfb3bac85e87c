"""`arena rules ask`. Exit codes 0 to 2 are verdicts, so whatever else goes wrong exits with 3."""

import traceback
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer
from typer.core import TyperCommand

from arena.cli.console import fail, read_text
from arena.cli.printable import printable_lines

if TYPE_CHECKING:
    from arena.referee import Question

NO_VERDICT: Final = 3


class AskCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except Exception as error:  # Typer exports no base class of its usage errors, which exit with 2.
            if getattr(error, "exit_code", 0):
                error.exit_code = NO_VERDICT  # type: ignore[attr-defined]
            raise


def _option(name: str, metavar: str | None, text: str, panel: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel=panel, show_default=False)


_Text = str | None
_ASK, _CLAIM, _WHERE = "The question (give one)", "More of the question", "The position"


def ask(
    file: Annotated[_Text, typer.Argument(metavar="[FILE]", help="A whole question in JSON, or - for stdin.")] = None,
    choice: Annotated[
        _Text, _option("--choice", "CHOICE", 'May it choose this? Like Surf or "switch 2".', _ASK)
    ] = None,
    order: Annotated[_Text, _option("--order", "CHOICE", "Does this go before --foe-choice?", _ASK)] = None,
    damage: Annotated[_Text, _option("--damage", "MOVE", "How much does it take?", _ASK)] = None,
    effect: Annotated[_Text, _option("--effect", "MOVE", "Would it do anything?", _ASK)] = None,
    hit: Annotated[_Text, _option("--hit", "MOVE", "Will it hit?", _ASK)] = None,
    team: Annotated[_Text, _option("--team", "FILE", "Is this paste legal?", _ASK)] = None,
    foe_choice: Annotated[_Text, _option("--foe-choice", "CHOICE", "With --order.", _CLAIM)] = None,
    knocks_out: Annotated[bool, _option("--knocks-out", None, "With --damage: does it knock out?", _CLAIM)] = False,
    at_least: Annotated[float | None, _option("--at-least", "PERCENT", "With --damage.", _CLAIM)] = None,
    at_most: Annotated[float | None, _option("--at-most", "PERCENT", "With --damage.", _CLAIM)] = None,
    partial: Annotated[bool, _option("--partial", None, "With --team: judge only what it states.", _CLAIM)] = False,
    house_rule: Annotated[_Text, _option("--house-rule", "TEXT", "An agreement that it turns on.", _CLAIM)] = None,
    p1: Annotated[_Text, _option("--p1", "POKEMON", 'Like "Gengar @ Life Orb, Timid, 252 spa, 50%".', _WHERE)] = None,
    p2: Annotated[_Text, _option("--p2", "POKEMON", "Its foe. What you leave out is unknown.", _WHERE)] = None,
    field: Annotated[_Text, _option("--field", "LIST", 'Like "rain, trick room".', _WHERE)] = None,
    position: Annotated[_Text, _option("--position", "FILE", "Or a view, request or script in JSON.", _WHERE)] = None,
    side: Annotated[_Text, _option("--side", "SEAT", "Whom it is asked for: p1 or p2.", _WHERE)] = None,
    format_id: Annotated[_Text, _option("--format", "FORMAT", "For --p1 or --team. Default: kanto.", _WHERE)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the ruling as JSON.")] = False,
) -> None:
    """Ask the referee. Exits with 0 for legal, 1 for illegal, 2 for cannot-adjudicate, and 3 for no verdict.

    arena rules ask --effect Earthquake --p1 Rhydon --p2 "Weezing @ Leftovers"
    """
    import msgspec

    from arena.referee import QuestionError, rule_on
    from arena.referee.rulings import VERDICTS

    asked = {"": file, "choice": choice, "order": order, "damage": damage, "effect": effect, "hit": hit, "team": team}
    claim = {"foe_choice": foe_choice, "knocks_out": knocks_out or None, "at_least": at_least, "at_most": at_most}
    claim |= {"partial": partial or None, "house_rule": house_rule, "side": side}
    if format_id and format_id.lower().endswith(".toml"):
        format_id = _open_format(format_id)
    described = {
        "p1": p1,
        "p2": p2,
        "field": [*filter(str.strip, field.split(","))] if field else None,
        "format": format_id,
    }
    try:
        ruling = rule_on(_question(_given(asked), _given(claim), _given(described), position))
    except QuestionError as error:
        fail(printable_lines(str(error)), NO_VERDICT)
    except typer.Exit:
        raise
    except Exception:  # Python would exit with 1, which a script would read as "illegal".
        fail(traceback.format_exc(), NO_VERDICT)
    typer.echo(msgspec.json.encode(ruling) if as_json else printable_lines(str(ruling)).encode())
    raise typer.Exit(VERDICTS.index(ruling.verdict))


def _open_format(path: str) -> str:
    from arena.engine.formats import FormatError
    from arena.lab.formats import open_format

    try:
        return open_format(path).id
    except FormatError as error:
        fail(printable_lines(str(error)), NO_VERDICT)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _question(asked: dict[str, str], claim: dict[str, Any], described: dict[str, Any], file: str | None) -> "Question":
    from arena.referee.questions import QuestionError, compose, parse_position, parse_question

    if len(asked) != 1:
        raise QuestionError("Give one of FILE, --choice, --order, --damage, --effect, --hit and --team. See --help.")
    ((kind, subject),) = asked.items()
    if not kind:
        if claim or described or file:
            raise QuestionError("FILE holds the whole question, so give no other option but --json.")
        return parse_question(_read(subject))
    if kind == "team":
        return compose(kind, _read(subject), position=file, **claim, **described)
    if file is not None and not described:
        return compose(kind, subject, position=parse_position(_read(file)), **claim)
    if file is not None or not {"p1", "p2"} <= set(described):
        raise QuestionError("Give the position either as --p1 and --p2, or as --position FILE.")
    return compose(kind, subject, position={"kind": "described", **described}, **claim)


def _read(file: str) -> str:
    from arena.referee.questions import MAX_QUESTION_BYTES

    return read_text(file, MAX_QUESTION_BYTES, NO_VERDICT)
