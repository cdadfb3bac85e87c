from playwright.async_api import expect

from tests.scenes.gen9 import FOES, TRICKS
from tests.serving import create_battle, seated, summary
from tests.web.person import CHOICES, invitation, take_seat


async def test_other_formats_from_the_lobby_to_the_field(server, visit):
    await follow_a_format(server, visit)
    await play_tricks(server, visit)


async def play_tricks(server, visit):
    """Preview, a disguise, Tera and a form."""
    battle = await create_battle(server, format="gen9customgame", p1={"team": TRICKS}, p2={"team": FOES})
    page = await visit(invitation(server, battle))
    await take_seat(page)
    async with seated(battle["p2_url"]) as blue:

        async def answer(choice):
            await blue.send(type="choice", id=(await blue.read("request"))["id"], choice=choice)

        await expect(page.locator(".controls h2")).to_have_text("Choose your lead")
        await expect(page.locator(".far .previewed strong")).to_have_text(["Scizor", "Urshifu"])
        await page.keyboard.press("q")
        await answer("switch 1")
        await expect(page.locator(".near .plate")).to_contain_text("Disguised as Palafin")
        stands = await visit(page.url)
        await expect(stands.locator(".near .species")).to_have_text("Palafin")

        await page.get_by_role("button", name="Terastallize").click()
        await expect(page.locator(".move-button").first).to_contain_text("Fire")
        await page.keyboard.press("3")
        await answer("move falseswipe")
        await expect(stands.locator(".near .species")).to_have_text("Zoroark")
        await expect(stands.locator(".near .plate .tag.tera")).to_contain_text("Tera Fire")
        await expect(page.locator(".move-button")).to_have_count(3)
        await expect(page.locator(".tera-toggle, .plate .disguise")).to_have_count(0)

        for key in "eqe":
            await expect(page.locator(CHOICES).first).to_be_visible()
            await page.keyboard.press(key)
            await answer("move splash")
        await expect(page.locator(".near .plate .form")).to_have_text("Palafin-Hero")


async def follow_a_format(server, visit):
    page = await visit(server)
    await page.get_by_label("Your name").fill("Red")
    await page.get_by_label("Your name").blur()
    await page.get_by_label("Format").select_option("gen9randombattle")
    await expect(page.get_by_label("Your team").locator("option")).to_have_text(["Dealt at random"])
    await expect(page.locator(".copyable code")).to_contain_text("--format gen9randombattle")
    await page.get_by_label("Opponent").select_option("random")
    await page.get_by_role("button", name="Start the battle").click()
    await expect(page.locator(".tera-toggle")).to_be_visible()
    begun = await summary(server, {"id": page.url.rpartition("/")[2]})
    assert (begun["format"], begun["names"]["p1"]) == ("gen9randombattle", "Red")
    await page.goto(f"{server}/#/leaderboard")
    await page.get_by_role("link", name="gen9ou").click()
    await expect(page.locator("h1")).to_have_text("Leaderboard gen9ou")
