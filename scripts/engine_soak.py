"""Plays random battles on random teams, and checks the engine's invariants at every step."""

import argparse
from random import Random

from arena.dealing import random_team
from arena.engine import EVERYTHING, SPECTATOR, State, decode, encode, legal, marks, resolve, start, view
from arena.engine.census import census
from random_play import pick

BATTLES_PER_DRAW = 5


def check(state: State) -> State:
    """Returns the state as it comes back from its bytes."""
    seen = view(state, EVERYTHING)
    for side in (seen.p1, seen.p2):
        for mon in side.team:
            assert 0 <= mon.hp <= mon.max_hp, "HP out of range"
            assert all(move.pp is not None and 0 <= move.pp <= move.max_pp for move in mon.moves), "PP out of range"
            assert all(-6 <= stage <= 6 for stage in mon.boosts.values()), "a stage out of range"
    choices = [legal(state, side) for side in (0, 1)]
    assert any(choices) == (state.winner is None), "a battle that goes on needs a choice, and only such a one"
    for side, options in zip((seen.p1, seen.p2), choices, strict=True):
        assert not (side.active.fainted and any(option.move for option in options)), "a fainted Pokémon may move"
        fainted = {side.team[it.slot].fainted for it in options if it.move is None}
        assert fainted <= {state.active(side is seen.p2).marked(marks.REVIVING)}, "a switch to the fainted"
    restored = decode(encode(state))
    assert encode(restored) == encode(state), "the bytes do not survive decoding"
    assert view(restored, EVERYTHING) == seen and [legal(restored, side) for side in (0, 1)] == choices
    assert view(restored, SPECTATOR) == view(state, SPECTATOR)
    return restored


def soak(format_id: str, seed: str, battles: int) -> int:
    """Returns the steps played. Each is played twice, from the state and from its bytes, and must agree."""
    ids, steps = [entry.id for entry in census(format_id)], 0
    for number in range(battles):
        if number % BATTLES_PER_DRAW == 0:
            rng = Random(f"{seed}-{number}")
            theme = rng.sample(ids, rng.choice([0, 10, 40]))
            teams = random_team(format_id, rng, theme), random_team(format_id, rng, theme)
        try:
            state, _ = start(format_id, *teams, rng.getrandbits(64))
            while (restored := check(state)).winner is None:
                choices = [pick(legal(state, side), rng.random) for side in (0, 1)]
                before = encode(state)
                (after, events), (again, events_again) = resolve(state, *choices), resolve(restored, *choices)
                assert encode(state) == before, "resolve changed its input"
                assert (encode(after), events) == (encode(again), events_again), "the bytes leave something out"
                state, steps = after, steps + 1
        except Exception as error:
            error.add_note(f"in battle {number} of seed {seed!r}")
            raise
    return steps


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", default="kanto")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--battles", type=int, default=100_000)
    options = parser.parse_args()
    steps = soak(options.format, options.seed, options.battles)
    print(f"{options.battles} battles and {steps} steps broke no invariant")
