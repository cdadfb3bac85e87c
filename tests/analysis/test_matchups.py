import pytest

from arena_agents import moves_first, type_matchup
from tests.analysis.positions import Position


@pytest.mark.parametrize(
    ("attack", "defender", "multiplier"),
    [
        ("Water", ("Rock", "Ground"), 4),
        ("fire", "WATER", 0.5),
        ("Grass", ["Fire", "Flying"], 0.25),
        ("Ice", ("Water", "Flying"), 1),
        ("Electric", ("Water", "Ground"), 0),
    ],
)
def test_type_matchup(attack, defender, multiplier):
    assert type_matchup(attack, defender) == multiplier


def test_an_unknown_type_is_refused():
    with pytest.raises(ValueError, match="'Sound' is not a type"):
        type_matchup("Water", ["Sound"])


@pytest.mark.parametrize(
    ("mine", "theirs", "steps", "choice", "first"),
    [
        ("Jolteon: Splash", "Snorlax: Splash", [], None, True),
        ("Snorlax: Splash", "Jolteon: Splash", [], None, False),
        ("Mew: Splash", "Mew: Splash", [], None, None),
        ("Mew @ Choice Scarf: Splash", "Mew: Splash", [], None, True),
        ("Snorlax: Trick Room", "Jolteon: Splash", ["trickroom/splash"], None, True),
        ("Snorlax: Quick Attack", "Jolteon: Splash", [], "move quickattack", True),
        ("Jolteon: Roar", "Snorlax: Splash", [], "move roar", False),
        ("Snorlax: Splash; Abra: Splash", "Jolteon: Splash", [], "switch 2", True),
        ("Snorlax @ Quick Claw: Splash", "Jolteon: Splash", [], None, None),
    ],
)
def test_moves_first(mine, theirs, steps, choice, first):
    assert moves_first(Position(mine, theirs, *steps).view, choice) is first
