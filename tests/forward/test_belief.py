from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from arena.engine import Team, decode, encode, legal, resolve, view
from arena.engine.condition import CONDITIONS
from arena.engine.teams import library
from arena.forward.belief import Belief
from arena.lab.pairs import Series, library_teams, random_teams
from arena.lab.table import Table
from tests.engine.duel import team
from tests.forward.story import requests, samples

LIBRARY = library("kanto")


def share(states, test):
    return fmean(map(test, states))


def without_foe_hp(seen):
    """A Pokémon with under 100 HP cannot be at every percentage."""
    foe = replace(seen.foe, team=tuple(replace(mon, hp=mon.hp > 0) for mon in seen.foe.team))
    return replace(seen, **{"p1" if seen.seat == "p2" else "p2": foe})


@pytest.mark.parametrize(("teams", "number"), [(library_teams, 0), (random_teams, 1), (random_teams, 2)])
@pytest.mark.parametrize("misses_events", [False, True])
def test_a_sample_has_the_view_and_choices_of_the_real_state_and_can_be_stored_and_played(teams, number, misses_events):
    table, rng, side = Table(Series(teams).deal(number)[0], "ab"), Random(number), number % 2
    belief = Belief(Random(0))
    while table.offer() and table.state.turn < 16:
        if (request := table.requests[side]) and not (misses_events and request.id % 3):
            belief.observe(request)
            state = belief.sample()
            assert without_foe_hp(view(state, side)) == without_foe_hp(request.view)
            assert view(state, side).foe.active.hp == pytest.approx(request.view.foe.active.hp, abs=1)
            assert legal(state, side) == legal(table.state, side)
            assert bool(legal(state, 1 - side)) == bool(legal(table.state, 1 - side))
            assert view(decode(encode(state)), side) == view(state, side)
            resolve(state, *(rng.choice(legal(state, it) or [None]) for it in (0, 1)))
        for seat, asked in enumerate(table.requests):
            if asked:
                table.answer(seat, asked, rng.choice(asked.legal))


def test_there_is_no_sample_before_a_request():
    with pytest.raises(ValueError, match="observe"):
        Belief().sample()


def test_a_library_team_is_recognised():
    states = samples(LIBRARY["rain"], LIBRARY["balance"], "switch 2/switch 2", "switch 1/switch 3")
    wanted = [(sheet.species, sheet.moves, sheet.item) for sheet in LIBRARY["balance"].sets]
    assert share(states, lambda it: [(s.species, s.moves, s.item) for s in it.setup.teams[1].sets] == wanted) > 0.9


def test_a_library_team_is_given_up_at_the_first_move_that_it_lacks():
    lead, *rest = LIBRARY["balance"].sets
    changed = Team((replace(lead, moves=("protect", *lead.moves[1:])), *rest))
    states = samples(LIBRARY["rain"], changed, "switch 2/protect")
    assert all("protect" in state.setup.teams[1].sets[0].moves for state in states)
    assert len({state.setup.teams[1].sets[1].species for state in states}) > 10


def test_an_item_that_would_have_shown_itself_is_ruled_out():
    def has_leftovers(state):
        return state.p2.item.id == "leftovers"

    before = samples(LIBRARY["stall"], "Lapras: Surf", count=200)
    assert share(before, has_leftovers) > 0.05
    assert share(samples("Mew: Tackle", "Lapras: Surf", "tackle/surf", count=200), has_leftovers) < 0.01


def test_an_ability_that_would_have_trapped_is_ruled_out():
    states = samples("Snorlax: Splash; Mew: Splash", "Dugtrio [Sand Veil]: Splash")
    assert {state.p2.ability.id for state in states} == {"sandveil", "sandforce"}


def test_moving_first_bounds_the_foes_speed():
    def is_faster(state):
        scarf = 1.5 if state.p2.item.id == "choicescarf" else 1
        return state.p2.build.stats.speed * scarf >= state.p1.build.stats.speed

    def mew(evs):
        return Team((replace(team("Mew: Harden").sets[0], evs=(0, 0, 0, 0, 0, evs)),))

    assert share(samples(mew(100), mew(252), "harden/harden"), is_faster) > 0.9
    assert share(samples(mew(100), mew(0), "harden/harden"), is_faster) < 0.1


def test_damage_tells_of_the_foes_attack():
    def attack_after(evs, nature):
        foe = Team((replace(team("Tauros: Strength").sets[0], evs=(0, evs, 0, 0, 0, 0), nature=nature),))
        states = samples("Lapras: Splash", foe, "splash/strength", "splash/strength")
        return fmean(state.p2.build.stats.attack for state in states)

    assert attack_after(252, "adamant") > attack_after(0, "modest") + 15


def test_a_foe_that_passed_over_a_better_attack_probably_lacks_it():
    def has_bolt(state):
        return "thunderbolt" in state.setup.teams[1].sets[0].moves

    weak = samples("Gyarados: Splash", "Raichu: Quick Attack", "splash/quickattack", count=300)
    immune = samples("Dugtrio: Splash", "Raichu: Quick Attack", "splash/quickattack", count=300)
    assert share(weak, has_bolt) < share(immune, has_bolt) / 2


def test_pp_and_bad_poison_are_counted():
    for state in samples("Mew: Toxic, Splash", "Snorlax [Thick Fat]: Harden", "toxic/harden", "splash/harden", count=3):
        assert (state.p2.pp_at(0), state.p2.status_count) == (state.p2.max_pp_at(0) - 2, 2)


def test_sleep_lasts_any_length_that_is_still_possible():
    assert {it.p2.status_count for it in samples("Jolteon: Spore", "Snorlax: Splash", "spore/splash")} == {1, 2, 3}
    resting = samples("Jolteon: Tackle", "Snorlax: Rest", "tackle/rest", "tackle/rest", count=10)
    assert {state.p2.status_count for state in resting} == {2}


def test_a_screen_that_outlasts_five_turns_shows_light_clay():
    steps = ["splash/reflect", *["splash/splash"] * 4]
    for state in samples("Mew: Splash", "Clefable @ Light Clay: Reflect, Splash", *steps, count=5):
        assert (state.p2.item.id, state.side2.conditions.get(CONDITIONS["reflect"]).until) == ("lightclay", 8)


def test_a_rampage_goes_on():
    for state in samples("Cloyster: Splash", "Dragonite: Outrage; Mew: Splash", "splash/outrage", count=5):
        assert [choice.text for choice in legal(state, 1)] == ["move outrage"]


def test_after_a_quick_pivot_the_foe_has_yet_to_move():
    for state in samples("Jolteon: Volt Switch; Mew: Splash", "Snorlax: Tackle", "voltswitch/tackle", count=5):
        _, events = resolve(state, legal(state, 0)[0], None)
        assert any(getattr(event, "move", "") and event.side == "p2" for event in events)


def test_transform_shows_the_foes_moves():
    for state in samples("Ditto [Limber]: Transform", "Onix: Harden, Bind", "transform/harden", count=5):
        assert {"harden", "bind"} <= set(state.setup.teams[1].sets[0].moves)


def test_a_request_that_comes_twice_counts_once():
    belief = Belief(Random(1))
    for _, request in requests("Mew: Splash", "Snorlax: Harden", "splash/harden"):
        belief.observe(request)
        belief.observe(replace(request))
    state = belief.sample()
    assert state.p2.pp_at(0) == state.p2.max_pp_at(0) - 1
