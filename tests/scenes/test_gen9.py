from random import Random

import msgspec
import pytest

from arena import engine
from arena.cli.board import draw_board
from arena.dealing import deal_team, random_team
from arena.replay.choices import choice_name, find_choice
from arena.scenes.buttons import heading, move_buttons, switch_buttons
from arena.scenes.scene import lines_of, scene_of
from arena_agents.text.choices import list_choices
from arena_agents.text.views import describe_events, describe_view
from arena_protocol import Request
from tests.scenes.gen9 import DISGUISED, NAMES, REVIVING, request_after


def all_shown(request):
    view = request.view
    board = "".join(text for line in draw_board(view, NAMES, ascii_only=True) for text, _ in line)
    page = msgspec.json.encode([scene_of(view).p1.cards[view.p1.active_index], lines_of(request.events[5:], NAMES)])
    active = [line for line in describe_view(view).splitlines() if line.startswith("Active")]
    return [board, page.decode(), "\n".join(active), "\n".join(describe_events(request.events[5:], view.seat))]


def test_only_its_owner_is_shown_a_disguise():
    assert all("Zoroark" in it and "Palafin" in it for it in all_shown(request_after(DISGUISED)))
    assert all("Zoroark" not in it and "Palafin" in it for it in all_shown(request_after(DISGUISED, side=1)))


def test_tera_buttons_show_the_moves_as_they_would_be():
    request = request_after(DISGUISED)
    plain, tera = move_buttons(request)[0], move_buttons(request, tera=True)[0]
    assert (plain.choice, plain.type, plain.effect[0]) == ("move terablast", "Normal", "½")
    assert (tera.choice, tera.type, tera.effect[0]) == ("move terablast tera", "Fire", "4")
    assert move_buttons(request)[0] == plain
    assert move_buttons(request_after([*DISGUISED, ("move splash tera", "move splash")]), tera=True) == []


def test_a_switch_is_called_what_it_does():
    preview, revival = request_after([]), request_after(REVIVING)
    assert (heading(preview), heading(revival)) == ("Choose your lead", "Choose whom to revive")
    assert list_choices(preview).startswith("switch 1 (lead with Zoroark), ")
    assert list_choices(revival) == "switch 1 (revive Zoroark)"
    assert [it.note for it in switch_buttons(revival)] == ["fainted", "in battle", ""]
    assert "Active" not in describe_view(preview.view) and "Rapid" not in describe_view(preview.view)


@pytest.mark.parametrize(
    ("steps", "text", "choice"),
    [
        (DISGUISED, "Tera Blast", "move terablast"),
        (DISGUISED, "Tera Tera Blast", "move terablast tera"),
        (DISGUISED, "Tera Splash", "move splash tera"),
        (DISGUISED, "Splash (Terastallize)", "move splash tera"),
        (DISGUISED, "move tera splash", "move splash tera"),
        (DISGUISED, "Tera Fire + Splash", "move splash tera"),
        (DISGUISED, "Tera Water Splash", None),
        (DISGUISED, "tera", None),
        (DISGUISED, "revive Pawmot", None),
        ([], "lead Pawmot", "switch 2"),
        ([], "switch 2 (lead with Pawmot)", "switch 2"),
        (REVIVING, "Revive Zoroark", "switch 1"),
    ],
)
def test_a_choice_is_read_as_people_write_it(steps, text, choice):
    assert find_choice(text, request_after(steps)) == choice


@pytest.mark.parametrize(("format_id", "deal"), [("gen9randombattle", deal_team), ("gen9customgame", random_team)])
def test_each_choice_of_random_battles_has_a_live_button_and_a_name_that_finds_it(format_id, deal):
    for seed in range(2):
        rng = Random(seed)
        state, events = engine.start(format_id, deal(format_id, rng), deal(format_id, rng), seed)
        while state.winner is None and state.turn < 30:
            legal = [engine.legal(state, side) for side in (0, 1)]
            view, told = engine.view(state, 0), engine.view_events(events, 0)
            request = Request(1, state.turn, [it.text for it in legal[0]], view, told, NAMES)
            buttons = [*move_buttons(request), *move_buttons(request, tera=True), *switch_buttons(request)]
            assert [it.choice for it in buttons if it.legal] == request.legal
            if len({mon.species for mon in view.me.team}) == len(view.me.team):
                assert [
                    find_choice(choice_name(it, view.me, view.preview), request) for it in request.legal
                ] == request.legal
            assert all(all_shown(request)[:2]) and all(line.text for line in lines_of(told, NAMES))
            state, events = engine.resolve(state, *(rng.choice(it) if it else None for it in legal))
