"""Seeded games as stored records, for the checks of `arena decisions`."""

from collections.abc import Iterable, Iterator, Sequence

from arena import engine
from arena.lab.game import run_game
from arena.lab.pairs import TEAM_SOURCES, Series
from arena.lab.table import Choices, Deal
from arena.replay.record import Record, Step
from arena.roster import load_agent
from arena_protocol.frames import Names


def record_of(id: str, deal: Deal, names: Names, played: Sequence[Choices]) -> Record:
    state, events = engine.start(deal.format, deal.teams[0], deal.teams[1], deal.seed)
    steps = [Step((None, None), (None, None), engine.encode_events(events), engine.encode_position(state))]
    for step in played:
        first, second = (None if text is None else engine.parse_choice(text) for text in step.choices)
        state, events = engine.resolve(state, first, second)
        steps.append(Step(step.choices, step.choosers, engine.encode_events(events), engine.encode_position(state)))
    winner, reason = (state.winner, "rules") if state.winner else ("p1", "resigned")
    return Record(id, deal.format, engine.RULES_VERSION, names, engine.encode_setup(state), steps, winner, reason)


def played_games(numbers: Iterable[int], seed: int = 0, format_id: str = "kanto") -> Iterator[Record]:
    """`heuristic` against `random`. Library and random teams take turns, and so do the seatings."""
    for number in numbers:
        deal, seeds = Series(TEAM_SOURCES["random" if number % 2 else "library"], seed, format_id).deal(number)
        names = ("random", "heuristic") if number % 4 > 1 else ("heuristic", "random")
        played = run_game(deal, [load_agent(*it) for it in zip(names, seeds, strict=True)], names)
        yield record_of(f"game-{number}", deal, played.names, played.steps)
