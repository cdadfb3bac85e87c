import pytest

from arena.analysis.certainty import dead_choice
from arena.analysis.dead import REASONS
from arena.engine import parse_choice
from arena.lab.decisions.futility import gains
from arena.lab.decisions.games import Game
from arena.lab.decisions.mistakes import DeadChoice, find_mistakes
from check_mistakes import Audit
from played_games import played_games
from tests.lab.decisions.staged import staged

SLOWER = "Snorlax @ Air Balloon: Splash, Harden, Growth, Pound"
READ = ["harden/splash", "harden/harden", "harden/growth", "protect/pound"]
SPORE = ["spore/splash", "harden/switch 2"]
DANCES = ["swordsdance/splash"] * 3

# In each case the last of p1's choices is the one in question.
CHARGES = {
    "immune": ("Mew: Thunderbolt, Pound", "Onix: Splash", ["thunderbolt/splash"]),
    "statused": ("Mew: Glare, Pound", "Magikarp: Splash", ["glare/splash"] * 2),
    "sleep_clause": ("Mew: Spore, Harden", "Caterpie: Splash; Magikarp: Splash", [*SPORE, "spore/splash"]),
    "substitute": ("Jolteon: Glare, Harden", "Magikarp: Substitute, Splash", ["harden/substitute", "glare/splash"]),
    "stage_limit": ("Mew: Swords Dance, Pound", "Magikarp: Splash", [*DANCES, "swordsdance/splash"]),
    "full_hp": ("Jolteon: Recover, Harden, Protect", SLOWER, [*READ, "recover/splash"]),
    "already_up": ("Mew: Spikes, Pound", "Magikarp: Splash", ["spikes/splash"] * 4),
    "already_applied": ("Mew: Leech Seed, Pound", "Magikarp: Splash", ["leechseed/splash"] * 2),
    "no_effect": ("Mew: Roar, Pound", "Magikarp: Splash", ["roar/splash"]),
}
NEAR_MISSES = {
    "immune": ("Kangaskhan [Scrappy]: Tackle, Harden", "Gastly: Splash", ["tackle/splash"]),
    "statused": ("Mew: Spore, Pound", "Magikarp: Splash", ["spore/splash"] * 2),  # It may wake first.
    "sleep_clause": (
        "Mew: Spore, Harden, Pound",
        "Snorlax: Rest; Magikarp: Splash",
        ["pound/rest", SPORE[1], SPORE[0]],
    ),
    "substitute": (
        "Golbat [Infiltrator]: Glare, Harden",
        "Magikarp: Substitute, Splash",
        ["harden/substitute", "glare/splash"],
    ),
    "stage_limit": ("Mew: Swords Dance, Dragon Dance", "Magikarp: Splash", [*DANCES, "dragondance/splash"]),
    "full_hp": ("Slowpoke: Recover, Harden, Protect", SLOWER, [*READ, "recover/splash"]),  # It may be hit first.
    "already_up": ("Mew: Spikes, Pound", "Magikarp: Splash", ["spikes/splash"] * 3),
    "already_applied": ("Mew: Stockpile, Pound", "Magikarp: Splash", ["stockpile/splash"] * 2),
    "no_effect": ("Mew: Roar, Pound", "Magikarp: Splash; Abra: Splash", ["roar/splash"]),
}
# The choice comes to nothing, for a cause that the seat cannot see: the foe's ability, item, moves or pending choice.
HIDDEN_CAUSES = {
    "immune": ("Mew: Earthquake, Pound", "Weezing [Levitate]: Splash", ["earthquake/splash"]),
    "statused": ("Mew: Toxic, Pound", "Dratini [Marvel Scale]: Splash", ["toxic/splash"] * 2),
    "sleep_clause": ("Mew: Spore, Harden", "Abra: Rest, Splash; Magikarp: Splash", ["harden/rest", *SPORE, SPORE[0]]),
    "substitute": ("Mew: Glare, Harden", "Dugtrio: Substitute", ["glare/substitute"]),
    "stage_limit": ("Mew: Swords Dance, Pound", "Weezing: Splash", [*DANCES, "swordsdance/splash"]),
    "full_hp": ("Jolteon: Recover, Pound", "Snorlax: Splash", ["recover/splash"]),
    "already_up": ("Mew: Stealth Rock, Pound", "Starmie: Splash", ["stealthrock/splash"] * 2),
    "already_applied": ("Mew: Leech Seed, Pound", "Starmie: Splash", ["leechseed/splash"] * 2),
    "no_effect": ("Mew: Haze, Pound", "Abra: Splash", ["haze/splash"]),
}


def last(game):
    """The kind and certainty of p1's last choice, if it is dead."""
    step = len(game.steps) - 1
    return next(((it.kind, it.certainty) for it in find_mistakes(game).dead if (it.step, it.side) == (step, 0)), None)


def play(case):
    return staged(case[0], case[1], *case[2])


@pytest.mark.parametrize("kind", REASONS)
def test_a_charge(kind):
    assert last(play(CHARGES[kind])) == (kind, "certain")


@pytest.mark.parametrize("kind", REASONS)
def test_a_near_miss(kind):
    assert last(play(NEAR_MISSES[kind])) == ((kind, "doubtful") if kind in ("statused", "full_hp") else None)


@pytest.mark.parametrize("kind", REASONS)
def test_a_hidden_cause(kind):
    game = play(HIDDEN_CAUSES[kind])
    assert not list(gains(game.steps[-2].state, 0, parse_choice(game.steps[-1].choices[0])))
    assert last(game) == (None if kind in ("immune", "sleep_clause", "substitute") else (kind, "doubtful"))


def test_a_revealed_levitate_is_charged():
    game = staged("Mew: Earthquake, Pound", "Koffing [Levitate]: Splash", *["earthquake/splash"] * 2)
    found = find_mistakes(game)
    assert [it for it in found.dead if it.side == 0] == [DeadChoice(2, 2, 0, "move earthquake", "immune", "certain")]
    assert (found.choices, found.opportunities) == ((2, 0), ({"immune": 1}, {}))


def test_a_choice_that_only_a_switch_could_justify_is_a_prediction():
    game = staged("Mew: Thunderbolt, Pound", "Onix: Splash; Pidgey: Splash", "thunderbolt/splash")
    assert last(game) == ("immune", "unless_switch")


def test_an_attack_into_an_immunity_that_the_foe_could_shed_stays_in_sight():
    assert last(staged("Snorlax: Body Slam, Curse", "Gengar: Splash", "bodyslam/splash")) == ("immune", "doubtful")


@pytest.mark.parametrize(
    ("theirs", "steps", "expected"),
    [
        ("Onix @ Ring Target: Splash", [], None),
        ("Onix @ Ring Target: Splash; Sandshrew: Splash", ["pound/switch 2"], ("immune", "unless_switch")),
    ],
)
def test_a_hidden_ring_target_makes_no_false_charge(theirs, steps, expected):
    game = staged("Mew: Thunderbolt, Pound", theirs, *steps, "thunderbolt/splash")
    assert dead_choice(game.requests(0)[-1].view, "move thunderbolt").certainty == "certain"
    assert last(game) == expected


@pytest.mark.parametrize(
    ("mine", "chooser"),
    [
        ("Mew: Thunderbolt, Pound", "clock"),
        ("Mew: Thunderbolt, Pound", "fallback"),
        ("Mew: Thunderbolt", "agent"),
        ("Mew: Thunderbolt, Thunder", "agent"),
    ],
)
def test_nothing_is_charged_that_the_agent_did_not_choose_or_could_not_avoid(mine, chooser):
    found = find_mistakes(staged(mine, "Onix: Splash", "thunderbolt/splash", chooser=chooser))
    assert (found.dead, found.opportunities) == ([], ({}, {}))


def test_the_engine_confirms_the_charges_of_played_games():
    audit = Audit(samples=2)
    audit.add(played_games(range(4)))
    assert audit.refuted == []
    assert audit.tried["certain"] and audit.tried["unless_switch"]
    assert {player for player, _, _ in audit.dead} == {"random"}


def test_the_audit_refutes_a_false_charge():
    audit, game = Audit(samples=2), Game(next(played_games([0])))
    step = next(it for it in game.requests(0) if game.steps[it.id].choices[0].startswith("move"))
    audit.try_in_samples(
        game, DeadChoice(step.id, step.turn, 0, game.steps[step.id].choices[0], "no_effect", "certain")
    )
    assert len(audit.refuted) == 2
