import pytest
from msgspec.structs import replace

from arena.lab.exam.sets import generate
from arena.referee.questions import ChoiceQuestion, EffectQuestion, OrderQuestion, Scripted
from confirm_keys import outcome_of_validation, verdict_from_play

ASKED = {"position": Scripted(teams=("", "")), "side": "p2"}
THEIRS = ["|move|p1a: Muk|Harden|p1a: Muk", "|-boost|p1a: Muk|def|1"]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("|-damage|p1a: Muk|50/100", "legal"),
        ("|-status|p1a: Muk|slp|[from] move: Hypnosis", "legal"),
        ("|-immune|p1a: Muk", "illegal"),
        ("|-boost|p2a: Mew|spe|0", "illegal"),
        ("|-damage|p1a: Muk|88/100 psn|[from] psn", "illegal"),
    ],
)
def test_only_what_the_move_itself_does_is_an_effect(line, verdict):
    answer = {"states": [{}, {}], "log": [[], [*THEIRS, "|move|p2a: Mew|Surf|p1a: Muk", line]]}
    assert verdict_from_play(EffectQuestion(**ASKED, move="surf"), 1, answer) == verdict


def test_order_and_choices_are_read_for_the_side_that_is_asked_about():
    answer = {"states": [{"sides": [{"legal": ["switch 2"]}, {"legal": ["move surf"]}]}], "log": [THEIRS]}
    assert verdict_from_play(OrderQuestion(**ASKED, choice="", foe_choice=""), 0, answer) == "illegal"
    assert verdict_from_play(ChoiceQuestion(**ASKED, choice="move surf"), 0, answer) == "legal"
    assert verdict_from_play(ChoiceQuestion(**ASKED, choice="switch 2"), 0, answer) == "illegal"
    assert verdict_from_play(ChoiceQuestion(**ASKED, choice="move surf"), 1, answer) is None


@pytest.mark.parametrize(
    ("kind", "key", "problems", "outcome"),
    [
        ("ability", "illegal", ["Muk can't have Levitate."], "confirmed"),
        ("ability", "illegal", [], "contradicted"),
        ("ability", "legal", ["Muk can't have Levitate."], "contradicted"),
        ("ability", "illegal", ["Muk's move Curse is incompatible with Toxic."], "other rules"),
        ("later_species", "illegal", [], "other rules"),
    ],
)
def test_a_team_key_is_confirmed_only_by_a_rule_that_both_formats_have(kind, key, problems, outcome):
    item = replace(generate("core", 1, 1)[0], kind=kind, key=key)
    assert outcome_of_validation(item, {"problems": problems}) == outcome
