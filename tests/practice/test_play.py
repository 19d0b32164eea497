from playwright.async_api import expect

from tests.practice.browser import become, press, send
from tests.practice.screenshots import heist


async def test_a_roll_a_scene_and_a_nudge_in_the_browser():
    async with heist() as (page, stage, _):
        last = page.locator("article").last
        stage.dice.next(2, 6, 1, 4)
        await press(page, "Roll 4d")
        await expect(last).to_contain_text("Which gets the 6?")
        await press(page, "Take the key")
        await expect(last).to_contain_text("Which gets the 4?")
        await press(page, "Get cut")
        await expect(last).to_contain_text("to narrate")
        await send(page, "/notes")
        await expect(last).to_contain_text("only you can see this")
        await press(page, "People")
        await expect(last).to_contain_text("Fenn")

        await become(page, "Mara")
        await expect(last).to_contain_text("to narrate")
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
