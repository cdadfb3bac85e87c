from playwright.async_api import expect

from arena.replay.files import write_replay
from tests.lab.decisions.staged import staged
from tests.lab.decisions.test_recovered import decisions


async def test_a_count_of_mistakes_leads_to_its_turn_in_the_replay(tmp_path, visit):
    game = staged("Mew: Thunderbolt, Harden", "Onix: Harden", *["harden/harden"] * 2, "thunderbolt/harden")
    write_replay(tmp_path / "a.replay", game.record)
    assert decisions(tmp_path / "a.replay", "--analysis", "mistakes", "--out", tmp_path / "a.html").exit_code == 0

    page = await visit((tmp_path / "a.html").as_uri())
    async with page.expect_popup() as opened:
        await page.get_by_role("row").filter(has_text="immune").get_by_role("link", name="1").click()
    turns = await opened.value
    await expect(turns.locator("tbody")).to_contain_text("a.replay --from-turn 3")
    async with turns.expect_popup() as opened:
        await turns.get_by_role("link", name="Watch").click()
    replay = await opened.value
    await expect(replay.locator(".position")).to_contain_text("Turn 3")
    await expect(replay.locator("main")).to_contain_text("The target is immune to it.")
