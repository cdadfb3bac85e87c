"""Short scripted battles, as records."""

from arena.lab.decisions.games import Game
from arena.lab.table import Choices, Deal
from arena_protocol.frames import Names
from played_games import record_of
from tests.analysis.positions import as_guessed


def staged(mine, theirs, *steps, chooser="agent"):
    """`steps` are such as "surf/switch 2", with "-" for no choice. `chooser` is who made p1's."""
    played = []
    for step in steps:
        first, second = (None if it == "-" else it if " " in it else f"move {it}" for it in step.split("/"))
        played.append(Choices((first, second), (first and chooser, second and "agent")))
    return Game(
        record_of("staged", Deal("kanto", (as_guessed(mine), as_guessed(theirs)), 1), Names("Ann", "Bob"), played)
    )
