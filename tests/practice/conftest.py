import aiohttp
import pytest

from tgbot.practice.server import Server


class Telegram:
    """A server with a group and two people, called with raw JSON and no bot."""

    def __init__(self, session):
        self.session, self.time = session, 1_800_000_000.0
        self.server = server = Server(now=lambda: self.time)
        self.ada, self.lucas = server.user("Ada"), server.user("Lucas", username="lucas")
        self.group = self.new_group()

    def new_group(self, admin=False, **kind):
        group = self.server.group("Heist", [self.lucas], owner=self.ada, **kind)
        group.add_bot(self.ada, admin=admin)
        self.server.updates.clear()
        return group

    async def call(self, method, **params):
        url = f"{self.server.url}/bot{self.server.token}/{method}"
        async with self.session.post(url, json=params) as response:
            body = await response.json()
        assert response.status == body.get("error_code", 200)
        return body

    async def ok(self, method, **params):
        body = await self.call(method, **params)
        assert body["ok"], body
        return body["result"]

    async def error(self, method="sendMessage", **params):
        body = await self.call(method, **{"chat_id": self.group.id, "text": "Hi"} | params)
        return body.get("description", "")

    async def send(self, text="Hi", chat=None, **params):
        chat = chat or self.group
        sent = await self.ok("sendMessage", chat_id=chat.id, text=text, **params)
        return chat.timeline[sent["message_id"]]

    async def fetch(self):
        """Take and confirm the waiting updates."""
        updates = await self.ok("getUpdates")
        if updates:
            await self.ok("getUpdates", offset=updates[-1]["update_id"] + 1)
        return updates

    async def heard(self):
        return [update["message"].get("text") for update in await self.fetch()]


@pytest.fixture
async def tg():
    async with aiohttp.ClientSession() as session:
        telegram = Telegram(session)
        await telegram.server.start()
        yield telegram
        await telegram.server.stop()
