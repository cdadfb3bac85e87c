import pytest

from arena.engine import legal, view, view_events
from arena.scenes.buttons import move_buttons, switch_buttons
from arena.scenes.scene import lines_of, scene_of
from arena_protocol import Request
from arena_protocol.frames import Names
from tests.engine.duel import P1, duel
from tests.engine.games import random_game

NAMES = Names("Red", "Blue")


def request(state, side=P1):
    return Request(1, state.turn, [str(it) for it in legal(state, side)], view(state, side), [], NAMES)


@pytest.mark.parametrize(
    ("move", "foe", "effect"),
    [
        ("Freeze-Dry", "Gyarados", "4\u00d7 effective"),
        ("Seismic Toss", "Onix", "fixed damage"),
        ("Seismic Toss", "Gengar", "no effect"),
        ("Thunder Wave", "Onix", "no effect"),
        ("Earthquake", "Gastly [Levitate]", "no effect"),
        ("Surf", "Vaporeon [Water Absorb]", "½\u00d7 resisted"),
    ],
)
def test_effectiveness_is_the_engines_from_what_the_seat_can_know(move, foe, effect):
    (button,) = move_buttons(request(duel(f"Mew: {move}", f"{foe}: Splash").state))
    assert button.effect == effect


def test_a_revealed_ability_counts():
    game = duel("Mew: Surf", "Vaporeon [Water Absorb]: Splash").play()
    assert move_buttons(request(game.state))[0].effect == "no effect"


def test_each_legal_choice_of_random_battles_has_one_live_button_and_each_step_a_scene():
    for seed in range(12):
        for state, events in random_game(seed):
            asked = request(state)
            buttons = [*move_buttons(asked), *switch_buttons(asked)]
            assert [it.choice for it in buttons if it.legal] == asked.legal
            assert scene_of(asked.view).p2.unseen + len(asked.view.foe.team) == 6
            assert all(line.text for line in lines_of(view_events(events, P1), NAMES))
