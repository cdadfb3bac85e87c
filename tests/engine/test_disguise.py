import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from arena.engine import SPECTATOR, decode, encode, view, view_events
from arena_protocol.events import Damaged, Healed, Switched, Unmasked
from tests.engine.duel import P1, P2, WITH_TERA, duel
from tests.engine.games import random_game

FOE = "Slowpoke: Splash, Will-O-Wisp, Pound"
# Absol and Zoroark are both Dark, so the foe's moves do the same to each.
TEAM = (
    "Abra (M): Splash; Zoroark (M) <Fire> [Illusion] @ Leftovers: Swords Dance, Substitute; "
    "Absol (M) <Fire> @ Leftovers: Swords Dance, Substitute"
)


def seen_by(game, viewer):
    return view(game.state, viewer), view_events(game.events, viewer)


@pytest.mark.parametrize("preview", [False, True])
@pytest.mark.parametrize("viewer", [P2, SPECTATOR])
def test_onlookers_cannot_tell_a_disguise_from_the_real_one_on_the_field_or_after(viewer, preview):
    false, true = (duel(TEAM, FOE, format=replace(WITH_TERA, preview=preview)) for _ in range(2))
    steps = [(1, 1, 1)] * preview + [
        (2, 3, "Will-O-Wisp"),
        *((it, it, "Splash") for it in ("Substitute", "Swords Dance tera", 1, "Splash")),
    ]
    for falsely, truly, reply in steps:
        false.play(falsely, reply), true.play(truly, reply)
        assert without_hp(seen_by(false, viewer)) == without_hp(seen_by(true, viewer))
        assert view(decode(encode(false.state)), viewer) == view(false.state, viewer)
    absol = false.side(P1, viewer).team[-1]
    assert (absol.species, absol.item, len(absol.moves), absol.types) == ("Absol", "leftovers", 2, ("Fire",))
    assert absol.hp < 100


def without_hp(told):
    """A sixteenth rounds differently on another total."""
    return [part for part in repr(told).split(", ") if not part.startswith("hp=")]


def test_its_own_side_is_told_the_truth():
    game = duel(TEAM, FOE).play(2)
    (entry,) = (it for it in view_events(game.events, P1) if isinstance(it, Switched))
    own = game.side(P1, viewer=P1).active
    assert (entry.pokemon, entry.truly, own.species, own.disguise) == ("Absol", "Zoroark", "Zoroark", "Absol")


def test_a_hit_unmasks_it_and_what_it_did_becomes_its_own():
    game = duel(TEAM, FOE).play(2).play("Swords Dance", "Pound")
    assert [(it.pokemon, it.disguise) for it in game.told(Unmasked)] == [("Zoroark", "Absol")]
    seen = game.side(P1, viewer=P2)
    assert [it.species for it in seen.team] == ["Abra", "Zoroark"]
    assert ([it.id for it in seen.active.moves], seen.active.ability) == (["swordsdance"], "illusion")


def test_once_seen_it_seems_to_stay_as_it_left_whatever_befalls_it_in_disguise():
    game = duel(TEAM, FOE).play(2, "Pound").play(1)
    before = game.side(P1, viewer=P2).team[1]
    game.play(2, "Will-O-Wisp").play("Substitute").play(1)
    _, zoroark, absol = game.side(P1, viewer=P2).team
    assert (zoroark, absol.status) == (before, "brn")
    assert game.play(3).side(P1, viewer=P2).active.status == ""


def test_with_nobody_left_to_copy_it_enters_as_itself():
    assert duel("Zoroark [Illusion]: Splash", FOE).side(P1, viewer=P2).active.species == "Zoroark"


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 2**32))
def test_a_view_never_knows_more_of_who_is_there_than_the_events_have_told(seed):
    named, front, hp = set(), "", 100
    for state, events in random_game(seed, "gen9randombattle", ["illusion"] * 4):
        for event in view_events(events, P1):
            if isinstance(event, Switched | Unmasked) and event.side == "p2":
                named.add(front := event.pokemon)
                hp = event.hp
            elif isinstance(event, Damaged | Healed) and event.side == "p2":
                assert event.pokemon == front
                hp = event.hp
        foe = view(state, P1).foe
        assert {it.species for it in foe.team} <= named and foe.active.species == front
        assert foe.active.hp in (hp, 0) or foe.active.form


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 2**32))
def test_a_previewed_pokemon_stays_as_previewed_until_it_is_named(seed):
    steps = random_game(seed, "gen9ou", ["illusion"] * 4)
    untouched = {it.species: it for it in view(next(steps)[0], P1).foe.team}
    for state, events in steps:
        for event in view_events(events, P1):
            if isinstance(event, Switched | Unmasked) and event.side == "p2":
                untouched = {name: it for name, it in untouched.items() if not event.pokemon.startswith(name)}
        assert all(it in view(state, P1).foe.team for it in untouched.values())
