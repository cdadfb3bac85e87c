from arena.engine import SPECTATOR, decode, encode, view
from arena_protocol.events import Previewed, Switched
from tests.engine.duel import P1, P2, WITH_PREVIEW, duel

MINE = "Mew: Splash; Gyarados [Intimidate]: Splash; Onix: Splash"
THEIRS = "Abra @ Leftovers: Splash; Urshifu-Rapid-Strike: Splash"


def test_each_side_sees_the_others_species_and_picks_a_lead():
    game = duel(MINE, THEIRS, format=WITH_PREVIEW)
    assert (game.state.turn, view(game.state, SPECTATOR).preview) == (0, True)
    assert game.events == game.told(Previewed) and len(game.events) == 5
    assert (game.legal(P1), game.legal(P2)) == (["switch 1", "switch 2", "switch 3"], ["switch 1", "switch 2"])
    assert [(it.item, it.moves) for it in game.side(P2, viewer=P1).team] == [(None, ())] * 2
    game.play(2, 1)
    assert [it.pokemon for it in game.told(Switched)] == ["Gyarados", "Abra"]
    assert (game.state.turn, view(game.state, P1).preview, game.p2.boosts) == (1, False, {"atk": -1})
    assert game.side(P1, viewer=P2).active.species == "Gyarados"


def test_urshifus_form_is_hidden_until_it_enters():
    game = duel(MINE, THEIRS, format=WITH_PREVIEW)
    assert "Rapid" not in repr((game.events, view(game.state, P1), view(game.play(1, 1).state, P1)))
    assert game.play("Splash", 2).side(P2, viewer=P1).active.types == ("Fighting", "Water")


def test_a_state_carries_the_rules_of_a_format_that_its_reader_lacks():
    state = duel(MINE, THEIRS, format=WITH_PREVIEW).state
    assert decode(encode(state)).setup.format == WITH_PREVIEW
