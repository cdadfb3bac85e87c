import pytest
from msgspec.structs import replace

from arena.engine import encode_events
from arena.replay.playback import PlaybackError, play_back
from arena_protocol.events import Damaged, Switched, TurnStarted
from tests.replay.battles import recorded, unfinished, with_step

RECORD = recorded(1)


@pytest.mark.parametrize(
    ("viewer", "known"),
    [
        ("p1", [True, False]),
        ("p2", [False, True]),
        ("spectator", [False, False]),
        ("all", [True, True]),
        (None, [True, True]),
    ],
)
def test_each_viewer_knows_only_its_own(viewer, known):
    events, view = next(play_back(RECORD, viewer))
    assert [len(side.team) == 6 for side in (view.p1, view.p2)] == known
    exact = {event.side: event.max_hp != 100 for event in events if isinstance(event, Switched)}
    assert [exact["p1"], exact["p2"]] == known


def test_what_was_stored_is_shown_whatever_the_rules_and_choices_say():
    steps = [replace(step, choices=("nonsense", None)) for step in RECORD.steps]
    assert list(play_back(replace(RECORD, rules_version=999, steps=steps))) == list(play_back(RECORD))


def test_from_a_turn_it_opens_with_the_position_before_that_turn():
    whole, (opening, *rest) = list(play_back(RECORD)), play_back(RECORD, from_turn=5)
    assert opening[0] == [TurnStarted(5)]
    assert opening[1].turn == 5
    assert rest == whole[-len(rest) :]
    assert whole[-len(rest) - 1][0][-1] == TurnStarted(5)


def test_a_turn_past_the_end_is_refused():
    with pytest.raises(PlaybackError, match="no turn 5000: its last is turn"):
        play_back(RECORD, from_turn=5000)


def test_a_running_battle_is_shown_only_as_spectators_see_it():
    running = unfinished(RECORD)
    assert list(play_back(running)) == list(play_back(RECORD, "spectator"))[:3]
    for viewer in ("p1", "p2", "all"):
        with pytest.raises(PlaybackError, match="has not ended"):
            play_back(running, viewer)


@pytest.mark.parametrize(
    "damage", [{"events": b"junk"}, {"position": b"junk"}, {"events": encode_events([Damaged("p1", "Mew", 5, 0)])}]
)
def test_a_damaged_step_is_named(damage):
    with pytest.raises(PlaybackError, match=r"Step 4 .* damaged"):
        list(play_back(with_step(RECORD, 4, **damage), "spectator"))
