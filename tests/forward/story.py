"""A short battle, followed by p1's belief."""

from random import Random

from arena.engine import legal, parse_choice, resolve, start, view, view_events
from arena.forward.belief import Belief
from arena_protocol import Request
from arena_protocol.frames import Names
from tests.engine.duel import team


def requests(mine, theirs, *steps, seed=1, format_id="kanto"):
    """p1's, with the true state of each. A step is like "surf/switch 2", with "-" for no choice."""
    teams = [team(it) if isinstance(it, str) else it for it in (mine, theirs)]
    state, events = start(format_id, *teams, seed)
    for number, step in enumerate([*steps, None], 1):
        if choices := [choice.text for choice in legal(state, 0)]:
            yield state, Request(number, state.turn, choices, view(state, 0), view_events(events, 0), Names("a", "b"))
            events = []
        if step is not None:
            state, more = resolve(state, *map(_choice, step.split("/")))
            events = events + more


def samples(mine, theirs, *steps, count=60, format_id="kanto"):
    belief = Belief(Random(1))
    for _, request in requests(mine, theirs, *steps, format_id=format_id):
        belief.observe(request)
    return [belief.sample() for _ in range(count)]


def _choice(text):
    return None if text == "-" else parse_choice(text if text.startswith("switch ") else f"move {text}")
