"""Battles recorded from Showdown by `scripts/differential.py --save`: random ones, and each that once differed."""

import copy
from pathlib import Path

import pytest

from differential import first_difference, read_battles

BATTLES = read_battles(Path(__file__).with_name("recorded.jsonl.xz"))


@pytest.mark.parametrize("battle", BATTLES, ids=[battle["id"] for battle in BATTLES])
def test_states_and_what_is_revealed_match_showdown(battle):
    assert first_difference(battle) is None


def test_the_check_sees_one_hit_point():
    battle = copy.deepcopy(BATTLES[0])
    battle["states"][2]["sides"][1]["team"][0]["hp"] += 1
    assert first_difference(battle)[0] == 2


def test_the_check_sees_an_item_that_showdown_would_not_have_named():
    battle = copy.deepcopy(next(it for it in BATTLES if "item: Leftovers" in str(it["log"])))
    battle["log"] = [[line for line in lines if "Leftovers" not in line] for lines in battle["log"]]
    assert first_difference(battle)[1] == ["only we reveal item:leftovers"]
