import re

from playwright.async_api import expect

from tests.serving import arena, create_battle, http, running_server, seated
from tests.web.battles import finished, longest


async def test_a_replay_is_scrubbed_stepped_played_and_linked_to(server, visit):
    battle = await finished(server)
    last = battle["end"]["turn"]
    page = await visit(f"{server}/#/replay/{battle['id']}")
    position, scrubber = page.locator(".position"), page.get_by_role("slider")
    await expect(position).to_have_text(f"Turn 1 of {last}")
    await scrubber.fill(await scrubber.get_attribute("max"))
    await expect(position).to_have_text(f"Turn {last} of {last}")
    await expect(page.locator(".log li").last).to_have_text(re.compile("wins|draw"))
    await scrubber.fill("6")
    await page.get_by_role("button", name="Forward one step").click()
    await page.keyboard.press("ArrowLeft")
    await expect(scrubber).to_have_value("6")
    linked = await visit(await page.get_by_label("the link to this turn", exact=True).inner_text())
    await expect(linked.locator(".position")).to_have_text(await position.inner_text())

    await page.get_by_label("Speed").select_option("2")
    await page.get_by_role("button", name="Play").click()
    await expect(scrubber).not_to_have_value("6")
    await page.get_by_role("button", name="Pause").click()
    paused = await scrubber.input_value()
    await page.wait_for_timeout(500)
    assert await scrubber.input_value() == paused
    assert await page.locator(".chart polyline").count() == 2


async def test_a_seats_view_hides_the_foe_and_everything_shows_it(server, visit):
    page = await visit(f"{server}/#/replay/{(await finished(server))['id']}?view=p2")
    await expect(page.locator(".near .player")).to_have_text("Blue")
    await expect(page.locator(".far .unseen")).to_have_count(5)
    await expect(page.locator(".far .hp")).to_have_text("100%")
    await page.get_by_label("Speed").select_option("4")
    await page.get_by_label("View").select_option("all")
    await expect(page.locator(".unseen")).to_have_count(0)
    await expect(page.get_by_label("View")).to_be_focused()
    await expect(page.get_by_label("Speed")).to_have_value("4")
    await page.locator(".far .token").last.click()
    await expect(page.locator(".far .details .move")).to_have_count(4)
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".far .token").last).to_be_focused()


async def test_a_running_battle_has_no_replay_in_any_form(server):
    battle = await create_battle(server, p2={"agent": "random"})
    async with seated(battle["p1_url"]) as red:
        for _ in range(2):
            await red.answer(await red.read("request"))
        for form in ("show", "show?view=p2", "page"):
            assert (await http("GET", f"{server}/web/battles/{battle['id']}/{form}")).json()["code"] == "no_replay"


async def test_an_exported_page_plays_with_the_server_stopped(tmp_path, visit):
    async with running_server(tmp_path / "arena.db") as server:
        battle = await finished(server)
    status, path, _ = await arena("export", battle["id"], "--db", tmp_path / "arena.db", "--html", "--out", tmp_path)
    assert (status, path.strip()) == (0, str(tmp_path / f"{battle['id']}.html"))
    page = await visit(f"file://{path.strip()}", offline=True)
    await page.get_by_label("View").select_option("p1")
    await expect(page.locator(".far .unseen")).to_have_count(5)
    await page.get_by_label("Speed").select_option("16")
    await page.get_by_role("slider").press("Space")
    await expect(page.locator(".position")).not_to_contain_text("Turn 1 ")
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".caption")).to_have_text(re.compile("wins|draw"))
    await page.evaluate("location.hash = 'turn=2'")
    await expect(page.locator(".position")).to_contain_text("Turn 2 of")


async def test_a_replay_file_is_opened_from_disk_and_another_file_is_explained(server, visit, tmp_path):
    data = (await http("GET", f"{server}/api/battles/{(await finished(server))['id']}/replay")).content
    page = await visit(f"{server}/#/open")
    for content, words in (
        (b"hello", "not a Battle Arena replay"),
        (data[:-9], "damaged"),
        (bytes(2**21 + 1), "over 2 MiB"),
    ):
        await page.locator("input").set_input_files({"name": "x.replay", "mimeType": "", "buffer": content})
        await expect(page.get_by_role("alert")).to_contain_text(words)
    visit.errors[:] = [it for it in visit.errors if "status of 400" not in it]  # Chromium's own note of each refusal
    await page.locator("input").set_input_files({"name": "x.replay", "mimeType": "", "buffer": data})
    await expect(page.locator("h1")).to_have_text("RedvsBlue")
    await page.get_by_role("button", name="Open another").click()
    await expect(page.locator(".dropzone")).to_be_visible()


async def test_the_longest_battle_opens_at_any_turn_and_draws_only_the_recent_log(server, visit):
    battle = await longest(server)
    page = await visit(f"{server}/#/replay/{battle['id']}?turn=900")
    await expect(page.locator(".position")).to_have_text("Turn 900 of 1000")
    assert await page.locator(".log li").count() < 200
    await page.get_by_role("button", name="Show earlier turns").click()
    await expect(page.locator(".log li.turn")).to_have_count(900)
