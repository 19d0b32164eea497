"""The practice page in the system's Chromium, at a phone's width."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@asynccontextmanager
async def blank_page(width, scale=1):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("The browser tests need Chromium on PATH, and there is none.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = await browser.new_page(
            viewport={"width": width, "height": 740}, device_scale_factor=scale
        )
        page.set_default_timeout(10_000)
        yield page
        await browser.close()


@asynccontextmanager
async def phone(url, scale=1, width=360):
    async with blank_page(width, scale) as page:
        trouble = []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.url.startswith(url) or trouble.append(sent.url))
        await page.goto(url)
        await page.locator("article").first.wait_for()
        yield page
        assert await page.evaluate("document.documentElement.scrollWidth") == width
        assert not trouble


async def press(page, label):
    await page.get_by_role("button", name=label).last.click()


async def become(page, name):
    await page.locator("#people button", has_text=name).click()


async def send(page, text):
    await page.get_by_role("textbox").fill(text)
    async with page.expect_response("**/do"):
        await press(page, "Send")
