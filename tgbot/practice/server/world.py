"""All that Telegram would remember: people, chats, files, taps and waiting updates."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Literal

from tgbot.practice.server.chats import Chat, Private
from tgbot.practice.server.files import File
from tgbot.practice.server.flood import Flood
from tgbot.practice.server.groups import Group
from tgbot.practice.server.messages import Tap
from tgbot.practice.server.people import User
from tgbot.practice.server.updates import Updates
from tgbot.practice.server.wire import Json, bad

# "ignores" posts to everyone, as a server older than 10.3 does. "loses" accepts, and shows nobody.
EphemeralMode = Literal["supports", "refuses", "ignores", "loses"]


class World:
    def __init__(self, now: Callable[[], float]) -> None:
        self.now = now
        self.privacy = True
        self.flood_limits = False
        self.ephemeral: EphemeralMode = "supports"
        self.terse = True  # a tap on an ephemeral message has no chat, and a reply no original
        self.ephemerals_count = False  # against the group's flood limit, not the person's
        self.username = "slowdice_bot"
        self.bot = User(7_000_000_001, "Slowdice", self.username, is_bot=True)
        self.users = {self.bot.id: self.bot}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.taps: dict[str, Tap] = {}  # the unanswered ones
        self.commands: dict[tuple[object, ...], list[Json]] = {}  # by scope and language
        self.descriptions: dict[tuple[str, str], str] = {}  # by field and language
        self.default_rights: Json = {}
        self.webhook = ""
        self.local_folder: Path | None = None  # as with --local: files are left here, not served
        self.flood = Flood()
        self.updates = Updates(now, self.announce)
        self.serial = count(1)
        self.version = 0
        self._watchers: list[asyncio.Future[None]] = []

    def user(
        self, name: str, username: str | None = None, language_code: str | None = None
    ) -> User:
        # Above 2**32, as real ids are.
        user = User(5_000_000_000 + next(self.serial), name, username, language_code=language_code)
        self.users[user.id] = user
        self.chats[user.id] = Private(self, user)
        return user

    def private(self, user: User) -> Private:
        chat = self.chats[user.id]
        assert isinstance(chat, Private)
        return chat

    def group(
        self,
        title: str,
        members: Iterable[User] = (),
        owner: User | None = None,
        supergroup: bool = True,
        forum: bool = False,
    ) -> Group:
        return Group(self, title, members, owner, supergroup or forum, forum)

    def reach(self, params: Json) -> Chat:
        """The chat that a request names, if the bot is in it."""
        if "chat_id" not in params:
            raise bad("chat_id is empty")
        if not (chat := self.chats.get(params["chat_id"])):
            raise bad("chat not found")
        chat.check_reach(params["chat_id"])
        return chat

    def spend(self, chat: Chat, only_for: User | None = None) -> None:
        if self.flood_limits:
            payer = only_for if only_for and not self.ephemerals_count else chat
            self.flood.spend(payer.id, self.now())

    def store(self, kind: str, name: str, data: bytes) -> File:
        file = File(f"{kind}-{next(self.serial)}", kind, name, data)
        self.files[file.id] = file
        return file

    def push(self, body: Json) -> None:
        """Queue any update, such as {"message": {...}}."""
        self.updates.push(body)

    def redeliver(self) -> None:
        self.updates.redeliver()

    @property
    def pending(self) -> int:
        return len(self.updates)

    @property
    def polling(self) -> bool:
        return self.updates.polling

    @property
    def next_update_id(self) -> int:
        return self.updates.next_id

    @next_update_id.setter
    def next_update_id(self, number: int) -> None:
        self.updates.next_id = number

    def changed(self) -> asyncio.Future[None]:
        """Done at the next call or change."""
        self._watchers.append(asyncio.get_running_loop().create_future())
        return self._watchers[-1]

    def announce(self) -> None:
        self.version += 1
        while self._watchers:
            if not (watcher := self._watchers.pop()).done():
                watcher.set_result(None)
