from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from arena.engine import (
    EVERYTHING,
    SPECTATOR,
    IllegalChoiceError,
    decode_position,
    decode_setup,
    encode,
    encode_position,
    encode_setup,
    legal,
    view,
    view_events,
)
from arena.engine.modifiers import percent
from arena.engine.records import SPECIES, to_id
from arena.engine.sheet import PokemonSet
from arena.engine.stored import ENCODER, POSITION_DECODER, SETUP_DECODER, StoredPokemon
from arena_protocol.events import Damaged, Terastallized
from tests.engine.duel import P1, P2, duel
from tests.engine.games import random_game

SPARE_MOVES = ["aerialace", "shadowclaw", "xscissor", "airslash", "aquajet", "darkpulse", "psybeam", "ember"]
RESTRICTS_CHOICES = ("arenatrap", "magnetpull", "shadowtag")


def with_other_secrets(state, sides, told, rng):
    """A state that differs in all that `told`, the text of every event so far, does not give away of these sides."""
    setup, position = SETUP_DECODER.decode(encode_setup(state)), POSITION_DECODER.decode(encode_position(state))
    setup.seed ^= rng.getrandbits(60) + 1
    position.rolls1 = position.rolls2 = rng.getrandbits(50)
    teams = list(setup.teams)
    for index in sides:
        side = position.sides[index]
        sets = [other_set(sheet, told, rng) for sheet in teams[index]]
        for slot, mon in enumerate(side.team):
            if not mon.appeared:
                sets[slot], side.team[slot] = PokemonSet("mew", "synchronize", ("pound",)), StoredPokemon()
            mon.pp_spent = 0
        if side.queued:
            side.queued = "move struggle"
        # Another order on the team sheet.
        order = rng.sample(range(len(sets)), len(sets))
        side.team, side.active = [side.team[slot] for slot in order], order.index(side.active)
        teams[index] = tuple(sets[slot] for slot in order)
    setup.teams = tuple(teams)
    for side in position.sides:
        for mon in side.team:
            mon.status_count = rng.randint(1, 4) if mon.status == "slp" else mon.status_count
        for condition in [*position.field, *side.conditions, *(side.volatiles or [])]:
            condition.until += 3 * bool(condition.until)
            condition.count += condition.id in ("confusion", "substitute", "wish", "lockedmove", "partiallytrapped")
    return decode_position(decode_setup(ENCODER.encode(setup)), ENCODER.encode(position))


def other_set(sheet, told, rng):
    def untold(id):
        return f'{id}"' not in told

    spare = [move for move in SPARE_MOVES if move not in sheet.moves]
    hides_moves = '"imprison"' not in told
    hides_ability = untold(sheet.ability) and sheet.ability not in RESTRICTS_CHOICES
    return replace(
        sheet,
        moves=tuple(spare.pop() if hides_moves and untold(move) else move for move in sheet.moves),
        ability="runaway" if hides_ability and '"transform"' not in told else sheet.ability,
        item="pokeball" if untold(sheet.item) else sheet.item,
        nature=rng.choice(["bold", "timid"]),
        evs=(sheet.evs[0], 0, 0, 252, 0, 252),
        gender=sheet.gender or SPECIES[to_id(sheet.species)].gender,
        nickname="Secret",
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from([(0, [1]), (1, [0]), (SPECTATOR, [0, 1])]))
def test_states_that_differ_only_in_secrets_give_the_same_view(seed, viewer_and_hidden_sides):
    viewer, hidden = viewer_and_hidden_sides
    rng, told = Random(seed), ""
    for step, (state, events) in enumerate(random_game(seed)):
        told += msgspec.json.encode(view_events(events, viewer)).decode()
        if step % 3 == 0:
            other = with_other_secrets(state, hidden, told, rng)
            assert encode(other) != encode(state)
            assert view(other, viewer) == view(state, viewer)
            assert viewer == SPECTATOR or legal(other, viewer) == legal(state, viewer)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from(["gen9randombattle", "gen9ou"]), st.sampled_from([P1, SPECTATOR]))
def test_a_tera_type_is_a_secret_until_it_is_used(seed, format_id, viewer):
    for state, events in random_game(seed, format_id):
        if any(isinstance(event, Terastallized) and event.side == "p2" for event in events):
            break
        setup = SETUP_DECODER.decode(encode_setup(state))
        setup.teams = (setup.teams[0], tuple(replace(it, tera_type="Bug") for it in setup.teams[1]))
        other = decode_position(decode_setup(ENCODER.encode(setup)), encode_position(state))
        assert view(other, viewer) == view(state, viewer)


def test_at_the_start_only_the_foes_lead_is_known():
    game = duel("Mew: Pound", "Snorlax [Thick Fat] @ Leftovers: Rest; Onix: Tackle")
    foe = game.side(P2, viewer=P1)
    assert (foe.team_size, [mon.species for mon in foe.team]) == (2, ["Snorlax"])
    lead = foe.active
    assert (lead.hp, lead.max_hp, lead.moves) == (100, 100, ())
    assert (lead.ability, lead.item, lead.stats, lead.slot, lead.nickname) == (None,) * 5


def test_a_move_and_an_item_are_revealed_by_acting_and_a_quiet_ability_is_not():
    game = duel("Mew: Flamethrower", "Snorlax [Thick Fat] @ Leftovers: Tackle, Rest").play()
    foe = game.side(P2, viewer=P1).active
    assert ([(move.id, move.pp) for move in foe.moves], foe.item, foe.ability) == (
        [("tackle", None)],
        "leftovers",
        None,
    )


def test_events_give_exact_hp_only_to_its_owner():
    game = duel("Mew: Pound", "Snorlax: Splash").play()
    max_hp = {
        viewer: next(event.max_hp for event in view_events(game.events, viewer) if isinstance(event, Damaged))
        for viewer in (P1, P2, SPECTATOR, EVERYTHING)
    }
    assert max_hp == {P1: 100, P2: 235, SPECTATOR: 100, EVERYTHING: 235}


@pytest.mark.parametrize(("hp", "shown"), [(0, 0), (1, 1), (200, 50), (201, 51), (399, 99), (400, 100)])
def test_a_percentage_is_0_only_when_fainted_and_100_only_when_full(hp, shown):
    assert percent(hp, 400) == shown


def test_regenerator_heals_out_of_the_foes_sight():
    game = duel("Mew: Seismic Toss, Splash", "Slowbro [Regenerator]: Splash; Onix: Splash").play().play("Splash", 2)
    slowbro = game.side(P2).team[0]
    assert slowbro.hp == slowbro.max_hp
    assert game.side(P2, viewer=P1).team[0].hp == 71


def test_a_trapping_ability_is_revealed_only_to_the_one_that_it_traps():
    game = duel("Dugtrio [Arena Trap]: Splash", "Onix: Splash; Mew: Splash")
    assert game.legal(P2) == ["move splash"]
    assert game.side(P1, viewer=P2).active.ability == "arenatrap"
    assert game.side(P1, viewer=SPECTATOR).active.ability is None
    free = duel("Dugtrio [Arena Trap]: Splash", "Pidgey: Splash; Mew: Splash")
    assert free.side(P1, viewer=P2).active.ability is None


def test_imprison_reveals_only_the_moves_that_it_bars():
    game = duel("Mew: Imprison, Surf, Rest", "Lapras: Splash, Surf").play()
    assert [move.id for move in game.side(P1, viewer=P2).active.moves] == ["imprison", "surf"]
    assert [move.id for move in game.side(P1, viewer=SPECTATOR).active.moves] == ["imprison"]


def test_a_choice_lock_is_not_shown_to_the_foe():
    game = duel("Mew @ Choice Band: Pound, Surf", "Snorlax: Splash").play()
    assert game.volatiles(P1) == ["choicelock"]
    assert game.side(P1, viewer=P2).active.volatiles == ()


def test_a_refused_choice_tells_of_its_own_side_alone():
    game = duel("Mew: Pound", "Snorlax [Thick Fat] @ Leftovers: Rest")
    with pytest.raises(IllegalChoiceError) as refusal:
        game.play("Surf")
    assert str(refusal.value) == "p1 cannot choose move surf. It may choose: move pound."
