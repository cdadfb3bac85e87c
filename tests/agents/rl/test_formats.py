import pickle
import subprocess
import sys
from functools import partial
from hashlib import sha256
from random import Random

import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from arena.dealing import random_team
from arena.engine import formats, legal, parse_team, view
from arena_agents.rl import battle_v0
from arena_agents.rl.battle_v0 import FIRST_SWITCH, FIRST_TERA, FULL_ACTIONS, FULL_SIZE
from tests.agents.rl.playing import allowed, parallel_steps
from tests.agents.rl.test_observation import named
from tests.scenes.gen9 import FOES, TRICKS

pytestmark = pytest.mark.filterwarnings("error")


def story(actions, mine=TRICKS):
    env = battle_v0.parallel_env(format="gen9customgame", teams={"p1": parse_team(mine), "p2": FOES}, ids=True)
    return [env.reset(seed=0)[0], *(env.step({"p1": first, "p2": second})[0] for first, second in actions)]


def test_gymnasiums_check_passes():
    check_env(battle_v0.BattleEnv("random", format="gen9ou", ids=True), skip_render_check=True)


def test_preview_tera_and_revival_have_their_actions_and_features():
    lead = (FIRST_SWITCH, FIRST_SWITCH)
    preview, led, changed = (it["p1"] for it in story([lead, (FIRST_TERA + 2, 0)]))
    assert (allowed(preview), named(preview, "more_field")) == ([4, 5, 6], {"preview": 1})
    assert allowed(led) == [0, 1, 2, 5, 6, 11, 12, 13]
    assert named(led, "more_active", 0) == {"disguised": 1, "tera_Fire": 1}
    assert (named(led, "aims", 0, 0)["effectiveness"], named(led, "tera_aims", 0, 0)["effectiveness"]) == (1 / 8, 1)
    assert allowed(changed) == [0, 1, 2, 5, 6]
    assert named(changed, "aims", 0, 0) == named(led, "tera_aims", 0, 0)
    assert (named(changed, "more_sides", 0), named(changed, "more_sides", 1)) == ({}, {"can_tera": 1})
    reviving = story([lead, (1, 0), (5, None), (0, 0)])[-1]["p1"]
    assert (allowed(reviving), named(reviving, "more_field")) == ([4], {"reviving": 1})


def test_a_form_has_its_own_stats_and_id():
    seen = story([(6, 4), (5, 0)])[-1]["p1"]
    assert named(seen, "team", 0, 2)["base_atk"] == 160 / 255
    assert battle_v0.IDS["species"][seen["ids"][0, 2, 0]] == "palafinhero"


def test_a_spent_type_is_no_type():
    seen = story([(4, 4), (0, 0)], "Pawmot\nAbility: Volt Absorb\nLevel: 5\n- Double Shock")[-1]["p2"]
    assert {"Electric", "Fighting"} & set(named(seen, "active", 1)) == {"Fighting"}


def test_the_foe_observes_neither_a_disguise_nor_an_unused_tera_type():
    def foes(lead, splash, mine):
        return [it["p2"] for it in story([(lead, 4), (splash, 0)], mine)]

    assert data_equivalence(foes(4, 2, TRICKS), foes(6, 1, TRICKS.replace("Water", "Bug")), exact=True)


@pytest.mark.parametrize(
    ("format_id", "teams"), [("gen9randombattle", None), ("gen9customgame", partial(random_team, "gen9customgame"))]
)
def test_every_observation_is_in_the_space_and_comes_from_the_view_alone(format_id, teams):
    env, rng = battle_v0.parallel_env(format=format_id, teams=teams, ids=True, max_turns=50), Random(0)
    for game in range(4):
        for observations in parallel_steps(env, rng, game):
            state = env._episode.table.state
            for side, (seat, observation) in enumerate(observations.items()):
                seen, choices = view(state, side), [str(choice) for choice in legal(state, side)]
                assert observation in env.observation_space(seat)
                assert data_equivalence(observation, battle_v0.observe(seen, choices, True), exact=True)
                assert list(battle_v0.choices_by_action(seen, choices).values()) == (choices or [""])


def test_the_full_layout_is_what_it_always_has_been():
    """If this fails, saved policies may be misread: raise the environments' version."""
    digest = sha256(repr(battle_v0.FULL_FEATURES).encode())
    for observations in story([(4, 4), (FIRST_TERA + 2, FIRST_TERA + 1)]):
        for array in (array for observation in observations.values() for array in observation.values()):
            digest.update(array.tobytes())
    assert (FULL_ACTIONS, FULL_SIZE, digest.hexdigest()[:16]) == (15, 1872, "305b1a1e8bd2e157")


def test_a_users_format_goes_with_a_pickled_environment(tmp_path):
    path = tmp_path / "trios.toml"
    path.write_text('version = 1\nid = "trios"\nextends = "gen9randombattle"\nteam_size = 3\n')
    try:
        saved = pickle.dumps(battle_v0.parallel_env(format=str(path)))
    finally:
        formats.FORMATS.pop("trios", None)
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).reset(seed=0)[1]['p1']['action_mask'][4:10].sum())"
    assert subprocess.run([sys.executable, "-c", code], input=saved, capture_output=True).stdout.strip() == b"2"
