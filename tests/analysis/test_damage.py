import pytest

from arena.engine import fix_luck, parse_choice, resolve
from arena_agents import damage_range, expected_damage
from tests.analysis.positions import Position


def dealt(position, move, luck):
    """The share of its HP that the foe really loses."""
    foe = position.state.p2
    after, _ = resolve(fix_luck(position.state, luck), parse_choice(f"move {move}"), parse_choice("move splash"))
    return (foe.hp - after.p2.hp) / foe.max_hp


@pytest.mark.parametrize(
    ("mine", "theirs", "move", "steps"),
    [
        ("Starmie @ Choice Specs: Surf", "Snorlax: Splash", "surf", []),
        ("Ninetales [Drought]: Weather Ball", "Chansey: Splash", "weatherball", []),
        (
            "Scyther [Technician]: Bug Bite, Swords Dance",
            "Cloyster: Splash, Reflect",
            "bugbite",
            ["swordsdance/reflect"],
        ),
        ("Pinsir [Mold Breaker]: Bulldoze", "Haunter [Levitate]: Splash", "bulldoze", []),
        ("Cloyster [Skill Link]: Icicle Spear", "Snorlax: Splash", "iciclespear", []),
        ("Chansey: Seismic Toss", "Snorlax: Splash", "seismictoss", []),
    ],
)
def test_the_figures_are_those_of_the_real_battle(mine, theirs, move, steps):
    position = Position(mine, theirs, *steps)
    rolls = [dealt(position, move, (roll + 0.9) / 16) for roll in range(16)]
    assert min(rolls) > 0
    assert damage_range(position.view, f"move {move}") == (min(rolls), max(rolls))
    assert expected_damage(position.view, f"move {move}") == pytest.approx(sum(rolls) / 16)


def test_misses_lower_the_mean_and_not_the_range():
    view = Position("Machamp [Guts]: Dynamic Punch", "Slowbro: Splash").view
    sure = Position("Machamp [No Guard]: Dynamic Punch", "Slowbro: Splash").view
    assert damage_range(view, "move dynamicpunch") == damage_range(sure, "move dynamicpunch")
    assert expected_damage(view, "move dynamicpunch") == expected_damage(sure, "move dynamicpunch") / 2 > 0


def test_the_range_spans_the_fewest_hits_to_the_most():
    least, most = damage_range(Position("Cloyster [Shell Armor]: Icicle Spear", "Mew: Splash").view, "move iciclespear")
    five = damage_range(Position("Cloyster [Skill Link]: Icicle Spear", "Mew: Splash").view, "move iciclespear")
    assert (least, most) == pytest.approx((five[0] * 2 / 5, five[1]))


def test_a_lucky_critical_hit_is_left_out_and_a_certain_one_is_not():
    mine, theirs = "Persian @ Scope Lens: Slash, Focus Energy", "Snorlax: Splash"
    lucky = damage_range(Position(mine, theirs).view, "move slash")
    certain = damage_range(Position(mine, theirs, "focusenergy/splash").view, "move slash")
    assert certain == pytest.approx((lucky[0] * 1.5, lucky[1] * 1.5), rel=0.05)


def test_damage_stops_at_what_the_foe_has_left():
    assert damage_range(Position("Starmie: Surf", "Geodude [Rock Head]: Splash").view, "move surf") == (1, 1)


def test_a_two_turn_move_counts_its_strike_and_a_substitute_is_looked_past():
    mine, theirs = "Venusaur: Solar Beam, Splash", "Snorlax: Substitute, Splash"
    bare = expected_damage(Position(mine, theirs).view, "move solarbeam")
    assert expected_damage(Position(mine, theirs, "splash/substitute").view, "move solarbeam") == bare > 0.2


def test_a_hidden_ability_counts_once_it_is_revealed():
    teams = "Dugtrio: Earthquake", "Weezing [Levitate]: Splash"
    assert expected_damage(Position(*teams).view, "move earthquake") > 0.4
    assert expected_damage(Position(*teams, "earthquake/splash").view, "move earthquake") == 0


@pytest.mark.parametrize("choice", ["switch 2", "move toxic", "move tackle"])
def test_switches_status_moves_and_immunities_deal_nothing(choice):
    view = Position("Mew: Toxic, Tackle; Abra: Splash", "Gengar: Splash").view
    assert (expected_damage(view, choice), damage_range(view, choice)) == (0, (0, 0))


@pytest.mark.parametrize(("choice", "reason"), [("move surf", "Mew does not have"), ("Tackle", "not a choice")])
def test_a_wrong_choice_is_refused(choice, reason):
    with pytest.raises(ValueError, match=reason):
        expected_damage(Position("Mew: Tackle", "Mew: Tackle").view, choice)
