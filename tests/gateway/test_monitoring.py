from prometheus_client.parser import text_string_to_metric_families

from tests.serving import create_battle, http, refusal_at, seated


async def scrape(server):
    families = text_string_to_metric_families((await http("GET", f"{server}/metrics")).text)
    return {(it.name, *it.labels.values()): it.value for family in families for it in family.samples}


async def test_metrics_count_refusals_by_code_and_hold_no_users_text(server):
    before = await scrape(server)
    battle = await create_battle(server)
    await http("GET", f"{server}/api/battles/marker")
    await refusal_at(f"ws{server[4:]}/marker")
    async with seated(battle["p1_url"] + "&name=marker") as red:
        await red.send(type="marker")
        await red.read("error")
        after = await scrape(server)
    for code, count in {"not_found": 2, "bad_frame": 1}.items():
        assert after["arena_refusals_total", code] - before.get(("arena_refusals_total", code), 0) == count
    assert (after["arena_connections",], after["arena_store_fault",]) == (2, 0)
    assert "marker" not in str(after)
