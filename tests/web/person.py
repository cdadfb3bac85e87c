"""What a person does on the pages."""

from playwright.async_api import expect

CHOICES = ".controls button:enabled"


async def start_against_a_bot(page, name="Red", team="rain"):
    await page.get_by_label("Your name").fill(name)
    await page.get_by_label("Your team").select_option(team)
    await page.get_by_label("Opponent").select_option("random")
    await page.get_by_role("button", name="Start the battle").click()
    await expect(page.locator(CHOICES).first).to_be_visible()
    return {"id": page.url.rpartition("/")[2]}


async def click_on(page, most):
    """Plays up to `most` choices, and says whether the battle is over."""
    for _ in range(most):
        await expect(page.locator(f"{CHOICES}, .result").first).to_be_visible()
        if await page.locator(".result").count():
            return True
        await page.locator(CHOICES).first.click()
    return False


def invitation(server, battle, slot="p1"):
    return f"{server}/#/join/{battle['id']}?{battle[f'{slot}_url'].partition('?')[2]}"


async def take_seat(page, name="Red"):
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")
