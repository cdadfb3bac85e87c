"""Seeded random battles. Run as a script, it prints a digest of every byte that they produce."""

import hashlib
import sys
from random import Random

import msgspec

from arena import engine
from arena.dealing import random_team
from random_play import pick


def random_game(seed, format_id="kanto", favoured=()):
    """Yields the state and the events of each step."""
    rng = Random(seed)
    teams = [random_team(format_id, rng, favoured) for _ in range(2)]
    state, events = engine.start(format_id, *teams, rng.getrandbits(64))
    yield state, events
    while state.winner is None:
        state, events = engine.resolve(state, *(pick(engine.legal(state, side), rng.random) for side in (0, 1)))
        yield state, events


def digest(games):
    summary = hashlib.sha256()
    for seed in range(games):
        for state, events in random_game(seed, ("kanto", "gen9customgame")[seed % 2]):
            summary.update(engine.encode(state) + engine.encode_events(events))
            for viewer in (0, 1, engine.SPECTATOR):
                summary.update(msgspec.json.encode([engine.view(state, viewer), engine.view_events(events, viewer)]))
    return summary.hexdigest()


if __name__ == "__main__":
    print("compiled" if engine.COMPILED else "interpreted", digest(int(sys.argv[1])))
