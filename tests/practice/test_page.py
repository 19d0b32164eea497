"""The page as a Telegram app. The bot's part is posted straight to the server."""

import pytest
from playwright.async_api import expect

from tests.practice.browser import become, phone, press, send
from tests.practice.test_json import picture
from tgbot.practice.routes import Site
from tgbot.practice.server import sending
from tgbot.practice.server.http import serve


@pytest.fixture
async def table(tmp_path):
    table = Site(tmp_path)
    await table.open()
    await table.rehearsal.stage.stop_bot()
    runner = await serve(table.app(), 0)
    async with phone(f"http://127.0.0.1:{runner.addresses[0][1]}/", width=320) as page:
        yield page, table.rehearsal
    await runner.cleanup()
    await table.close()


def post(rehearsal, text, only_for=None, **markup):
    params = {"chat_id": rehearsal.group.id, "text": text, "parse_mode": "HTML"}
    if only_for:
        params["ephemeral_message_parameters"] = {"receiver_user_id": only_for.id}
    return sending.send(rehearsal.server, params | {"reply_markup": markup})["message_id"]


async def test_typing_editing_attaching_and_answering(table):
    page, rehearsal = table
    group, last = rehearsal.group, page.locator("article").last
    await send(page, "🎲 <img src=x> **bold**\nsecond line")
    await expect(last.locator(".text")).to_have_text("🎲 <img src=x> bold\nsecond line")
    await expect(last.locator(".text b")).to_have_text("bold")

    await last.locator(".stamp").click()
    await press(page, "Edit")
    await send(page, "x" * 4097)
    await press(page, "OK")
    await expect(page.get_by_role("textbox")).to_have_value("x" * 4097)
    await send(page, "Shorter")
    await expect(last).to_contain_text("Shorteredited")

    question = post(rehearsal, "@nadia, which map?", force_reply=True, selective=True)
    await expect(last.locator(".rang")).to_have_text("🔔 Nadia")
    await expect(page.locator("#people .badge")).to_have_text("1")
    await expect(page.locator("#context")).to_be_hidden()
    await become(page, "Nadia")
    await expect(page.locator("#context")).to_contain_text("which map?")
    await page.set_input_files(
        "#file", {"name": "a.png", "mimeType": "image/png", "buffer": picture()}
    )
    await expect(page.locator("#attached")).to_contain_text("a.png")
    await send(page, "This one")
    answer = group.messages[-1]
    assert (answer.sender.name, answer.reply_to.id, answer.photo) == ("Nadia", question, picture())
    await expect(last.locator("img")).to_have_js_property("naturalWidth", 40)


async def test_links_and_the_command_menu_stay_inside_the_page(table):
    page, rehearsal = table
    group, lucas = rehearsal.group, rehearsal.people["lucas"]
    links = [
        {"text": "To the board", "url": f"https://t.me/c/1/{group.pinned.id}"},
        {"text": "In private", "url": "https://t.me/slowdice_bot?start=abc"},
    ]
    post(rehearsal, "Links", inline_keyboard=[links])
    await press(page, "To the board")
    await expect(page.locator(f"#message-{group.pinned.order}")).to_be_in_viewport()
    await press(page, "In private")
    await expect(page.locator("article").last).to_contain_text("/start abc")
    assert rehearsal.server.private(lucas).messages[-1].text == "/start abc"

    await page.locator("#other").click()
    await press(page, "Command menu")
    await page.locator("#hints button", has_text="/help").click()
    await expect(page.locator("article").last).to_contain_text("/help@slowdice_bot")


async def test_ephemeral_messages_tags_reactions_and_media(table):
    page, rehearsal = table
    group, lucas, last = rehearsal.group, rehearsal.people["lucas"], page.locator("article").last
    group.tags[lucas] = "Wick"
    await page.set_input_files("#file", {"name": "a.ogg", "mimeType": "audio/ogg", "buffer": b"a"})
    await page.get_by_label("Send as").select_option("Voice message")
    await send(page, "Listen")
    assert group.messages[-1].file.kind == "voice"
    group.messages[-1].reaction = "👍"
    post(rehearsal, "Your menu", only_for=lucas)
    await expect(last).to_contain_text("only you can see thisYour menu")
    await become(page, "Nadia")
    await expect(last.locator(".tag")).to_have_text("Wick")
    await expect(last.locator(".reaction")).to_have_text("👍")
    await expect(last.locator("audio")).to_be_visible()
    await expect(page.locator("#log")).not_to_contain_text("Your menu")

    await press(page, "Setup")
    async with page.expect_response("**/do"):
        await page.get_by_role("switch").click()
    assert group.bot_status == "member"
    spilling = """[...document.querySelectorAll("article, #table button")].filter(
        (node) => node.getBoundingClientRect().right > 320).length"""
    assert await page.evaluate(spilling) == 0
