import pytest
from msgspec.structs import replace

from arena.analysis.reconstruct import recall, reconstruct
from arena.engine import SPECTATOR, legal, resolve, view, view_events
from tests.analysis.positions import Position, random_positions


def without_foe_hp(seen):
    """A Pokémon with under 100 HP cannot be at every percentage."""
    foe = replace(seen.foe, team=tuple(replace(mon, hp=mon.hp > 0) for mon in seen.foe.team))
    return replace(seen, **{"p1" if seen.seat == "p2" else "p2": foe})


def test_the_state_has_the_view_and_the_choices_of_the_real_one_and_can_be_played_on():
    for real, events, side in random_positions(range(8)):
        seen = view(real, side)
        state = reconstruct(seen)
        recall(state, view_events(events, side))
        again = view(state, side)
        assert without_foe_hp(again) == without_foe_hp(seen)
        assert again.foe.active.hp == pytest.approx(seen.foe.active.hp, abs=1)
        if legal(real, side)[0].move is not None:
            assert legal(state, side) == legal(real, side)
            resolve(state, legal(state, 0)[0], legal(state, 1)[0])


@pytest.mark.parametrize(("foe", "ability"), [("Gastly [Levitate]", "levitate"), ("Weezing [Levitate]", "")])
def test_an_unknown_ability_is_none_unless_the_species_has_only_one(foe, ability):
    state = reconstruct(Position("Mew: Surf", f"{foe} @ Eviolite: Haze").view)
    assert (state.p2.ability.id, state.p2.item.id) == (ability, "")


def test_the_foes_unseen_teammates_are_there():
    state = reconstruct(Position("Mew: Surf", "Abra: Splash; Onix: Splash; Jynx: Splash").view)
    assert [str(choice) for choice in legal(state, 1)][-2:] == ["switch 2", "switch 3"]


def test_hidden_counts_come_from_the_rules():
    state = reconstruct(Position("Mew: Fire Spin, Splash", "Snorlax: Wish", "firespin/wish").view)
    hp = state.p2.hp
    _, events = resolve(state, legal(state, 0)[1], legal(state, 1)[0])
    changes = {event.cause: event.hp for event in events if hasattr(event, "hp")}
    assert hp < changes["condition:wish"] == state.p2.max_hp
    assert changes["condition:partiallytrapped"] == state.p2.max_hp - state.p2.max_hp // 8


def test_a_transformed_pokemon_has_its_models_stats():
    position = Position("Ditto [Limber]: Transform", "Snorlax: Splash", "transform/splash")
    assert reconstruct(position.view).p1.body.stats == position.state.p1.body.stats


def test_a_spectators_view_will_do():
    seen = view(Position("Mew: Surf", "Snorlax: Curse", "surf/curse").state, SPECTATOR)
    assert view(reconstruct(seen), SPECTATOR) == seen
