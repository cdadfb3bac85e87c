import re
import shlex

from playwright.async_api import expect

from arena.engine.teams import library, write_team
from arena_agents import play
from arena_agents.bots.random import RandomAgent
from tests.serving import arena, create_battle, http, register, seated
from tests.web.battles import finished

MARKUP = '<img src=x onerror=alert(1)></script><b>"&amp;'


async def test_the_lobby_updates_by_itself_and_a_live_battle_is_watched_with_secrets_kept(server, visit):
    page = await visit(server)
    await expect(page.get_by_text("Nobody is battling right now")).to_be_visible()
    battle = await create_battle(server, p1={"team": "sun"}, p2={"agent": "random", "name": "Blue"})
    async with seated(battle["p1_url"] + "&name=Red") as red:
        request = await red.read("request")
        await page.get_by_role("link", name=re.compile("Red.*Blue.*Turn 1")).click()
        await expect(page.locator(".near .species")).to_have_text("Ninetales")
        await expect(page.locator(".near .hp")).to_have_text("100%")
        await expect(page.locator(".near .unseen")).to_have_count(5)
        await expect(page.locator(".near .clock")).to_contain_text("choosing")
        await red.answer(request)
        await expect(page.locator(".log")).to_contain_text("Red's Ninetales")
        end = await red.play_out()
    await expect(page.locator(".result")).to_be_visible()
    await expect(page.locator(".log li.turn")).to_have_count(end["turn"])
    await page.set_viewport_size({"width": 1000, "height": 900})
    await expect(page.locator(".log li").last).to_be_in_viewport()


async def test_a_late_spectators_log_is_at_its_end_and_reads_left_to_right(server, visit):
    battle = await create_battle(server, p1={"team": "offence", "name": "שרה"}, p2={"team": "offence"})
    async with seated(battle["p1_url"]) as red, seated(battle["p2_url"]) as blue:
        for client in (red, blue) * 20:
            request = await client.read("request")
            await client.send(type="choice", id=request["id"], choice=request["legal"][-1])
        await red.read("request")
        page = await visit(f"{server}/#/battle/{battle['id']}", viewport={"width": 1280, "height": 1000})
        await expect(page.locator(".log li").last).to_be_in_viewport()
        await expect(page.locator(".log li").first).not_to_be_in_viewport()
        assert await page.locator(".log :dir(rtl)").count() == 0


async def test_the_lobby_is_searched_by_name(server, visit):
    for name in ("Misty", "Brock"):
        await finished(server, name)
    page = await visit(server)
    await expect(page.locator(".battles li")).to_have_count(2)
    await page.get_by_label("Search by name").fill("mis")
    await expect(page.locator(".battles li")).to_have_text([re.compile("Misty")])
    await page.get_by_label("Search by name").fill("Erika")
    await expect(page.get_by_text("No finished battle has that name")).to_be_visible()


async def test_two_bots_are_started_and_seen(server, visit):
    page = await visit(server)
    await page.get_by_role("button", name="Bot vs bot").click()
    await page.get_by_role("button", name="Watch them fight").click()
    await expect(page.locator("h1")).to_have_text("heuristicvsrandom")
    await expect(page.locator(".log")).to_contain_text(" uses ")


async def test_the_command_for_an_agent_takes_a_real_seat(server, visit):
    page = await visit(server)
    await page.get_by_role("button", name="Get a seat").click()
    program, url, *options = shlex.split(await page.get_by_label("the command for this seat", exact=True).inner_text())
    assert (program, options) == ("arena-agent", ["--agent", "random", "--name", "MyBot"])
    assert (await play(url, RandomAgent(), "MyBot")).reason == "rules"


async def test_the_leaderboard_and_a_players_page(server, visit):
    red = await register(server, "Red")
    ends = [(await finished(server, foe=foe, **red))["end"] for foe in ("Blue", "Blue", "Green")]
    page = await visit(f"{server}/#/leaderboard")
    verified, unverified = page.locator(".ranking").first, page.locator(".ranking").last
    record = ".".join(str(sum(end["winner"] == winner for end in ends)) for winner in ("p1", "p2", "draw"))
    await expect(verified.locator("tbody tr")).to_have_text([re.compile(rf"1Red\d{{4}} ± \d+{record}")])
    await expect(unverified.locator("tbody tr")).to_have_count(2)
    await expect(unverified.get_by_role("img", name="verified")).to_have_count(0)
    await verified.get_by_role("link").click()
    await expect(page.get_by_role("img", name="Rating over the last 3 games")).to_be_visible()
    await expect(page.locator("tbody tr")).to_have_text([re.compile("^Blue"), re.compile("^Green")])
    await expect(page.locator(".battles li")).to_have_count(3)


async def test_markup_in_a_name_or_nickname_stays_text_on_every_page(server, visit, tmp_path):
    paste = write_team(library("kanto")["sun"]).replace("Ninetales", "<i>x</i> (Ninetales)", 1)
    battle = await create_battle(server, p1={"team": paste, "name": MARKUP}, p2={"agent": "random"})
    page = await visit(server)

    async def check(*parts):
        for part in parts:
            await expect(page.locator(part).first).to_contain_text(MARKUP)
        assert await page.locator("main img, main b, main i, main script").count() == 0

    async with seated(battle["p1_url"]) as red:
        await check(".battles li")
        await page.goto(f"{server}/#/battle/{battle['id']}")
        await check("h1", ".near .player", ".log")
        await red.play_out()
    await page.goto(f"{server}/#/leaderboard")
    await check("table")
    await page.get_by_role("link", name=MARKUP).click()
    await check("h1", ".battles li")
    await arena("export", battle["id"], "--db", tmp_path / "arena.db", "--html", "--out", tmp_path / "x.html")
    for url in (f"{server}/#/replay/{battle['id']}", (tmp_path / "x.html").as_uri()):
        await page.goto(url)
        await check("h1", ".log", ".chart")
        await expect(page.locator(".near .species")).to_have_text("<i>x</i>")


async def test_pages_have_a_strict_policy_and_serve_only_their_own_files(server):
    policy = (await http("GET", f"{server}/")).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert (await http("GET", f"{server}/web/%2e%2e/offline.py")).status_code == 404


async def test_no_page_is_wider_than_a_phone_even_with_long_names(server, visit):
    name = "W" * 64
    battle, live = await finished(server, name, "M" * 64), await create_battle(server, p2={"agent": "random"})
    page = await visit(server, viewport={"width": 340, "height": 700}, color_scheme="dark")
    join = f"join/{live['id']}?{live['p1_url'].partition('?')[2]}"
    for address, part in {
        "": ".battles",
        "leaderboard": "table",
        f"player/{name}": ".chart",
        f"replay/{battle['id']}?turn=9": ".chart",
        "open": ".dropzone",
        join: "form",
    }.items():
        await page.goto(f"{server}/#/{address}")
        await expect(page.locator(part).first).to_be_visible()
        assert await page.evaluate("document.documentElement.scrollWidth") <= 340, address
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")
    await expect(page.locator(".move-button").first).to_be_visible()
    assert await page.evaluate("document.documentElement.scrollWidth") <= 340


async def test_a_wrong_address_says_what_to_do(server, visit):
    page = await visit(server)
    for address in ("nowhere", "battle/none", "battle/%E0%A4"):
        await page.goto(f"{server}/#/{address}")
        await page.get_by_role("link", name="Go to the lobby").click()
        await expect(page.get_by_role("heading", name="New battle")).to_be_visible()
