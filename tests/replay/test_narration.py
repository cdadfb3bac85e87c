from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine.condition import CONDITIONS
from arena.replay import phrases
from arena.replay.narration import describe, describe_result
from arena.replay.playback import play_back
from arena.replay.vocabulary import condition_name
from arena_protocol import Event
from arena_protocol import events as ev
from arena_protocol.api import Reason
from arena_protocol.frames import Names
from tests.replay.battles import NAMES, recorded

SNORLAX = ("p1", "Snorlax")


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (ev.Switched(*SNORLAX, 50, "M", 40, 100, "slp"), "Ann brings in Snorlax (40%, asleep)."),
        (ev.MoveUsed(*SNORLAX, "bodyslam"), "Ann's Snorlax uses Body Slam."),
        (ev.MoveUsed(*SNORLAX, "outrage", "rule:locked"), "Ann's Snorlax carries on with Outrage."),
        (ev.Damaged(*SNORLAX, 90, 235), "Ann's Snorlax is down to 90/235 HP."),
        (ev.Damaged(*SNORLAX, 9, 100, "item:lifeorb", "p1"), "Ann's Snorlax is hurt by its Life Orb, down to 9%."),
        (
            ev.Damaged(*SNORLAX, 9, 100, "item:rockyhelmet", "p2"),
            "Ann's Snorlax is hurt by the foe's Rocky Helmet, down to 9%.",
        ),
        (ev.Damaged(*SNORLAX, 9, 100, "rule:recoil"), "Ann's Snorlax takes recoil, down to 9%."),
        (ev.StageChanged(*SNORLAX, "spe", -2, -1), "Ann's Snorlax loses 2 stages of Speed, to -1."),
        (ev.StageChanged(*SNORLAX, "atk", 0, 6), "Ann's Snorlax is already at +6 Attack."),
        (ev.ItemLost(*SNORLAX, "chestoberry"), "Ann's Snorlax eats its Chesto Berry."),
        (ev.ItemLost(*SNORLAX, "leftovers", "move:knockoff", "p2"), "Ann's Snorlax loses its Leftovers (Knock Off)."),
        (ev.SideConditionStarted("p2", "spikes", 2), "Spikes lie on Bob's side (layer 2)."),
        (ev.FieldConditionStarted("raindance", "ability:drizzle", "p2"), "Rain sets in (Bob's Drizzle)."),
        (ev.VolatileStarted(*SNORLAX, "octolock"), "Ann's Snorlax is now under Octolock."),
        (ev.Previewed(*SNORLAX, 82, "M"), "Ann's team has Snorlax (level 82)."),
        (ev.Terastallized(*SNORLAX, "Ghost"), "Ann's Snorlax terastallizes into the Ghost type."),
        (ev.Revived(*SNORLAX, 50, 100), "Ann's Snorlax is revived on the bench, with 50%."),
        (ev.Unmasked("p1", "Zoroark", "Snorlax", 80, "M", 9, 100), "Ann's Snorlax turns out to be Zoroark (9%)."),
        (
            ev.Switched(*SNORLAX, 82, "M", 40, 230, tera_type="Dark", truly="Zoroark"),
            "Ann brings in Zoroark, disguised as Snorlax (Tera Dark, 40/230 HP).",
        ),
        (
            ev.FormChanged("p1", "Palafin", "Palafin-Hero", True, "ability:zerotohero", "p1"),
            "Ann's Palafin changes form to Palafin-Hero (its Zero to Hero).",
        ),
        (ev.FormChanged("p1", "Morpeko", "Morpeko"), "Ann's Morpeko goes back to its usual form."),
        (ev.VolatileEnded(*SNORLAX, "quarkdrivespe"), "Ann's Snorlax loses the Speed that Quark Drive gave it."),
        (ev.Unaffected(*SNORLAX, "condition:tox"), "Ann's Snorlax cannot be poisoned."),
        (
            ev.ItemShown(*SNORLAX, "leftovers", "move:poltergeist"),
            "Ann's Snorlax is seen to hold Leftovers (Poltergeist).",
        ),
        (ev.BattleEnded("p2"), "Bob wins."),
        (ev.BattleEnded("draw", "rule:turnlimit"), "The battle is a draw (the turn limit)."),
    ],
)
def test_wording(event, sentence):
    assert describe(event, NAMES) == sentence


def test_an_end_outside_the_rules_gives_its_reason():
    assert describe_result("p1", "resignation", NAMES) == "Ann wins (resignation)."
    assert describe_result("p2", "resigned", NAMES) == "Bob wins: Ann resigned."
    assert describe_result(None, "error", NAMES) == "The battle ends with no result: the server failed."


def test_every_reason_has_its_words():
    assert {"rules", *phrases.LOST, *phrases.NO_RESULT} == set(get_args(Reason))


def test_every_condition_has_a_name():
    assert {id for id in CONDITIONS if condition_name(id) == id} == {"", "confusion", "flinch", "sandstorm"}


def test_players_of_one_name_are_told_apart():
    assert describe(ev.Fainted(*SNORLAX), Names("bot", "bot")) == "bot (p1)'s Snorlax faints."


def test_a_name_is_not_a_template():
    assert describe(ev.MoveUsed(*SNORLAX, "rest"), Names("{move}{0}", "b")) == "{move}{0}'s Snorlax uses Rest."


@pytest.mark.parametrize("kind", get_args(Event))
@settings(derandomize=True, deadline=None, max_examples=5)
@given(data=st.data())
def test_every_event_has_a_sentence_under_every_phrase_and_unknown_ids(kind, data):
    fields = {field.name: data.draw(st.from_type(field.type)) for field in msgspec.structs.fields(kind)}
    keys = {key for name, table in vars(phrases).items() if name.isupper() for key in table}
    for key in sorted(keys | {"neverheardof"}):
        ids = {"cause": f"condition:{key}", "condition": key, "move": key, "status": key, "item": key}
        sentence = describe(kind(**{name: ids.get(name, value) for name, value in fields.items()}), NAMES)
        assert sentence.endswith(".") or kind is ev.TurnStarted


def test_real_battles_show_names_and_not_ids():
    words = {
        word.strip(".,()")
        for seed in range(20)
        for events, _ in play_back(recorded(seed))
        for event in events
        for word in describe(event, NAMES).split()
    }
    assert {"faints", "Leftovers"} <= words
    assert not words & {"", "leftovers", "brn", "par", "psn", "tox", "slp", "atk", "spe", "raindance", "stealthrock"}
