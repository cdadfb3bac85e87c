"""Positions for the tests of analysis and of the bots."""

from itertools import islice

from msgspec.structs import replace

from arena.engine import Team, legal, parse_choice, resolve, start, view, view_events
from arena_protocol import Request
from arena_protocol.frames import Names
from tests.engine.duel import team
from tests.engine.games import random_game


def as_guessed(text, tera_type=""):
    """The team, with the stats of the neutral guess."""
    return Team(tuple(replace(sheet, evs=(84,) * 6, tera_type=tera_type) for sheet in team(text).sets))


class Position:
    """A battle under even luck, as p1 sees it after `steps` such as "surf/switch 2", with "-" for no choice."""

    def __init__(self, mine, theirs, *steps, format_id="kanto", tera_type=""):
        teams = as_guessed(mine, tera_type), as_guessed(theirs, tera_type)
        self.state, self.events = start(format_id, *teams, 1, luck=0.5)
        for step in steps:
            self.state, self.events = resolve(self.state, *map(_choice, step.split("/")))
        self.request = request_for(self.state, self.events, 0)
        self.view = self.request.view


def _choice(text):
    return None if text == "-" else parse_choice(text if text.startswith("switch ") else f"move {text}")


def request_for(state, events, side):
    choices = [str(choice) for choice in legal(state, side)]
    return Request(1, state.turn, choices, view(state, side), view_events(events, side), Names("a", "b"))


def random_positions(seeds):
    """(state, events, side) for each choice to be made in random games between random teams."""
    for seed in seeds:
        for state, events in islice(random_game(seed), 100):
            yield from ((state, events, side) for side in (0, 1) if legal(state, side))
