import asyncio
import json

from arena_agents import RESIGN, Agent, play_ladder
from arena_agents.bots.random import RandomAgent
from tests.serving import arena, create_battle, http, running_server


class Quitter(Agent):
    def choose(self, request):
        return request.legal[0] if request.turn < 2 else RESIGN


async def test_ratings_and_battles_are_listed_with_their_marks_and_filters(tmp_path):
    async with running_server(tmp_path / "arena.db") as server:
        secret = (await http("POST", f"{server}/api/handles", json={"name": "Misty"})).json()["secret"]
        await asyncio.gather(
            play_ladder(server, RandomAgent, 2, secret=secret), play_ladder(server, Quitter, 2, name="verified カスミ")
        )
        waiting = await create_battle(server)
        table, as_json, page, by_state, unknown = await asyncio.gather(
            *(
                arena(*command, "--server", server)
                for command in [
                    ("leaderboard",),
                    ("leaderboard", "--json"),
                    ("battles", "--player", "misty", "--verified", "--format", "kanto", "--limit", 1),
                    ("battles", "--state", "waiting", "--json"),
                    ("leaderboard", "--format", "johto"),
                ]
            )
        )
        assert json.loads(as_json[1]) == (await http("GET", f"{server}/api/leaderboard")).json()

    _, first, _, _, second = table[1].splitlines()
    assert first.split()[2:7] == ["2", "2", "0", "0", "100%"] and first.endswith("  verified    Misty")
    assert second.endswith("  unverified  verified カスミ")
    assert len(page[1].splitlines()) == 3 and "won (resigned)" in page[1] and "--before" in page[2]
    assert [battle["id"] for battle in json.loads(by_state[1])["battles"]] == [waiting["id"]]
    assert unknown[0] == 1 and "kanto" in unknown[2]
