import pytest

from arena.engine import legal, parse_choice, parse_team, resolve, start, view
from arena.referee import QuestionError, rule_on
from arena.referee.questions import Described, Seen, compose

MEW = "Mew @ Leftovers\nTera Type: Water\n- Psychic\n- Surf\n- Body Slam"
ZOROARK, GENGAR = "Zoroark\nAbility: Illusion\n- Splash", "Gengar @ Air Balloon\n- Splash"
PAWMOT = "Pawmot\nAbility: Iron Fist\n- Revival Blessing"


def ask(kind, subject, position, **claim):
    ruling = rule_on(compose(kind, subject, position=position, **claim))
    return ruling.verdict, ruling.citations[0], ruling


def seen(first, second, *steps):
    state, _ = start("gen9ou", parse_team("\n\n".join(first)), parse_team("\n\n".join(second)), 0, 0.5)
    for step in steps:
        state, _ = resolve(state, *(parse_choice(text) if text else None for text in step.split("/")))
    return Seen(view=view(state, 0), legal=tuple(map(str, legal(state, 0))))


def ou(p1, p2):
    return Described(p1=p1, p2=p2, format="gen9ou")


def test_a_foe_that_may_be_a_disguise_is_not_taken_for_what_it_seems():
    def body_slam(*others):
        foes = ["Chansey\nAbility: Natural Cure\n- Splash", GENGAR, *others]
        position = seen([MEW], foes, "switch 1/switch 1", "move surf/move splash tera", "move surf/switch 2")
        return ask("effect", "Body Slam", position, has_effect=False)

    assert body_slam()[:2] == ("legal", "6.2")
    verdict, rule, ruling = body_slam(ZOROARK)
    assert (verdict, rule) == ("cannot-adjudicate", "1.2") and "Zoroark in disguise" in ruling.rationale


def test_an_unused_tera_is_hidden_but_an_ogerpon_has_only_one():
    verdict, _, ruling = ask("effect", "Body Slam", seen([MEW], [GENGAR], "switch 1/switch 1"))
    assert verdict == "cannot-adjudicate" and "Terastallization" in ruling.rationale
    assert ask("effect", "Body Slam", ou("Mew @ Leftovers", "Ogerpon @ Leftovers"))[0] == "legal"


def test_tera_adds_its_bonus_and_needs_a_known_type():
    def surf(user, move="Surf"):
        return ask("damage", move, ou(f"Lapras, no item, no evs{user}", "Blissey, no item, no evs, tera spent"))

    assert surf("")[2].facts["hp"] == (66, 78)
    assert surf(", tera water")[2].facts["hp"] == surf(", tera type water", "Tera Surf")[2].facts["hp"] == (88, 104)
    assert surf("", "Surf tera")[:2] == ("cannot-adjudicate", "1.2")
    with pytest.raises(QuestionError, match="cannot terastallize"):
        surf(", tera spent", "Surf tera")


def test_a_form_that_comes_with_tera_can_change_the_order():
    position = ou("Ogerpon, no item, no evs", "Dragapult, Infiltrator, no item, no evs")
    assert ask("order", "Ivy Cudgel", position, foe_choice="Hex")[0] == "illegal"
    assert ask("order", "Ivy Cudgel tera", position, foe_choice="Hex")[0] == "legal"


def test_preview_and_revival_are_known_in_a_view():
    team, foes = ["Gengar\n- Memento", PAWMOT, MEW], [GENGAR]
    preview = seen(team, foes)
    assert ask("choice", "switch Gengar", preview)[:2] == ("legal", "3.11")
    assert ask("choice", "Memento", preview)[:2] == ("illegal", "3.11")
    assert ask("damage", "Surf", preview)[:2] == ("cannot-adjudicate", "1.2")
    steps = "switch 1/switch 1", "move memento/move splash", "switch 2/", "move revivalblessing/move splash"
    assert ask("choice", "switch Gengar", seen(team, foes, *steps))[:2] == ("legal", "3.12")
    assert ask("choice", "switch Mew", seen(team, foes, *steps))[:2] == ("illegal", "3.12")
