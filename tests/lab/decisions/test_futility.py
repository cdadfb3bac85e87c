import pytest

from arena.engine import parse_choice
from arena.lab.decisions.futility import Gain, gains
from tests.analysis.positions import Position


@pytest.mark.parametrize(
    ("mine", "theirs", "steps", "expected"),
    [
        ("Mew: Pound", "Onix: Splash, Protect", [], {("move splash", False)}),
        ("Mew: Pound", "Gastly: Splash; Onix: Splash", [], {("switch 2", True)}),
        ("Snorlax: Pound", "Gastly: U-turn; Onix: Splash", [], {("switch 2", True), ("move uturn", True)}),
        ("Slowbro: Recover", "Jolteon: Splash, Pound", [], {("move pound", False)}),
        ("Jolteon: Recover", "Slowbro: Splash, Pound", [], set()),
        ("Mew @ Leppa Berry: Harden", "Onix: Splash", [], {("move splash", False)}),
        ("Mew: Growl", "Onix: Splash", [], {("move splash", False)}),
        ("Mew: Glare", "Onix: Splash", [], {("move splash", False)}),
        ("Mew: Leech Seed", "Onix: Splash", [], {("move splash", False)}),
        ("Mew: Rain Dance", "Onix: Splash", [], {("move splash", False)}),
        ("Mew: Teleport; Abra: Splash", "Onix: Splash", [], {("move splash", False)}),
        ("Onix: Stealth Rock", "Starmie: Splash, Rapid Spin", ["stealthrock/splash"], {("move rapidspin", False)}),
        # What it costs the user or gives the foe is no gain, and nor is what the foe makes of the choice.
        ("Mew: High Jump Kick", "Gastly: Splash", [], set()),
        ("Mew: Ember", "Ninetales [Flash Fire]: Splash", [], set()),
        ("Mew: Thunderbolt", "Seaking [Lightning Rod]: Splash", [], set()),
        ("Snorlax: Pound", "Gengar: Splash, Encore, Disable", ["pound/splash"], set()),
        ("Jolteon: Pound", "Gastly: Encore, Disable, Copycat", [], set()),
    ],
)
def test_the_replies_against_which_the_first_move_gains(mine, theirs, steps, expected):
    position = Position(mine, theirs, *steps)
    assert set(gains(position.state, 0, parse_choice(position.request.legal[0]))) == {Gain(*it) for it in expected}
