"""The practice table in each language."""

import pytest
from playwright.async_api import expect

from core.languages import codes, load
from tests.practice.browser import phone
from tgbot.practice.table import practice_table


@pytest.mark.parametrize("code", codes()[1:])
async def test_the_page_and_its_first_game_follow_the_language_chosen(code):
    translated = load(code).catalog.gettext
    async with practice_table(0) as url, phone(url, width=1200) as page:
        await page.select_option("#language", code)
        await expect(page.locator("#title")).to_have_text(translated("The Tide Ledger"))
        await expect(page.locator("#time button").first).to_have_text(translated("+1 hour"))
        await expect(page.locator("#other")).to_have_text(translated("Private chat"))
        card = page.locator("article").last
        await expect(card).to_contain_text(translated("Assault"))
        await expect(card.locator(".keys")).to_contain_text(["🎲"])
        assert "Take the key" not in await page.locator("#log").inner_text()
