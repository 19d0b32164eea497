from playwright.async_api import expect

from tests.practice.browser import become, phone, press, send
from tgbot.practice.table import practice_table


async def test_a_roll_a_scene_and_a_nudge_in_the_browser():
    async with practice_table(0) as url, phone(url) as page:
        last = page.locator("article").last
        await press(page, "Roll 4d")
        await expect(last).to_contain_text("assign the dice")
        await press(page, "A ·")
        await expect(last).to_contain_text("to narrate")

        await become(page, "Mara")
        await send(page, "/scene @nadia <b>The quay</b> is empty.")
        await expect(last).to_contain_text("🎬 <b>The quay</b> is empty.")
        await expect(last.locator(".rang")).to_contain_text("Nadia")
        await press(page, "Posted")
        await expect(page.locator("#popup")).to_contain_text("That is for Sable")
        await press(page, "OK")

        async with page.expect_response("**/do"):
            await press(page, "+1 day")
        await become(page, "Nadia")
        await page.locator("#other").click()
        await expect(last).to_contain_text("the table is waiting on you")
        await press(page, "I've posted")
        await page.locator("#other").click()
        await expect(last).to_contain_text("Everyone has posted")
