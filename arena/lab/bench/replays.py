"""A game file played again: as a `Record` to show or export, or only to see that it is what the rules give."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from msgspec import DecodeError

from arena import engine
from arena.lab.bench.deals import deal_of
from arena.lab.bench.results import Game, state_digest
from arena.lab.runs.folder import RunError, read_file
from arena.lab.table import Choices
from arena.replay.files import MAX_BYTES, ReplayFileError
from arena.replay.record import Record, Step
from arena.replay.verify import LOSSES, Verdict, other_rules
from arena_protocol import Event
from arena_protocol.frames import Names

_LEADS: Final = Choices((None, None), (None, None))
_MAX_GAME_BYTES: Final = 16 * MAX_BYTES  # It holds all that a model wrote.
_WITHHELD: Final = "This game's seed is withheld until the other games with it have ended."


def is_game_file(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def read_game(path: Path) -> Game:
    """Raises `ReplayFileError`."""
    if path.is_file() and path.stat().st_size > _MAX_GAME_BYTES:
        raise ReplayFileError(f"This game file is over the limit of {_MAX_GAME_BYTES // 2**20} MiB.")
    try:
        return read_file(path, Game)
    except RunError as error:
        raise ReplayFileError(str(error).replace(str(path), "this file")) from None


def record_of(game: Game) -> Record:
    """Its id is the game's name. Raises `ReplayFileError` if it is withheld, of other rules, or not what they give."""
    if (rules := game.stamp.rules_version) != engine.RULES_VERSION:
        raise ReplayFileError(f"This game cannot be played again: it was {other_rules(rules).detail}.")
    steps = []
    for step, state, events in _play_again(game):
        steps.append(Step(step.choices, step.choosers, engine.encode_events(events), engine.encode_position(state)))
    names, setup = Names(*game.at.entrants), engine.encode_setup(state)
    return Record(game.at.name, game.format, rules, names, setup, steps, game.winner, game.reason)


def verify_game(game: Game) -> Verdict:
    """Whether its seed, team and choices give its result and its counts. It says nothing of its place in a run."""
    if game.stamp.rules_version != engine.RULES_VERSION:
        return other_rules(game.stamp.rules_version)
    try:
        deque(_play_again(game), maxlen=0)
    except ReplayFileError as error:
        return Verdict("failed", str(error))
    return Verdict("verified")


def _play_again(game: Game) -> Iterator[tuple[Choices, engine.State, list[Event]]]:
    if game.withheld:
        raise ReplayFileError(_WITHHELD)
    try:
        steps, deal = game.choices(), deal_of(game.format, game.rules, game.team, game.seed)
        state, events = engine.start(game.format, *deal.teams, game.seed)
    except (DecodeError, ValueError, OverflowError, RecursionError):
        raise ReplayFileError("This game's format, team, seed or steps cannot be read.") from None
    yield _LEADS, state, events
    for number, step in enumerate(steps, 1):
        try:
            first, second = (None if text is None else engine.parse_choice(text) for text in step.choices)
            state, events = engine.resolve(state, first, second)
        except engine.IllegalChoiceError:
            raise ReplayFileError(f"The choices of step {number} are not legal there.") from None
        if (first is None, second is None) != (step.choosers[0] is None, step.choosers[1] is None):
            raise ReplayFileError(f"The record of who chose in step {number} does not fit the choices.")
        yield step, state, events
    _check_result(game, state)
    _check_counts(game, steps)


def _check_result(game: Game, last: engine.State) -> None:
    if (game.final, game.turn) != (state_digest(last), last.turn):
        raise ReplayFileError("The choices do not lead to the recorded final state and turn.")
    if last.winner is not None:
        fits = (game.winner, game.reason) == (last.winner, "rules")
    else:  # Only a server ends a game in other ways, and only two resignations at once are a draw.
        fits = game.reason == "resigned" or (bool(game.battle) and game.reason in LOSSES and game.winner != "draw")
    if not fits:
        recorded = f"{game.winner} ({game.reason[:40]})"
        raise ReplayFileError(f"The recorded result is {recorded}, but the choices give {last.winner or 'none'}.")


def _check_counts(game: Game, steps: list[Choices]) -> None:
    for number, side in enumerate(game.sides):
        choosers = [step.choosers[number] for step in steps]
        counted = len(choosers) - choosers.count(None), choosers.count("fallback"), choosers.count("clock")
        if (side.choices, side.fallbacks, side.by_clock) != counted:
            raise ReplayFileError("The counts of choices, by the clock or a fallback, do not fit the steps.")
