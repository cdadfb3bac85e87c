from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from arena.engine import encode, legal, parse_choice, parse_team, resolve, start
from arena.engine.dice import TO_HIT
from arena.lab.bench.replays import record_of
from arena.lab.decisions.games import Game
from arena.lab.decisions.luck import measure_luck, score_luck
from arena.lab.decisions.recovery import recover
from arena.replay.record import Fork
from tests.lab.bench.scripted import Scripted

SNORLAX = "Snorlax\nAbility: Immunity\n- Splash"


def opening(first, second, seed):
    return start("kanto", parse_team(first), parse_team(second), seed)[0]


def each(value):
    return lambda states: [[value(state) for state in states]]


def is_hurt(state):
    return float(state.p2.hp < state.p2.max_hp)


def is_about_zero(lucks):
    return stdev(lucks) > 0 and abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_a_hit_and_a_miss_are_worth_their_odds():
    lucks = {0: [], 1: []}
    for seed in range(40):
        state = opening("Raichu\nAbility: Static\n- Thunder", SNORLAX, seed)
        found = measure_luck(state, [("move thunder", "move splash")], each(is_hurt))
        lucks[found.chances[1]].append(found.total)
    assert (fmean(lucks[1]), fmean(lucks[0])) == pytest.approx((0.3, -0.7), abs=0.07)


def test_fresh_dice_keep_the_genders_that_the_seed_drew():
    def is_in_love(state):
        return float(len(state.p2.volatiles.entries))

    states = [opening("Clefable\nAbility: Magic Guard\n- Attract", SNORLAX, seed) for seed in range(8)]
    choices = parse_choice("move attract"), parse_choice("move splash")
    found = [measure_luck(state, [("move attract", "move splash")], each(is_in_love)) for state in states]
    assert [it.chances[1] for it in found] == [is_in_love(resolve(state, *choices)[0]) for state in states]
    assert {it.chances[1] for it in found} == {0, 1} and {it.total for it in found} == {0}


def test_the_length_of_a_sleep_is_luck_when_it_is_rolled_and_not_again():
    turns = [("move spore", "move splash"), *[("move splash", "move splash")] * 3]
    states = [opening("Parasect\nAbility: Damp\n- Spore\n- Splash", SNORLAX, seed) for seed in range(12)]
    found = [measure_luck(state, turns, each(lambda it: it.p2.status_count / 4)) for state in states]
    assert is_about_zero([it.luck[1] for it in found])
    assert {luck for it in found for luck in it.luck[2:]} == {0}


def test_a_step_in_mid_turn_has_the_luck_of_its_own_rolls():
    team = "Jolteon\nAbility: Volt Absorb\n- Volt Switch\n\n" + SNORLAX
    turn = [("move voltswitch", "move dynamicpunch"), ("switch 2", None)]
    states = [opening(team, "Machamp\nAbility: Guts\n- Dynamic Punch", seed) for seed in range(30)]
    found = [measure_luck(state, turn, each(lambda it: float(it.p1.hp == it.p1.max_hp))) for state in states]
    assert {it.luck[1] for it in found} == {0} and is_about_zero([it.luck[2] for it in found])
    assert fmean([abs(it.luck[2]) for it in found]) == pytest.approx(0.5, abs=0.07)


def test_a_value_function_cannot_tell_the_real_outcome_by_its_dice_or_its_place():
    seen = []

    def by_place(states):
        seen.append({state.setup.dice.roll(2, 0, TO_HIT, 0) for state in states})
        return [[float(place == 1) for place in range(len(states))]]

    states = [opening("Machamp\nAbility: Guts\n- Dynamic Punch", SNORLAX, seed) for seed in range(60)]
    assert is_about_zero([measure_luck(it, [("move dynamicpunch", "move splash")], by_place).total for it in states])
    for state, rolls in zip(states, seen, strict=True):
        assert len(rolls) == 1 and state.setup.dice.roll(2, 0, TO_HIT, 0) not in rolls


def test_it_is_the_same_every_time_and_leaves_the_state_alone():
    state = opening("Raichu\nAbility: Static\n- Thunder", SNORLAX, 3)
    before, turns = encode(state), [(str(legal(state, 0)[0]), "move splash")] * 2
    assert measure_luck(state, turns) == measure_luck(state, turns) and encode(state) == before


def test_a_game_has_an_entry_for_each_step_and_one_without_choices_or_a_fork_has_no_luck(tmp_path):
    run = Scripted(tmp_path, "ab", teams=3)
    record = record_of(run.play(next(at for at in run.plan if at.team == "offence")))
    found = score_luck(Game(record))
    assert len(found.chances) == len(found.luck) == len(found.turns) == len(record.steps)
    assert found.fair and any(found.luck) and found.chances[-1] == (record.winner == "p1")
    assert fmean(found.totals) == pytest.approx(found.total, abs=1e-3) and len(set(found.totals)) == 2
    bare = [replace(step, choices=(None, None), choosers=(None, None)) for step in record.steps]
    stripped, fork = replace(record, steps=bare), replace(record, fork=Fork("x", 2, record.names))
    for game in (Game(stripped, recover(stripped)), Game(fork)):
        unfair = score_luck(game)
        assert not unfair.fair and not any(unfair.luck) and unfair.chances[-1] == found.chances[-1]
