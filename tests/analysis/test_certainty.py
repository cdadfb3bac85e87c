import pytest

from arena_agents import dead_choice
from tests.analysis.positions import Position

# A foe that shows its item and all four of its moves, none of which has priority.
OPEN_BOOK = "@ Air Balloon: Splash, Harden, Growth, Mud-Slap"
READ = ["splash/splash", "splash/harden", "splash/growth", "protect/mudslap"]


@pytest.mark.parametrize(
    ("certainty", "mine", "theirs", "steps"),
    [
        ("certain", "Mew: Thunderbolt", "Onix: Splash", []),
        ("unless_switch", "Mew: Thunderbolt", "Onix: Splash; Diglett: Splash", []),
        ("certain", "Mew: Thunderbolt", "Onix: Splash; Diglett: Splash", ["thunderbolt/switch 2"]),
        ("doubtful", "Mew: Tackle", "Gengar: Splash", []),  # it may know Reflect Type
        ("certain", "Mew: Earthquake", "Zapdos: Splash", []),
        ("certain", "Mew: Earthquake", "Weezing [Levitate]: Splash", ["earthquake/splash"]),  # even if it explodes
        ("doubtful", "Mew: Earthquake, Pound", "Zapdos: Splash", ["pound/splash"]),  # now Roost would work
        (
            "unless_switch",
            "Mew: Fake Out, Splash; Abra: Splash",
            "Gastly: Splash; Onix: Splash",
            ["splash/splash", "switch 2/splash", "switch 1/splash"],
        ),
        ("doubtful", "Mew: Explosion", "Gastly: Splash", []),
        ("doubtful", "Mew @ Red Card: Thunderbolt", "Onix: Splash; Abra: Splash", []),
        ("certain", "Jolteon: Recover, Splash, Protect", f"Snorlax {OPEN_BOOK}", READ),
        ("doubtful", "Slowbro: Recover, Splash, Protect", f"Jolteon {OPEN_BOOK}", READ),
        ("doubtful", "Jolteon: Recover", "Snorlax: Splash", []),  # it may hold a Quick Claw
        ("certain", "Mew: Toxic, Glare", "Magikarp: Splash", ["glare/splash"]),
        ("unless_switch", "Mew: Toxic, Glare", "Magikarp: Splash; Abra: Splash", ["glare/splash"]),
        ("doubtful", "Mew: Spore", "Magikarp: Splash", ["spore/splash"]),  # it may wake first
        ("doubtful", "Mew: Confuse Ray", "Magikarp: Splash", ["confuseray/splash"]),
        ("certain", "Mew: Swords Dance", "Magikarp: Splash", ["swordsdance/splash"] * 3),
        ("unless_switch", "Mew: Swords Dance", "Magikarp: Splash; Abra: Splash", ["swordsdance/splash"] * 3),
        ("doubtful", "Mew: Swords Dance", "Weezing: Splash", ["swordsdance/splash"] * 3),  # it may know Haze
        ("certain", "Mew: Stealth Rock", "Magikarp: Splash; Abra: Splash", ["stealthrock/splash"]),
        ("doubtful", "Mew: Stealth Rock", "Starmie: Splash", ["stealthrock/splash"]),  # it may know Rapid Spin
        ("doubtful", "Mew: Substitute", "Magikarp: Splash", ["substitute/splash"]),
        # What an unknown item or ability adds, and what a weaker blow than the guessed one would leave.
        (
            "doubtful",
            "Mew: Glare, Pound",
            "Tauros: Splash",
            ["glare/splash", "pound/splash"],
        ),  # Rest and a Chesto Berry
        ("certain", "Mew: Glare, Pound", "Tauros @ Leftovers: Splash", ["glare/splash", "pound/splash"]),
        ("doubtful", "Mew @ Mirror Herb: Thunderbolt", "Rhydon: Splash", []),
        (
            "doubtful",
            "Diglett: Stealth Rock, Endure",
            "Starmie: Splash, Surf",
            ["stealthrock/splash", "endure/surf"],
        ),
        (
            "unless_switch",  # it may wear Heavy-Duty Boots
            "Mew: Glare, Toxic Spikes",
            "Caterpie: Splash; Magikarp: Splash",
            ["toxicspikes/switch 2", "glare/splash"],
        ),
        (
            "unless_switch",  # it may have Regenerator, and so outlast the rocks
            "Mew: Glare, Stealth Rock, Super Fang",
            "Tangela @ Air Balloon: Splash; Magikarp: Splash",
            ["superfang/splash"] * 4 + ["stealthrock/switch 2", "glare/splash"],
        ),
    ],
)
def test_the_certainty_of_the_first_move(certainty, mine, theirs, steps):
    position = Position(mine, theirs, *steps)
    assert dead_choice(position.view, position.request.legal[0]).certainty == certainty
