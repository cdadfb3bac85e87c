from functools import partial
from random import Random

import pytest
from gymnasium.utils.env_checker import data_equivalence

from arena.dealing import random_team
from arena.engine import legal, view
from arena.engine.condition import CONDITIONS
from arena.engine.records import MOVES, TYPE_CHART
from arena_agents.rl import battle_v0, features
from arena_agents.rl.battle_v0 import FEATURES, FULL_FEATURES, IDS, sections
from tests.agents.rl.playing import parallel_steps, team

MINE = team("Blastoise @ Leftovers: Surf, Shell Smash, Splash, Rain Dance", "Jolteon: Thunderbolt")
FOE = ("Charizard: Splash, Flamethrower, Spikes", "Golem: Earthquake")


def named(observation, section, *row):
    """The features of a row that are not 0."""
    values = sections(observation["observation"])[section][row]
    return {
        name: pytest.approx(value) for name, value in zip(FULL_FEATURES[section], values.tolist(), strict=True) if value
    }


def story(foe, seed, actions):
    """All that p1 is given over the steps."""
    env = battle_v0.parallel_env(teams={"p1": MINE, "p2": team(*foe)}, ids=True)
    results = [env.reset(seed=seed), *(env.step({"p1": mine, "p2": theirs}) for mine, theirs in actions)]
    return [tuple(part["p1"] for part in result) for result in results]


@pytest.mark.parametrize(
    ("foe", "splash"),
    [
        (FOE, 0),
        ((FOE[0], "Mewtwo @ Life Orb: Psychic"), 0),
        (("Charizard: Roost, Fly, Splash", FOE[1]), 2),
        (("Charizard @ Choice Scarf: Splash, Flamethrower, Spikes", FOE[1]), 0),
        ((f"{FOE[0]}; Ability: Solar Power; EVs: 252 HP / 252 Spe; Timid Nature", FOE[1]), 0),
    ],
    ids=["seed", "bench", "moves", "item", "ability and stats"],
)
def test_hidden_information_changes_nothing(foe, splash):
    mine = [1, 2, 5]
    usual = story(FOE, 1, [(action, 0) for action in mine])
    assert data_equivalence(story(foe, 2, [(action, splash) for action in mine]), usual, exact=True)
    assert not data_equivalence(story(FOE, 1, [(action, 2) for action in mine]), usual)


def test_a_pending_choice_changes_nothing():
    def after_pivot(pending):
        env = battle_v0.parallel_env(teams={"p1": team("Jolteon: Baton Pass", "Mew: Splash"), "p2": MINE}, ids=True)
        env.reset(seed=0)
        return tuple(part["p1"] for part in env.step({"p1": 0, "p2": pending}))

    assert data_equivalence(after_pivot(0), after_pivot(1), exact=True)


def test_the_features_say_what_their_names_do():
    seen = story(FOE, 0, [(1, 2), (3, 2), (2, 0)])[-1][0]
    assert named(seen, "field") == {"turn": 4 / 29, "raindance": 1, "raindance_age": 2 / 8}
    assert named(seen, "sides", 0) == {"team_size": 2 / 6, "active_0": 1, "spikes": 1, "spikes_count": 2 / 3}
    assert named(seen, "sides", 1) == {"team_size": 2 / 6, "active_0": 1, "unseen": 1 / 6}
    mine, foe = named(seen, "active", 0), named(seen, "active", 1)
    assert (mine["stage_spa"], mine["stage_def"], mine["pp_1"], mine["stat_spe"]) == (2 / 6, -1 / 6, 23 / 24, 98 / 720)
    assert {"Water", "attacks_Water", "item_known", "has_item", "ability_known"} < set(mine)
    assert {name for name in foe if not name.startswith("base_")} == {"known", "level", "Fire", "Flying", "hp"}
    surf = {"known": 1, "Water": 1, "Special": 1, "power": 90 / 250, "accuracy": 1, "hits": 0.1}
    assert named(seen, "moves", 0, 0) == surf
    assert {"raises_own", "lowers_own"} < set(named(seen, "moves", 0, 1))
    assert named(seen, "aims", 0, 0) == {"effectiveness": 2 / 4, "strength": 90 * 1.5 * 2 * 85 / 85 / 400}
    assert named(seen, "matchups", 1) == {"strength": 90 * 1.5 * 2 * 110 / 85 / 400, "exposure": 1 / 4, "faster": 1}
    assert "Electric" in named(seen, "team", 0, 1)
    assert named(seen, "team", 1, 1) == named(seen, "moves", 1, 2) == named(seen, "matchups", 2) == {}


def test_ids_tell_unknown_from_none():
    ids = story(FOE, 0, [(2, 0)])[-1][0]["ids"]
    words = [[IDS[kind][number] for kind, number in zip(battle_v0.ID_COLUMNS, row, strict=True)] for row in ids[:, 0]]
    assert words[0][2:] == ["leftovers", "surf", "shellsmash", "splash", "raindance"]
    assert words[1] == ["charizard", None, None, "splash", None, None, None]
    assert IDS["item"][ids[0, 1, 2]] == ""


def test_every_observation_is_in_the_space_and_comes_from_the_view_alone():
    favoured = ("transform", "mimic", "copycat", "hyperbeam", "perishsong", "stockpile", "roost", "conversion")
    env, rng = battle_v0.parallel_env(teams=partial(random_team, "kanto", favoured=favoured), ids=True), Random(0)
    for game in range(12):
        for observations in parallel_steps(env, rng, game):
            state = env._episode.table.state
            for side, (seat, observation) in enumerate(observations.items()):
                choices = [str(choice) for choice in legal(state, side)]
                assert observation in env.observation_space(seat)
                assert data_equivalence(observation, battle_v0.observe(view(state, side), choices, True), exact=True)
                by_action = battle_v0.choices_by_action(view(state, side), choices)
                assert sorted(by_action) == observation["action_mask"].nonzero()[0].tolist()
                assert list(by_action.values()) == (choices or [""])


def test_the_layout_covers_the_engine():
    never_laid = {"", "revivalblessing"}
    assert set(CONDITIONS) - never_laid <= {name for names in FULL_FEATURES.values() for name in names}
    assert set(TYPE_CHART) <= set(FEATURES["moves"])
    assert all(len(set(names)) == len(names) for names in FULL_FEATURES.values())
    assert all(abs(value) <= 1 for id in MOVES for value in memoryview(features._move(id)).cast("f"))


def test_sections_cut_a_batch():
    vector = story(FOE, 0, [])[0][0]["observation"]
    assert sections(vector[None].repeat(3, 0))["moves"].shape == (3, 2, 4, len(FEATURES["moves"]))
