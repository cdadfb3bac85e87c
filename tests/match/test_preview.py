from tests.serving import create_battle, running_server, seated


async def test_a_battle_resumes_in_preview_and_the_clock_can_pick_a_lead(tmp_path):
    async with running_server(tmp_path / "arena.db") as server:
        battle = await create_battle(server, format="gen9ou", p2={"agent": "random"})
        async with seated(battle["p1_url"]) as client:
            before = await client.read("request")
    async with running_server(tmp_path / "arena.db") as restarted:
        async with seated(client.joined["resume_url"].replace(server[4:], restarted[4:])) as client:
            request = await client.read("request")
            assert request["view"]["preview"] and request["legal"] == [f"switch {slot}" for slot in range(1, 7)]
            assert (request["view"], request["events"]) == (before["view"], before["events"])
            await client.send(type="choice", id=request["id"], choice="switch 4")
            assert (await client.read("request"))["view"]["p1"]["active_index"] == 3

        hurried = {"choice_seconds": 0.1, "reserve_seconds": 0}
        battle = await create_battle(restarted, format="gen9ou", p2={"agent": "random"}, clock=hurried)
        async with seated(battle["p1_url"]) as client:
            await client.read("request")
            assert "switch" in [event["type"] for event in (await client.read("request"))["events"]]
