"""Drive the page of `purser demo` in Chromium, as a user would."""

import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")
PATIENCE = 60_000  # milliseconds, for a busy machine


class Page:
    def __init__(self, page):
        self.page, self.messages = page, page.locator("#channel-message-list")

    async def become(self, user):
        async with self._answered():
            await self.page.select_option("#viewer-picker", label=user)

    async def type(self, command, value=None):
        """Pick a slash command in the composer, give its first option any `value`, and send it."""
        await self.page.fill("#channel-composer-input", f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        if value:
            await self.page.locator(".command-option-input").first.fill(value)
        async with self._answered("run_command"):
            await self.page.click("#send-message")

    async def press(self, label):
        """Press the newest button whose whole label matches a pattern."""
        async with self._answered():
            await self.messages.get_by_role("button", name=re.compile(f"^{label}$")).last.click()

    async def pick(self, select, line):
        await self.messages.get_by_role("combobox").filter(has_text=select).last.click()
        async with self._answered():
            await self.page.get_by_role("option").filter(has_text=line).last.click()

    async def shows(self, words):
        await expect(self.messages).to_contain_text(words, timeout=PATIENCE)

    @asynccontextmanager
    async def _answered(self, kind=""):
        """Wait until the page has drawn the server's answer to what is done inside."""

        def is_the_answer(response):
            return "/action" in response.url and kind in (response.request.post_data or "")

        async with self.page.expect_response(is_the_answer):
            yield
        await self.is_drawn()

    async def is_drawn(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")


@asynccontextmanager
async def open_page(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 1000, "height": 1000})
        page.set_default_timeout(PATIENCE)
        await page.goto(url)
        await Page(page).is_drawn()
        yield Page(page)
