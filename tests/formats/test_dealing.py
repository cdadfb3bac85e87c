from collections import Counter
from random import Random

import pytest

from arena.dealing import deal_team, random_battle, random_team
from arena.engine.formats import BUILT_IN
from arena.engine.records import SPECIES
from arena.engine.teams import check_team, pack_team, write_team
from arena.lab.formats import open_format
from arena.lab.runs.stamp import digest


def deal(format_id, count, source=deal_team):
    rng = Random(0)
    return [source(format_id, rng) for _ in range(count)]


@pytest.mark.parametrize("format_id", BUILT_IN)
def test_what_is_drawn_is_legal_as_it_stands(format_id):
    teams = deal(format_id, 25, random_team) + (deal(format_id, 100) if format_id == "gen9randombattle" else [])
    assert [check_team(write_team(team), format_id) for team in teams] == teams


def test_a_seed_gives_the_same_teams_as_ever():
    """A benchmark's game keeps only its seed, so a change here must raise the rules version."""
    assert digest([pack_team(team) for team in deal("gen9randombattle", 50)])[:16] == "011aedf4315e3fec"


def test_kantos_seeds_give_the_same_random_teams_as_ever():
    assert digest([write_team(team) for team in deal("kanto", 50, random_team)])[:16] == "e82911c94c0d64b5"


def test_generated_teams_are_balanced_and_follow_the_odds():
    teams = deal("gen9randombattle", 2000)
    for team in teams:
        assert len({SPECIES[it.species].number for it in team.sets}) == 6
        assert max(Counter(name for it in team.sets for name in SPECIES[it.species].types).values()) <= 2
        assert sum("stealthrock" in it.moves for it in team.sets) <= 1
        assert team.sets[-1].ability != "illusion"
    # The limits turn Water types away most often, so they would be too rare without the fitted weights.
    water = sum("Water" in SPECIES[it.species].types for team in teams for it in team.sets) / 12_000
    odds = random_battle().species_odds
    assert water == pytest.approx(sum(odds[id] for id in odds if "Water" in SPECIES[id].types), abs=0.006)


def test_the_prior_knows_a_cosmetic_form_by_its_plain_one():
    generator = random_battle()
    drawn = generator.draw_set("gastrodoneast", Random(0))
    assert drawn.species == "gastrodoneast" and drawn.moves in {it.moves for it in generator.sets_of("gastrodon")}
    assert generator.sets_of("caterpie") == {} and sum(generator.species_odds.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "text",
    [
        'extends = "gen9randombattle"\ntera = false\nlevel = 50\n[clauses]\nitem = true\n[bans]\nmoves = ["U-turn"]',
        'extends = "gen9randombattle"\n[pool]\nspecies = ["Kyogre","Manaphy","Suicune","Milotic","Golduck","Phione"]',
        '[pool]\nspecies = ["Mew", "Arceus-Fire"]',
        'team_size = 4\n[clauses]\nitem = true\n[pool]\nlast_species_number = 9\n[bans]\nabilities = ["Blaze"]',
    ],
)
def test_a_users_format_is_dealt_legal_teams(write_format, text):
    format_id = open_format(write_format(text)).id
    teams = deal(format_id, 20)
    assert [check_team(write_team(team), format_id) for team in teams] == teams
