"""How much of the records without choices was recovered: a game's part, the sum of many, and its section."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from arena import engine
from arena.lab.decisions.games import Entry, Game
from arena.lab.decisions.scores import Scores
from arena.lab.runs.document import Cell, Figure, Section, Table, counted

RECOVERY: Final = "recovery"  # the name of the part, which only a game that lacks choices has
SIGNATURE: Final = f"1/{engine.RULES_VERSION}"


class Ambiguous(Struct, frozen=True):
    """Each choice in `fits` leads to the next stored state."""

    step: int
    turn: int
    side: int
    fits: tuple[str, ...]


class Recovered(Struct, frozen=True):
    """By seat. `forced` counts the steps with one legal choice, and `found` the others that the states settle."""

    forced: tuple[int, int]
    found: tuple[int, int]
    ambiguous: list[Ambiguous]


class PlayerCoverage(Struct, frozen=True):
    """`coverage` is the share recovered of the choices that were not forced."""

    player: str
    forced: int
    recovered: int
    ambiguous: int
    coverage: float | None


class RecoverySummary(Struct, frozen=True):
    games: int
    players: list[PlayerCoverage]


def count_recovered(game: Game) -> Recovered:
    assert game.recovery is not None
    forced, found = [0, 0], [0, 0]
    for step, side in game.recovery.found:
        (found if len(engine.legal(game.steps[step - 1].state, side)) > 1 else forced)[side] += 1
    ambiguous = [
        Ambiguous(step, game.steps[step - 1].state.turn, side, fits)
        for (step, side), fits in game.recovery.ambiguous.items()
    ]
    return Recovered((forced[0], forced[1]), (found[0], found[1]), ambiguous)


def summarize_recovery(scores: Mapping[Entry, Scores]) -> RecoverySummary | None:
    """`None` if no game lacked choices."""
    games = [(entry, part) for entry, saved in scores.items() if (part := saved.part(RECOVERY, Recovered, SIGNATURE))]
    players = []
    for player in sorted({player for entry, _ in games for player in entry.players}):
        seats = [(part, side) for entry, part in games for side in (0, 1) if entry.players[side] == player]
        forced, found = sum(part.forced[side] for part, side in seats), sum(part.found[side] for part, side in seats)
        ambiguous = sum(it.side == side for part, side in seats for it in part.ambiguous)
        coverage = found / (found + ambiguous) if found + ambiguous else None
        players.append(PlayerCoverage(player, forced, found, ambiguous, coverage))
    return RecoverySummary(len(games), players) if games else None


def recovery_section(summary: RecoverySummary) -> Section:
    rows: list[list[Cell]] = [
        [it.player, it.forced, it.recovered, it.ambiguous, None if it.coverage is None else Figure(it.coverage)]
        for it in summary.players
    ]
    text = (
        f"Choices were missing from {counted(summary.games, 'game')}, and were worked out from the states. Where "
        "several fit, as when a Pokémon fainted before it moved, the choice is ambiguous and is not scored. Where the "
        "record does not say who chose, it is taken to be the agent."
    )
    columns = ["Player", "Forced", "Recovered", "Ambiguous", "Coverage"]
    return Section("Recovered choices", [text, Table("recovery", columns, rows)])
