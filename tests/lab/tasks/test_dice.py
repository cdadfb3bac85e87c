import pytest

from arena.engine import Setup, encode_position, fix_luck, legal, parse_team, resolve
from arena.lab.tasks.verifiers.dice import outcomes
from arena.lab.tasks.verifiers.sets import face_off
from arena.lab.tasks.verifiers.verifier import VerifierError


def duel(mine, theirs):
    state = face_off("kanto", parse_team(mine).sets, parse_team(theirs).sets)
    return state, legal(state, 0)[0], legal(state, 1)[0]


def under_seed(state, first, second, seed):
    state = fix_luck(state, None)
    state.setup = Setup(state.setup.format, state.setup.teams, seed)
    after = resolve(state, first, second)[0]
    after.rolls1 = after.rolls2 = 0
    return encode_position(after)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("Jolteon\n- Thunder", "Chansey\n- Sing"),
        ("Chansey\n- Seismic Toss", "Vileplume\nAbility: Effect Spore\n- Sleep Powder"),
        ("Chansey\n- Sing", "Chansey\n- Thunder Wave"),
    ],
    ids=["miss, critical, roll and side effect", "a roll with four results", "a speed tie"],
)
def test_whatever_real_dice_give_is_among_the_outcomes(mine, theirs):
    step = duel(mine, theirs)
    found = {encode_position(after) for after, _ in outcomes(*step)}
    seen = {under_seed(*step, seed) for seed in range(10**6, 10**6 + 400)}
    assert len(seen) > 4
    assert seen <= found


def test_one_side_can_miss_while_the_other_hits():
    step = duel("Jolteon\n- Thunder Wave", "Chansey\n- Toxic")
    statuses = {(after.p1.status.id, after.p2.status.id) for after, _ in outcomes(*step)}
    assert statuses == {("", ""), ("tox", ""), ("", "par"), ("tox", "par")}


def test_each_damage_roll_is_tried_with_and_without_a_critical_hit():
    step = duel("Mewtwo @ Choice Band\n- Strength", "Chansey\nEVs: 252 HP\nLevel: 100\nIVs: 0 Def\n- Splash")
    assert len({after.p2.hp for after, _ in outcomes(*step)}) == 32


def test_too_many_dice_are_an_error_and_no_verdict(monkeypatch):
    monkeypatch.setattr("arena.lab.tasks.verifiers.dice._MOST_SEEDS", 100)
    with pytest.raises(VerifierError, match="too many dice"):
        outcomes(*duel("Cloyster\nAbility: Skill Link\n- Icicle Spear", "Snorlax\n- Splash"))
