"""While arena/v1 is provisional, a pinned value may be changed along with the docs' table. After that, make v2."""

import pytest

from arena.engine.teams import library_team
from arena.lab.bench import protocol
from arena.lab.bench.config_file import parse_config, read_config
from arena.lab.bench.plan import Coordinates, seeds_of
from arena.lab.bench.protocol import V1, battery, check_access, stamp_of
from arena.lab.game import play_out
from arena.lab.runs.folder import RunError
from arena.lab.runs.stamp import digest
from arena.lab.table import Deal, Table
from arena.roster import load_agent
from arena_protocol import RESIGN, Agent

MINE = 'opponents = "slate"\n[[entrants]]\nid = "mine"\nagent = "my:Bot"\n'


def test_the_slate_and_an_entrant_against_it_are_v1():
    for config in (read_config("arena/v1"), parse_config(MINE)):
        stamp = stamp_of(config)
        assert (stamp.protocol, stamp.provisional, stamp.deviations) == ("arena/v1", True, ())
        assert {it.id: it.agent for it in config.entrants if it.id != "mine"} == V1.slate


@pytest.mark.parametrize(
    ("text", "deviation"),
    [
        ("games_per_team = 38\n" + MINE, "shortened to 38 games a team"),
        ("games_per_team = 42\n" + MINE, "lengthened to 42 games a team"),
        ("teams = ['rain']\n" + MINE, "custom teams"),
        ("sequential = true\n" + MINE, "may stop early"),
        (MINE + "[[entrants]]\nid = 'search-1k'\nagent = 'random'", "another agent under the id search-1k"),
    ],
)
def test_any_departure_gets_another_stamp(text, deviation):
    stamp = stamp_of(parse_config(text))
    assert (stamp.protocol, stamp.deviations) == ("custom", (deviation,))


def test_the_battery_is_pinned_and_its_splits_share_no_seed():
    development, held_out = battery("arena/v1", "development"), battery("arena/v1", "held-out")
    assert len({*development, *held_out}) == 40
    assert (digest(development)[:16], digest(held_out)[:16]) == ("3fd94a7927134646", "547a2e351a560385")


def test_a_held_out_or_retired_split_takes_its_own_flag(monkeypatch):
    config = parse_config("split = 'held-out'\n" + MINE)
    with pytest.raises(RunError, match="--held-out"):
        check_access(config, held_out=False, retired=True)
    check_access(config, held_out=True, retired=False)
    monkeypatch.setitem(protocol.PROTOCOLS, V1.name, V1._replace(retired=("held-out",)))
    with pytest.raises(RunError, match="--retired"):
        check_access(config, held_out=True, retired=False)
    assert stamp_of(config).protocol == "custom"


class Until(Agent):
    def __init__(self, agent, turn):
        self.agent, self.turn = agent, turn

    def choose(self, request):
        return self.agent.choose(request) if request.turn <= self.turn else RESIGN


def behaviour(id, teams, turns):
    config, steps = read_config("arena/v1"), []
    for name in list(config.teams)[:teams]:
        seeds, team = seeds_of(config, Coordinates(id, id, name, 0)), library_team(name, V1.format)
        agents = load_agent(V1.slate[id], seeds.agents[0]), Until(load_agent("heuristic"), turns)
        played = play_out(Table(Deal(V1.format, (team, team), seeds.dice), "ab"), agents)
        assert not played.faults
        steps.append(played.steps)
    return digest(steps)[:16]


@pytest.mark.parametrize(
    ("id", "teams", "turns", "pinned"),
    [
        ("random", 3, 1000, "9e4c589a4f5a1b0b"),
        ("heuristic", 10, 30, "f7bf24b83b6fc568"),
        ("expectimax-1", 2, 4, "65915f803596bafb"),
        ("search-1k", 1, 3, "f6f8789d56073903"),
    ],
)
def test_the_slate_plays_as_pinned(id, teams, turns, pinned):
    assert behaviour(id, teams, turns) == pinned
