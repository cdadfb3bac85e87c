import pytest

from arena_agents import dead_choice
from tests.analysis.positions import Position


@pytest.mark.parametrize(
    ("kind", "mine", "theirs", "steps"),
    [
        ("immune", "Mew: Tackle", "Gengar: Splash", []),
        ("immune", "Mew: Thunder Wave", "Onix: Splash", []),
        ("immune", "Mew: Will-O-Wisp", "Arcanine: Splash", []),
        ("immune", "Mew: Spore", "Tangela: Splash", []),
        ("immune", "Mew: Earthquake", "Haunter: Splash", []),
        ("immune", "Mew: Earthquake", "Weezing [Levitate]: Splash", ["earthquake/splash"]),
        ("immune", "Mew: Thunderbolt", "Rhydon [Lightning Rod]: Splash", ["thunderbolt/splash"]),
        ("immune", "Mew: High Jump Kick", "Gengar: Splash", []),
        ("statused", "Mew: Toxic, Glare", "Snorlax: Splash", ["glare/splash"]),
        ("statused", "Mew: Yawn, Glare", "Snorlax: Splash", ["glare/splash"]),
        ("sleep_clause", "Mew: Spore, Splash", "Abra: Splash; Onix: Splash", ["spore/splash", "splash/switch 2"]),
        ("substitute", "Mew: Toxic, Splash", "Abra: Substitute", ["splash/substitute"]),
        ("stage_limit", "Mew: Swords Dance", "Abra: Splash", ["swordsdance/splash"] * 3),
        ("stage_limit", "Mew: Charm", "Abra: Splash", ["charm/splash"] * 3),
        ("stage_limit", "Mew: Belly Drum, Swords Dance", "Abra: Splash", ["swordsdance/splash"] * 3),
        ("full_hp", "Mew: Recover", "Abra: Splash", []),
        ("full_hp", "Mew @ Choice Band: Rest", "Abra: Splash", []),
        ("already_up", "Mew: Stealth Rock", "Abra: Splash", ["stealthrock/splash"]),
        ("already_up", "Mew: Spikes", "Abra: Splash", ["spikes/splash"] * 3),
        ("already_up", "Mew: Reflect", "Abra: Splash", ["reflect/splash"]),
        ("already_up", "Ninetales [Drought]: Sunny Day", "Abra: Splash", []),
        ("already_applied", "Mew: Leech Seed", "Abra: Splash", ["leechseed/splash"]),
        ("no_effect", "Mew: Haze", "Abra: Splash", []),
        ("no_effect", "Mew: Sleep Talk, Surf", "Abra: Splash", []),
        ("no_effect", "Mew: Roar", "Abra: Splash", []),
        # Near misses.
        (None, "Kangaskhan [Scrappy]: Tackle", "Gengar: Splash", []),
        (None, "Pinsir [Mold Breaker]: Earthquake", "Haunter: Splash", []),
        (None, "Mew: Dragon Dance, Swords Dance", "Abra: Splash", ["swordsdance/splash"] * 3),
        (None, "Mew: Spikes", "Abra: Splash", ["spikes/splash"] * 2),
        (None, "Mew: Recover, Splash", "Abra: Tackle", ["splash/tackle"]),
        (None, "Mew: Wish", "Abra: Splash", []),
        (None, "Mew: Trick Room", "Abra: Splash", ["trickroom/splash"]),
        (None, "Mew: Roar", "Abra: Splash; Onix: Splash", []),
        (None, "Mew: Protect", "Abra: Splash", ["protect/splash"]),
        (None, "Snorlax: Sleep Talk, Tackle", "Gengar: Spore", ["tackle/spore"]),
        (None, "Mew: Counter", "Abra: Splash", []),
        (None, "Mew: Sucker Punch", "Abra: Splash", []),
        # Hidden causes.
        (None, "Mew: Earthquake", "Weezing [Levitate]: Splash", []),
        (None, "Mew: Toxic", "Snorlax [Immunity]: Splash", []),
        (None, "Mew: Poltergeist", "Abra: Splash", []),
        (None, "Mew: Trick", "Abra: Splash", []),
        (None, "Mew: Encore", "Abra: Splash", []),
    ],
)
def test_the_kind_of_the_first_move(kind, mine, theirs, steps):
    position = Position(mine, theirs, *steps)
    dead = dead_choice(position.view, position.request.legal[0])
    assert (dead and dead.kind) == kind


def test_a_switch_and_a_forced_move_are_never_dead():
    assert dead_choice(Position("Mew: Splash; Abra: Splash", "Abra: Splash").view, "switch 2") is None
    assert dead_choice(Position("Mew: Hyper Beam", "Onix: Splash", "hyperbeam/splash").view, "move recharge") is None
