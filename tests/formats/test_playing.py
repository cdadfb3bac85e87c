"""Dealt teams and users' formats, through a server and through a benchmark's processes."""

import pytest

from arena.engine.formats import FORMATS
from arena.engine.teams import library, write_team
from arena.lab.bench import runner
from arena.lab.bench.config_file import parse_config
from arena.lab.bench.deals import deal_of
from arena.lab.bench.replays import verify_game
from arena.lab.bench.results import read_run
from arena.lab.runs.folder import RunError, RunFolder
from arena.match import RefusalError
from arena.match.teams import accept_team
from arena.roster import load_agent
from arena_agents.client import play
from tests.serving import create_battle, http, server_process

SMALL = 'extends = "gen9randombattle"\nteam_size = 2\n'
BENCH = """format = "mine.toml"
games_per_team = 2
entrants = [{id = "a", agent = "random"}, {id = "b", agent = "random"}]
"""


async def test_an_agent_learns_a_servers_own_format(write_format, tmp_path):
    file = write_format(SMALL, id="served")
    async with server_process(tmp_path / "arena.db", "--format", file) as (_, url):
        assert (await http("POST", f"{url}/api/battles", json={"format": file})).status_code == 400
        battle = await create_battle(url, format="served", p2={"agent": "random"})
        end = await play(battle["p1_url"], load_agent("random", 0))
    assert end.reason == "rules"
    assert FORMATS["served"].team_size == 2


async def test_nobody_brings_a_team_or_a_seed_to_a_generated_format():
    with pytest.raises(RefusalError, match="deals the teams"):
        await accept_team(write_team(library("gen9ou")["rain"]), "gen9randombattle", "Your")
    with pytest.raises(RefusalError, match="no library"):
        await accept_team("dealt from 7", "gen9randombattle", "p1's", from_creator=True)


async def test_a_benchmark_pairs_dealt_teams_and_keeps_its_rules(write_format, tmp_path):
    async def run():
        config = parse_config(BENCH, tmp_path)
        await runner.run(config, RunFolder(tmp_path / "out"), runner.Options(1, 1, say=lambda _: None))
        return config.format

    write_format(SMALL, id="benched")
    format_id = await run()
    del FORMATS[format_id]
    games = list(read_run(tmp_path / "out").games())
    assert [verify_game(game).outcome for game in games] == ["verified", "verified"]
    first, second = (deal_of(game.format, game.rules, game.team, game.seed).teams for game in games)
    assert first == second and first[0] != first[1] and games[0].at == games[1].at.twin
    del FORMATS[format_id]
    write_format(f"{SMALL}tera = false", id="benched")
    with pytest.raises(RunError, match="had other rules"):
        await run()
