import re

from playwright.async_api import expect

from arena.engine.teams import library, write_team
from tests.serving import create_battle, http, register, running_server, seated, summary
from tests.web.battles import led_by
from tests.web.person import CHOICES, click_on, invitation, start_against_a_bot, take_seat


async def test_a_whole_battle_by_clicking_with_a_reload_in_the_middle(server, visit):
    page = await visit(server)
    battle = await start_against_a_bot(page)
    assert not await click_on(page, 3)
    await expect(page.locator(CHOICES).first).to_be_visible()
    before = [await page.locator(part).inner_text() for part in (".log", ".corner.near .plate", ".controls")]
    await page.reload()
    await expect(page.locator(CHOICES).first).to_be_visible()
    assert [await page.locator(part).inner_text() for part in (".log", ".corner.near .plate", ".controls")] == before

    assert await click_on(page, 1500)
    ended = await summary(server, battle)
    assert (ended["reason"], ended["names"]) == ("rules", {"p1": "Red", "p2": "random"})
    results = {"p1": "Red wins.", "p2": "random wins.", "draw": "The battle is a draw."}
    await expect(page.locator(".result")).to_have_text(results[ended["winner"]])
    turns = await page.locator(".log li.turn").all_inner_texts()
    assert turns == [f"Turn {turn}" for turn in range(1, ended["turn"] + 1)]
    await page.get_by_role("link", name="Back to the lobby").click()
    await expect(page.get_by_label("Your name")).to_have_value("Red")


async def test_moves_show_type_pp_and_effectiveness_and_work_from_the_keyboard(server, visit):
    lead = "Mew @ Leftovers\nAbility: Synchronize\n- Surf\n- Thunderbolt\n- Flamethrower\n- Calm Mind"
    foe = "Rhydon\nAbility: Rock Head\n- Rock Polish"
    battle = await create_battle(server, p1={"team": led_by(lead)}, p2={"team": led_by(foe)})
    page = await visit(invitation(server, battle), reduced_motion="no-preference")
    await take_seat(page)
    async with seated(battle["p2_url"]) as blue:
        request = await blue.read("request")
        await expect(page.locator(".move-button")).to_have_text(
            [
                re.compile(it)
                for it in ("Surf.*Water.*4. effective.*24/24 PP", "no effect", "½. resisted", "^Calm MindPsychicStatus")
            ]
        )
        await expect(page.locator(".far .clock")).to_contain_text("choosing")
        await page.keyboard.press("4")
        await expect(page.locator(".controls")).to_contain_text("You chose Calm Mind")
        await expect(page.locator(".near .clock")).to_have_text("15:00 in reserve")
        await blue.send(type="choice", id=request["id"], choice="move rockpolish")
        await expect(page.locator(".near .plate")).to_contain_text("+1 Sp. Atk")
        await expect(page.locator(".move-button").last).to_contain_text("31/32 PP")


async def test_a_pasted_team_has_its_problems_shown_by_line(server, visit):
    page, paste = await visit(server), write_team(library("kanto")["sun"]).split("\n", 2)[2]
    await page.get_by_label("Your name").fill("Red")
    await page.get_by_label("Your team").select_option("(pasted)")
    await page.get_by_label("Showdown paste").fill(paste.replace("Ability: Drought", "Ability: Drouhgt"))
    await page.get_by_role("button", name="Start the battle").click()
    await expect(page.locator(".problems li")).to_have_text([re.compile(r"Line 2 .*Drought")])
    assert (await http("GET", f"{server}/api/battles")).json()["battles"] == []
    await page.get_by_label("Showdown paste").fill(paste)
    await page.get_by_role("button", name="Start the battle").click()
    await expect(page.locator(".near .species")).to_have_text("Ninetales")


async def test_a_friend_joins_by_link_and_the_spectators_link_has_no_token(server, visit):
    secret = (await register(server, "Blue"))["additional_headers"]["Authorization"].split()[1]
    host = await visit(server)
    await host.get_by_role("button", name="Play a friend").click()
    await host.get_by_label("Your name").fill("Red")
    await host.get_by_role("button", name="Make an invitation").click()
    friend = await visit(await host.get_by_label("your friend's invitation", exact=True).inner_text())
    await friend.get_by_label("Your name").fill("Blue")
    await friend.get_by_role("button", name="Take the seat").click()
    await expect(friend.get_by_role("status")).to_contain_text("claimed handle")
    await friend.get_by_role("button", name="Try again").click()
    await friend.get_by_text("I own this name").click()
    await friend.get_by_label("Secret").fill(secret)
    await friend.get_by_role("button", name="Take the seat").click()
    for page in (host, friend):
        await page.locator(CHOICES).first.click()
    await expect(host.locator("h1").get_by_role("img", name="verified")).to_have_count(1)
    link = await host.get_by_label("the link for spectators", exact=True).text_content()
    assert host.url == friend.url == link and "token" not in link
    assert secret not in await friend.evaluate("JSON.stringify([localStorage, sessionStorage])")

    fan = await visit(link)
    await expect(fan.locator(".controls")).to_contain_text("You are watching")
    host.on("dialog", lambda dialog: dialog.accept())
    await host.get_by_role("button", name="Resign").click()
    for page in (host, friend, fan):
        await expect(page.locator(".result")).to_contain_text("Blue wins")


async def test_a_lost_connection_shows_and_mends_itself(tmp_path, visit):
    async with running_server(tmp_path / "arena.db") as server:
        page = await visit(server)
        await start_against_a_bot(page)
        await click_on(page, 1)
        await expect(page.locator(CHOICES).first).to_be_visible()
        log = await page.locator(".log").inner_text()
    await expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    async with running_server(tmp_path / "arena.db", port=int(server.rpartition(":")[2])):
        await expect(page.locator(CHOICES).first).to_be_visible()
        await expect(page.get_by_role("alert")).to_be_hidden()
        assert await page.locator(".log").inner_text() == log
        await click_on(page, 1)
        await expect(page.locator(".log")).not_to_have_text(log, use_inner_text=True)
        await page.close()
    visit.errors[:] = [it for it in visit.errors if "ERR_CONNECTION_" not in it]  # Chromium's own note of each try


async def test_two_people_see_a_pivot_and_a_transform(server, visit):
    mew = "Mew\nAbility: Synchronize\nEVs: 252 Spe\nTimid Nature\n- U-turn\n- Transform"
    golem = "Golem\nAbility: Rock Head\n- Defense Curl"
    battle = await create_battle(server, p1={"team": led_by(mew)}, p2={"team": led_by(golem)})
    red, blue = [await visit(invitation(server, battle, slot)) for slot in ("p1", "p2")]
    await take_seat(red)
    await take_seat(blue, "Blue")
    for page, move in ((red, "U-turn"), (blue, "Defense Curl")):
        await page.get_by_role("button", name=move).click()
    await expect(red.locator(".controls h2")).to_have_text("Choose who comes in")
    await expect(blue.locator(".controls")).to_have_text("Waiting for your opponent…")
    await red.locator(CHOICES).first.click()
    for page, choice in ((red, "Mew"), (blue, "Defense Curl"), (red, "Transform"), (blue, "Defense Curl")):
        await page.locator(CHOICES, has_text=choice).click()
    await expect(red.locator(".move-button")).to_have_text([re.compile("Defense Curl.*5/5 PP")])
    await expect(blue.locator(".far .plate")).to_contain_text("As Golem")


async def test_a_player_is_told_when_the_clock_chose(tmp_path, visit):
    async with running_server(tmp_path / "arena.db", timeouts_in_a_row=1000) as server:
        battle = await create_battle(server, p2={"agent": "random"}, clock={"choice_seconds": 1})
        page = await visit(invitation(server, battle))
        await take_seat(page)
        await expect(page.get_by_role("alert")).to_contain_text("the clock chose for you")
        await page.close()
