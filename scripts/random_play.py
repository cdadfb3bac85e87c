"""The random player of the engine's checks and timings. It mostly attacks, so that battles end."""

from collections.abc import Callable

from arena.engine import Choice

SWITCH_RATE = 0.12


def pick(choices: list[Choice], random: Callable[[], float]) -> Choice | None:
    """A switch at `SWITCH_RATE` and otherwise a move, where there is one of that kind."""
    if not choices:
        return None
    count = len(choices)
    moves = 8 if count > 8 and choices[7].tera else 4 if count > 4 and choices[4].move is None else count
    while moves and choices[moves - 1].move is None:
        moves -= 1
    if moves == count or (moves and random() >= SWITCH_RATE):
        return choices[int(random() * moves)]
    return choices[moves + int(random() * (count - moves))]
