import inspect
import json

import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.engine import hooks, records
from arena.engine.ability import ABILITIES, Ability
from arena.engine.census import census
from arena.engine.effect import Effect
from arena.engine.item import Item
from arena.engine.move import Move


def descendants(cls):
    return [found for child in cls.__subclasses__() for found in (child, *descendants(child))]


@pytest.mark.parametrize("format_id", ["kanto", "gen9customgame"])
def test_nothing_is_missing(format_id):
    assert [(it.kind, it.id) for it in census(format_id) if it.coverage == "missing"] == []


def test_the_command_lists_each_entry_with_its_reason_and_sums_up():
    lines = CliRunner().invoke(app, ["rules", "coverage"]).stdout.splitlines()
    assert "ability Healer no effect It cures only allies on the field." in [" ".join(it.split()) for it in lines]
    assert lines[-3].endswith(" 0 missing")
    listed = json.loads(CliRunner().invoke(app, ["rules", "coverage", "--json"]).stdout)
    assert len(listed) == len(lines) - 4


def test_an_ability_without_hooks_or_traits_says_why():
    hookless = {it.id for it in ABILITIES.values() if it.id and not (it.hooks or it.traits or it.no_effect)}
    assert hookless == {
        "battery",
        "powerspot",
        "teraformzero",
        "minus",
        "plus",
        "multitype",
    }  # each has a test of its own


def test_no_effect_class_is_lost_to_a_misspelled_name():
    for base, known in ((Move, records.MOVES), (Ability, records.ABILITIES), (Item, records.ITEMS)):
        assert [it for it in descendants(base) if not it.__subclasses__() and it.__name__.lower() not in known] == []


def test_each_hook_has_its_bit_and_each_bit_its_hook():
    methods = {name for name, it in vars(Effect).items() if inspect.isfunction(it)} - {
        "__init__",
        "precedence",
        "on_gain",
    }
    assert {name.upper() for name in methods} == {name for name in vars(hooks) if name.isupper()}
