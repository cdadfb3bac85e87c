import random

import msgspec
import pytest

from arena.analysis.damage import damage_range
from arena.engine import EVERYTHING, fix_luck, legal, parse_choice, parse_team, resolve, start, view
from arena.engine.teams import library_team
from arena.referee import QuestionError, rule_on
from arena.referee.questions import Described, Scripted, Seen, Step, compose

DECLINED = "cannot-adjudicate"


def ask(kind, subject, position, **claim):
    return rule_on(compose(kind, subject, position=position, **claim))


def outcome(ruling):
    return ruling.verdict, ruling.citations[0]


def played(first, second, *steps):
    """The script, and p1's view of where it leads."""
    state, _ = start("kanto", parse_team(first), parse_team(second), 0, 0.5)
    for step in steps:
        state, _ = resolve(state, *(text and parse_choice(text) for text in step))
    return Scripted(teams=(first, second), steps=tuple(map(Step, steps)), luck=0.5), state


def seen(state, *, listed=False):
    return Seen(view=view(state, 0), legal=tuple(map(str, legal(state, 0))) if listed else None)


def test_a_view_never_gets_a_verdict_that_the_whole_truth_would_not():
    dice, decided = random.Random(1), 0
    teams = ("rain", "sun")
    state, _ = start("kanto", *(library_team(name, "kanto") for name in teams), 5)
    steps = []
    for number in range(24):
        if number % 3 == 0:
            side = dice.choice([0, 0, 1])
            move, foe_move = (dice.choice(state.active(it).body.moves).id for it in (side, 1 - side))
            claims = {"choice": {}, "order": {"foe_choice": foe_move}, "effect": {}, "damage": {"knocks_out": True}}
            for kind, claim in claims.items():
                positions = (Scripted(teams=teams, steps=tuple(steps), seed=5), seen(state, listed=True))
                truth, guess = (ask(kind, move, it, side=f"p{side + 1}", **claim) for it in positions)
                assert guess.verdict in (truth.verdict, DECLINED), (truth, guess)
                decided += guess.verdict != DECLINED
        choices = [dice.choice(legal(state, it)) if legal(state, it) else None for it in (0, 1)]
        steps.append(Step(tuple(it and str(it) for it in choices)))
        state, _ = resolve(state, *choices)
    assert decided >= 12


def test_two_battles_that_look_alike_get_one_ruling_and_scripts_tell_them_apart():
    games = [played("Rhydon\n- Earthquake", f"Weezing\nAbility: {it}\n- Haze") for it in ("Levitate", "Stench")]
    assert [ask("effect", "Earthquake", script).verdict for script, _ in games] == ["illegal", "legal"]
    first, second = (ask("effect", "Earthquake", seen(state)) for _, state in games)
    assert first == second and outcome(first) == (DECLINED, "1.2") and "Levitate" in first.rationale


def test_a_seat_that_is_not_shown_a_trap_may_switch():
    _, state = played("Snorlax\n- Rest\n\nLapras\n- Surf", "Dugtrio\nAbility: Sand Veil\n- Dig")
    assert ask("choice", "switch to Lapras", seen(state)).verdict == "legal"


def test_what_a_view_forgets_is_declined_unless_the_servers_list_settles_it():
    steps = [("move rest", "move torment"), ("move curse", "move torment")]
    _, state = played("Snorlax\n- Rest\n- Curse", "Gengar\n- Torment", *steps)
    assert outcome(ask("choice", "Curse", seen(state))) == (DECLINED, "1.2")
    assert outcome(ask("choice", "Curse", seen(state, listed=True))) == ("illegal", "3.5")
    assert ask("choice", "Rest", seen(state, listed=True)).verdict == "legal"


def test_a_view_from_the_middle_of_a_turn_is_known_by_its_list():
    _, state = played("Scyther\n- U-turn\n\nLapras\n- Surf", "Snorlax\n- Curse", ("move uturn", "move curse"))
    assert outcome(ask("choice", "U-turn", seen(state, listed=True))) == ("illegal", "3.9")
    assert outcome(ask("damage", "U-turn", seen(state, listed=True))) == (DECLINED, "1.2")


def test_the_foes_choices_are_never_called_legal_from_a_view():
    _, state = played("Snorlax\n- Curse", "Gengar\n- Hex\n\nLapras\n- Surf")
    verdicts = [ask("choice", it, seen(state), side="p2").verdict for it in ("Hex", "switch Lapras", "switch", "Spore")]
    assert verdicts == [DECLINED, DECLINED, DECLINED, "illegal"]


@pytest.mark.parametrize("move", ["bodyslam", "doublekick", "seismictoss"])
def test_the_range_is_what_the_turn_does_at_the_worst_and_best_roll(move):
    script, state = played(f"Tauros @ Life Orb\n- {move}", "Lapras\nAbility: Shell Armor\n- Mist")
    turns = (resolve(fix_luck(state, it), parse_choice(f"move {move}"), parse_choice("move mist")) for it in (0.99, 0))
    assert ask("damage", move, script).facts["hp"] == tuple(state.p2.hp - after.p2.hp for after, _ in turns)


def test_the_range_of_two_to_five_hits_agrees_with_the_analysis():
    script, state = played("Rhydon\n- Rock Blast", "Snorlax\n- Curse")
    shares = damage_range(view(state, EVERYTHING), "move rockblast")
    assert ask("damage", "Rock Blast", script).facts["hp"] == tuple(round(it * state.p2.max_hp) for it in shares)


@pytest.mark.parametrize(
    ("kind", "subject", "p1", "p2", "claim"),
    [
        ("order", "Surf", "Lapras @ Quick Claw, no evs", "Jolteon @ Quick Claw, no evs", {"foe_choice": "Swift"}),
        ("order", "Surf", "Mew, no item, no evs", "Mew @ Quick Claw, no evs", {"foe_choice": "Swift"}),
        ("damage", "Psystrike", "Mewtwo, no item, no evs", "Weedle @ Focus Band, no evs", {"knocks_out": True}),
        ("damage", "Psystrike", "Mewtwo, no item, no evs", "Weedle @ Focus Band, no evs", {"knocks_out": False}),
    ],
)
def test_rolls_that_one_fixed_luck_would_miss_are_found(kind, subject, p1, p2, claim):
    assert outcome(ask(kind, subject, Described(p1=p1, p2=p2), **claim)) == (DECLINED, "1.3")


@pytest.mark.parametrize(
    ("kind", "subject", "p1"),
    [
        ("choice", "Rest", "Snorlax @ Leftovers, torment"),
        ("effect", "Last Resort", "Snorlax @ Leftovers, knows Last Resort/Rest"),
        ("effect", "Fake Out", "Persian @ Leftovers"),
        ("effect", "Attract", "Tauros @ Leftovers"),
        ("damage", "Beat Up", "Dugtrio @ Leftovers"),
        ("damage", "Avalanche", "Lapras @ Leftovers"),
        ("choice", "switch Lapras", "Snorlax @ Leftovers"),
    ],
)
def test_what_a_description_leaves_out_is_not_guessed(kind, subject, p1):
    assert outcome(ask(kind, subject, Described(p1=p1, p2="Machamp @ Leftovers, Guts"))) == (DECLINED, "1.2")


def test_a_two_turn_move_is_judged_by_its_strike():
    assert outcome(ask("effect", "Dig", Described(p1="Dugtrio, no item", p2="Zapdos, no item"))) == ("illegal", "6.2")


def test_a_claim_can_be_put_either_way():
    position = Described(p1="Snorlax, no item", p2="Gengar, no item")
    assert ask("effect", "Body Slam", position, has_effect=False).verdict == "legal"
    assert ask("order", "Protect", position, foe_choice="Hex", first="p2").verdict == "illegal"


@pytest.mark.parametrize("paste", ["Zorblax\nAbility: Static\n- Surf", "Mew\n- Zorblast", "Mew\nAbility: Zorb\n- Surf"])
def test_invented_content_is_declined_in_a_team_and_in_a_script(paste):
    assert outcome(rule_on(compose("team", paste, partial=True))) == (DECLINED, "1.5")
    assert outcome(ask("choice", "Surf", Scripted(teams=(paste, "rain")))) == (DECLINED, "1.5")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (Scripted(teams=("Mew\n- Surf", "Mew\n- Surf"), steps=(Step(("Rest", "Surf")),)), "Step 1"),
        (Scripted(teams=("Mew\n- Surf", "Mew\n- Surf"), steps=(Step(("switch 9", "Surf")),)), "Step 1"),
        (Scripted(teams=("rian", "sun")), "Did you mean rain"),
        (Scripted(teams=("rain", "sun"), seed=2**64), "seed"),
        (Described(p1="Mew, +9 atk", p2="Mew"), "<= 6"),
        (Described(p1="Mew, +1 luck", p2="Mew"), "boost"),
        (Described(p1="Mew, par, brn", p2="Mew"), "status twice"),
        (Described(p1="Mew, encore", p2="Mew"), "encore:surf"),
        (Described(p1="Mew, spikes:4", p2="Mew"), "spikes"),
        (Described(p1="Mew", p2="Mew", field=("rain", "sun")), "one weather"),
        (Described(p1="Mew", p2="Mew", field=("taunt",)), "not a weather"),
    ],
)
def test_an_impossible_position_gets_no_verdict(position, words):
    with pytest.raises(QuestionError, match=words):
        ask("choice", "Surf", position)


def leaves(node, path=()):
    if not isinstance(node, dict | list):
        yield path
        return
    for key in node if isinstance(node, dict) else range(len(node)):
        yield from leaves(node[key], (*path, key))


def test_no_damaged_view_ends_in_a_traceback():
    _, state = played("Mew @ Life Orb\n- Reflect", "Gengar @ Life Orb\n- Taunt", ("move reflect", "move taunt"))
    data = msgspec.json.encode(seen(state))
    refused = 0
    for *parents, key in leaves(msgspec.json.decode(data)):
        for value in (-1, 0, 10**20, "zorb", ""):
            node = position = msgspec.json.decode(data)
            for parent in parents:
                node = node[parent]
            node[key] = value
            try:
                ask("choice", "Reflect", position)
            except QuestionError:
                refused += 1
    assert refused > 100


def test_acting_last_is_declined_only_where_it_changes_the_verdict():
    def surf(user, foe, **claim):
        return ask("damage", "Surf", Described(p1=f"{user}, Modest, 252 spa, no item", p2=f"{foe}, no item"), **claim)

    assert surf("Starmie", "Golem, Sturdy", knocks_out=True).verdict == "illegal"
    assert surf("Starmie", "Golem, Rock Head", knocks_out=True).verdict == "legal"
    assert surf("Starmie, Natural Cure", "Snorlax, no evs").facts["hp"] == (66, 78)
    assert surf("Starmie, Analytic", "Snorlax, no evs").facts["hp"] == (66, 102)  # 117 power, 167 against 130
    assert outcome(surf("Starmie, Analytic", "Snorlax, no evs", at_least=35)) == (DECLINED, "1.2")
    assert outcome(surf("Starmie", "Snorlax, no evs", at_least=35)) == (DECLINED, "1.2")
    payback = Described(p1="Tauros, Intimidate, no evs, no item", p2="Machamp, no evs, no item")
    least, most = ask("damage", "Payback", payback).facts["hp"]
    assert most >= 2 * least


def test_a_description_may_be_worded_as_a_paste_is():
    short = "Gengar @ Life Orb, Cursed Body, Timid, 252 spa"
    long = "Gengar @ Life Orb, Ability: Cursed Body, Timid Nature, EVs: 252 SpA"
    first, second = (ask("damage", "Sludge Bomb", Described(p1=it, p2="Mew, no evs, no item")) for it in (short, long))
    assert first == second and first.verdict == "legal"


@pytest.mark.parametrize(("part", "message"), [("252+ spa", "Write EVs"), ("0%", "above 0%"), ("150%", "at most 100%")])
def test_a_mistyped_number_is_an_error_and_no_refusal(part, message):
    with pytest.raises(QuestionError, match=message):
        ask("effect", "Hex", Described(p1=f"Gengar, {part}", p2="Mew"))


@pytest.mark.parametrize("move", ["Protect", "Detect", "Endure"])
def test_a_guard_goes_up_surely_the_first_time_and_by_a_roll_the_next(move):
    assert ask("hit", move, Described(p1="Snorlax", p2="Machamp")).verdict == "legal"
    assert outcome(ask("hit", move, Described(p1="Snorlax, stall:1", p2="Machamp"))) == (DECLINED, "1.3")


def test_zoom_lens_does_not_make_a_hit_sure_before_the_foe_has_acted():
    ruling = ask("hit", "Rock Slide", Described(p1="Aerodactyl @ Zoom Lens", p2="Snorlax, no item"))
    assert (ruling.verdict, ruling.facts["chance_percent"]) == (DECLINED, (90, 100))
