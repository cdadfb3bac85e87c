from collections import Counter

from arena.lab.bench.config_file import parse_config, read_config
from arena.lab.bench.plan import Coordinates, pair_number, plan, plan_size, seeds_of
from tests.lab.bench.entrants import config_text

THREE = {"a": "random", "b": "random", "guest": "outside"}


def sized(games):
    return parse_config(config_text(THREE, games=games, teams='["rain", "sun"]'))


def test_every_start_of_a_plan_is_balanced():
    config, pairings, seatings = read_config("arena/v1"), Counter(), Counter()
    games = list(plan(config))
    assert len({at.name for at in games}) == plan_size(config) == 2400
    for at in games:
        pairings[frozenset(at.entrants)] += 1
        seatings[at.entrants] += 1
        assert max(pairings.values()) - (min(pairings.values()) if len(pairings) == 6 else 0) <= 2
        assert abs(seatings[at.entrants] - seatings[at.twin.entrants]) <= 1


def test_a_longer_plan_holds_each_shorter_one_and_an_odd_one_shares_out_the_seats():
    plans = [set(plan(sized(games))) for games in range(1, 7)]
    for games, (shorter, longer) in enumerate(zip(plans, plans[1:], strict=False), 1):  # noqa: RUF007
        assert shorter < longer
        assert set(Counter(at.entrants for at in shorter).values()) == {games}


def test_pairs_are_numbered_in_the_plans_order():
    config = sized(6)
    assert [pair_number(config, at) for at in plan(config) if at.entrants == ("a", "b")] == list(range(6))


def test_seeds_differ_by_team_and_index_and_only_an_outside_entrants_are_salted():
    config, at, guests = sized(100), Coordinates("a", "b", "rain", 3), Coordinates("a", "guest", "rain", 3)
    seeds = {seeds_of(config, at) for at in plan(config)}
    assert len({number for it in seeds for number in (it.dice, *it.agents)}) == 3 * len(seeds) == 300
    assert seeds_of(config, at, "salt") == seeds_of(config, at.twin)
    salted = seeds_of(config, guests, "salt")
    assert salted == seeds_of(config, guests.twin, "salt")
    assert {salted.dice, *salted.agents}.isdisjoint(number for it in seeds for number in (it.dice, *it.agents))
