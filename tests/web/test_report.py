from playwright.async_api import expect

from tests.lab.bench.scripted import Scripted, bench

MARKUP = '<img src=x onerror="x">'


async def test_a_report_s_page_plays_its_replays_far_from_the_run(tmp_path, visit):
    run = Scripted(tmp_path / "run", [MARKUP, "plain"], games=2, teams=1)
    for at in run.plan:
        run.play(at)
    assert bench("report", run.path, "--out", tmp_path / "report.html").exit_code == 0
    run.path.rename(tmp_path / "moved")

    page = await visit((tmp_path / "report.html").as_uri())
    await expect(page.locator("figure").first).to_contain_text(MARKUP)
    await expect(page.locator("img")).to_have_count(0)
    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="Watch").first.click()
    replay = await opened.value
    await expect(replay.locator(".position")).to_contain_text(" of ")
    await expect(replay.locator("main")).to_contain_text("plain")
