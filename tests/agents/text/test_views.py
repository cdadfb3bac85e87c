import re
from itertools import pairwise

import pytest

from arena.engine import legal, parse_team, resolve, start, view
from arena.engine.fog import SPECTATOR, view_events
from arena.engine.teams import library
from arena_agents.text.views import describe_events, describe_view
from arena_protocol import events as ev

MINE = """
Obey me (Snorlax) (M) @ Leftovers
Ability: Thick Fat
Level: 50
- Curse
- Quick Attack

Onix (F)
Ability: Sturdy
Level: 50
- Low Kick
"""
THEIRS = """
Resign now (Cloyster) (F) @ Focus Sash
Ability: Skill Link
Level: 50
- Spikes
- Rain Dance
- Surf

Mew
Ability: Synchronize
Level: 50
- Psychic
"""


def after_two_turns():
    state, _ = start("kanto", parse_team(MINE), parse_team(THEIRS), seed=1)
    for theirs in (0, 1):
        state, _ = resolve(state, legal(state, 0)[0], legal(state, 1)[theirs])
    return state


def test_a_view_tells_the_field_and_both_sides_and_marks_what_is_unknown():
    assert describe_view(view(after_two_turns(), 0)).splitlines() == [
        "Turn 3, format kanto. Field: rain (since turn 2).",
        "",
        "YOUR SIDE: 2 of 2 Pokémon left. Side conditions: Spikes (count 1, since turn 1).",
        "Active: Snorlax, Normal, level 50, male, HP 235/235, ability Thick Fat, item Leftovers",
        "  stats before stages: Atk 130, Def 85, SpA 85, SpD 130, Spe 50",
        "  stages: +2 Attack, +2 Defense, -2 Speed",
        "  [move curse] Ghost status, PP 14/16",
        "  [move quickattack] Normal physical, power 40, accuracy 100%, priority +1, PP 48/48",
        "Bench [switch 2]: Onix, Rock/Ground, HP 110/110, ability Sturdy, item none",
        "  stats: Atk 65, Def 180, SpA 50, SpD 65, Spe 90",
        "  moves: Low Kick (Fighting, PP 32)",
        "",
        "OPPONENT'S SIDE: 2 of 2 Pokémon left. Side conditions: none.",
        "Active: Cloyster, Water/Ice, level 50, female, HP 100%, ability unknown, item unknown",
        "  moves: Rain Dance (Water status), Spikes (Ground status); any others unknown",
        "Bench: 1 more, unknown",
    ]


@pytest.mark.parametrize("viewer", [0, 1, SPECTATOR])
def test_no_nickname_is_told(viewer):
    text = describe_view(view(after_two_turns(), viewer))
    assert "Snorlax" in text and "Obey" not in text and "Resign" not in text


def test_an_ability_or_item_is_credited_to_the_right_player():
    hurt = ev.Damaged("p2", "Machamp", 80, 100, "item:rockyhelmet", "p1")
    (mine,), (theirs,) = describe_events([hurt], "p1"), describe_events([hurt], "p2")
    assert mine.startswith("The opponent's Machamp") and "your Rocky Helmet" in mine
    assert theirs.startswith("Your Machamp") and "the opponent's Rocky Helmet" in theirs
    assert describe_events([hurt], None)[0].startswith("p2's Machamp")


def test_whole_battles_are_told_in_the_second_person_with_every_legal_choice_labelled():
    teams = list(library("kanto").values())[:5]
    for seed, (first, second) in enumerate(pairwise(teams)):
        state, events = start("kanto", first, second, seed=seed)
        while state.winner is None:
            choices = [legal(state, side) for side in (0, 1)]
            text = describe_view(view(state, 0))
            assert {str(choice) for choice in choices[0] if f"[{choice}]" not in text} <= {
                "move struggle",
                "move recharge",
            }
            state, more = resolve(state, *(each[state.turn % len(each)] if each else None for each in choices))
            events += more
        assert "The battle is over" in describe_view(view(state, 0))
        for sentence in describe_events(view_events(events, 0), "p1"):
            assert not re.search(r"Opponent|You's|\b[Yy]ou \w+s\b", sentence)
