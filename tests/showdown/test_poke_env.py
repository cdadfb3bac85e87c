import json

from compiled import ROOT
from tests.serving import finish, python_process, running_server


async def test_poke_env_plays_and_believes_what_we_know(tmp_path):
    db = tmp_path / "arena.db"
    arguments = ("gen9randombattle=2", "gen9ou=2", "--episodes", "1", "--server")
    async with (
        running_server(db) as url,
        python_process(ROOT / "scripts/poke_env_check.py", *arguments, url, db) as run,
    ):
        status, output, errors = await finish(run)
    assert status == 0, output + errors
    report = json.loads(output)
    assert report["endings"] == {"rules": 4} and report["warnings"] == {}
    assert report["requests"]["agrees"] > 100 and report["environment_steps"] == 20
