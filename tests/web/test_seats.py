"""Getting into a seat, and back into it."""

import pytest
from playwright.async_api import expect

from tests.serving import create_battle, register
from tests.web.person import CHOICES, click_on, invitation, start_against_a_bot, take_seat

BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } })"""
FULL = """Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError"); }"""


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
async def test_a_battle_is_played_without_storage(server, visit, storage):
    page = await visit("data:,")
    await page.add_init_script(storage)
    await page.goto(server)
    await start_against_a_bot(page)


async def test_a_used_invitation_leads_its_owner_back_to_the_seat_and_nobody_else(server, visit):
    link = invitation(server, await create_battle(server, p2={"agent": "random"}))
    first = await visit(link)
    await take_seat(first)
    await click_on(first, 1)
    await expect(first.locator(CHOICES).first).to_be_visible()

    stranger = await visit(link)
    await take_seat(stranger, "Green")
    await expect(stranger.get_by_role("status")).to_contain_text("This seat is taken")
    await stranger.get_by_role("button", name="Watch instead").click()
    await expect(stranger.locator(".controls")).to_contain_text("You are watching")
    await expect(stranger.get_by_role("button", name="Return")).to_have_count(0)

    second = await first.context.new_page()
    await second.goto(link)
    await expect(second.locator(CHOICES).first).to_be_visible()
    await first.get_by_role("button", name="Play here").click()
    await expect(first.locator(CHOICES).first).to_be_visible()
    await second.get_by_role("button", name="Watch instead").click()
    await second.get_by_role("button", name="Return to your seat").click()
    await expect(second.locator(CHOICES).first).to_be_visible()


async def test_a_seat_whose_team_is_fixed_is_offered_with_that_team(server, visit):
    page = await visit(invitation(server, await create_battle(server, p1={"team": "sun"}, p2={"agent": "random"})))
    await page.get_by_label("Your team").select_option("rain")
    await take_seat(page)
    await page.get_by_role("button", name="Play with the seat's team").click()
    await expect(page.locator(".near .species")).to_have_text("Ninetales")


async def test_a_host_whose_name_was_refused_still_gets_the_invitation(server, visit):
    await register(server, "Red")
    page = await visit(server)
    await page.get_by_role("button", name="Play a friend").click()
    await take_seat(page, "Red")
    await page.get_by_role("button", name="Try again").click()
    await take_seat(page, "Green")
    await expect(page.get_by_label("your friend's invitation", exact=True)).to_contain_text("slot=p2")
    await page.reload()
    await expect(page.get_by_label("your friend's invitation", exact=True)).to_contain_text("slot=p2")
