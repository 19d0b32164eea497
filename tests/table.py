"""A table of people who type and tap, through the real bot over HTTP."""

import re
from collections import deque
from datetime import UTC, datetime

import pytest

from core.app.features import REGISTRY
from core.dice import Dice
from core.features.talk.help import is_ephemeral, menu
from core.i18n import _
from core.timing.durations import DAY, HOUR

MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp()
KNIFE = "/action @lucas Assault\n+ Take the knife\n- Get cut (harm 2: cut hand)"
MALFORMED = ("can't parse", "too long", "is empty", "invalid", "BUTTON_")
EPHEMERAL_MODES = ("supports", "refuses", "ignores", "loses")
HIDDEN = {f"/{name}" for name in menu(REGISTRY) if is_ephemeral(name)}
TO_THE_CHAT = ("send", "edit", "delete", "pin")

# For a test of what only one person sees, which no fallback can keep to them or bring again.
with_ephemerals = pytest.mark.parametrize("ephemeral", ["supports"])


class ScriptedDice(Dice):
    """Gives the faces that a test has lined up. Any other roll is a mistake, unless `free`."""

    def __init__(self):
        self.faces = deque()
        self.free = False

    def next(self, *faces):
        self.faces.extend(faces)

    def roll(self, sides):
        if self.free and not self.faces:
            return super().roll(sides)
        face = self.faces.popleft()
        assert 1 <= face <= sides
        return face


def malformed(server):
    refused = [call for call in server.calls if call.error and "too old" not in call.error]
    return [call for call in refused if any(words in call.error for words in MALFORMED)]


def labels(message):
    return [button["text"] for button in message.buttons]


def matching(message, label):
    """The buttons with this label or, failing that, with these whole words in theirs."""
    words = re.compile(rf"(?<!\w){re.escape(label)}(?!\w)")
    found = [each for each in message.buttons if words.search(each["text"])]
    exact = [each for each in found if label in (each["text"], _bare(each["text"]))]
    return exact or found


def _bare(label):
    return label.lstrip("✓🎲▸ ").partition(" · ")[0]


def button(message, label):
    """The one button that a label means, if any."""
    found = matching(message, label)
    assert len(found) <= 1, f"{label!r} could mean any of {[each['text'] for each in found]}"
    return next(iter(found), None)


class Room:
    """A chat, as someone reading it finds it."""

    def __init__(self, chat):
        self.chat = chat

    @property
    def seen(self):
        """Everyone's messages, ephemeral ones too, oldest first."""
        return sorted([*self.chat.messages, *self.chat.ephemerals.values()], key=lambda m: m.order)

    @property
    def messages(self):
        """The bot's, oldest first, without the board."""
        return [m for m in self.seen if m.from_bot and not m.text.startswith("📌")]

    @property
    def last(self):
        return self.messages[-1]

    @property
    def text(self):
        return "\n\n".join(message.text for message in self.messages)

    @property
    def shown(self):
        """All that the bot shows, board and buttons included, for what must not be in the chat."""
        ours = [message for message in self.seen if message.from_bot]
        return "\n".join(line for message in ours for line in (message.text, *labels(message)))

    def card(self, words):
        """The newest message that says this."""
        found = [message for message in self.messages if words in message.text]
        assert found, f"nothing says {words!r} in:\n{self.text[-1500:]}"
        return found[-1]

    def with_button(self, label):
        found = [message for message in self.messages if matching(message, label)]
        assert found, f"no {label!r} button; last: {self.last.text!r} {labels(self.last)}"
        return found[-1]


class Person(Room):
    def __init__(self, table, user, chat):
        super().__init__(chat)
        self.table, self.user, self.id = table, user, user.id

    @property
    def seen(self):
        """What is public, and their own ephemeral messages."""
        return self.chat.seen_by(self.user)

    @property
    def private(self):
        """The same person, in their private chat with the bot."""
        return Person(self.table, self.user, self.table.server.private(self.user))

    async def say(self, text, **how):
        command, *words = text.split() or [""]
        if words and command in HIDDEN and self._would_lose():
            # It may not be safe to send twice, so they first see whether the bot answers at all.
            await self.say("/help", **{key: how[key] for key in how.keys() & {"topic"}})
            await self.tap(labels(self.last)[-1])  # Close, in whatever language
        return await self._ask(lambda: self.chat.say(self.user, text, **how), text.startswith("/"))

    def _would_lose(self):
        if self.table.server.ephemeral != "loses" or self.chat.id > 0:
            return False
        stage = self.table.stage
        return stage.service.commits.host.ephemerals.reach(self.chat.id, self.id, stage.now())

    async def _ask(self, act, repeatable=True):
        """If its answer is lost, a person tries once more."""
        before = self._lost()
        done = act()
        await self.table.settle()
        if repeatable and self._lost() - before:
            await self.table.stage.skip(3)
            done = act()
            await self.table.settle()
        return done

    def _lost(self):
        return {
            m.order for m in self.chat.ephemerals.values() if m.lost and m.only_for is self.user
        }

    async def edit(self, message, text):
        self.chat.edit(message, text)
        await self.table.settle()

    async def answer(self, text, **how):
        """Reply to the bot's latest question."""
        question = [message for message in self.messages if message.force_reply][-1]
        return await self.say(text, reply_to=question, **how)

    async def tap(self, label, on=None):
        """Tap the newest button with this label, and return the pop-up's text."""
        message = on or self.with_button(label)
        found = button(message, label)
        assert found, f"no {label!r} in {labels(message)}"
        return await self.press(message, found["callback_data"])

    async def press(self, message, data, **how):
        """Tap by a button's data, as a phone that shows an old card does."""
        tap = await self._ask(lambda: self.chat.tap(self.user, message, data, **how))
        assert tap.answered
        return tap.text or ""

    async def sheet(self, whose=""):
        await self.say(f"/sheet {whose}")
        text = self.last.text
        await self.tap("Close", on=self.last)
        return text

    def rings(self):
        """The bot's messages that rang this person's phone, in any chat."""
        chats = (self.table.group, self.table.server.private(self.user))
        return [m for chat in chats for m in chat.messages if m.from_bot and self.id in m.rang]


class Table(Room):
    """A GM, three players (Greg has no username) and a bystander, in one group."""

    def __init__(self, stage, **group):
        self.stage, self.server, self.dice = stage, stage.server, stage.dice
        names = {"Greta": "greta", "Lucas": "lucas", "Minerva": "minerva", "Greg": None, "Bo": "bo"}
        users = group.pop("users", None) or [
            self.server.user(n, username=u) for n, u in names.items()
        ]
        self.group = self.server.group("The Heist", members=users, owner=users[0], **group)
        super().__init__(self.group)
        self.people = [Person(self, user, self.group) for user in users]
        self.gm, self.lucas, self.minerva, self.greg, self.bystander = self.people
        self.players = self.people[1:4]

    async def add_bot(self, admin=True):
        self.group.add_bot(self.gm.user, admin=admin)
        await self.settle()

    async def start(self, system="outcomes", admin=True):
        await self.add_bot(admin)
        await self.gm.say(f"/newgame {system}")
        for player in self.players:
            await player.tap(_("Join"))
        return self

    async def settle(self):
        await self.stage.settle()

    async def skip(self, hours=0, days=0):
        await self.stage.skip(hours * HOUR + days * DAY)

    async def restart(self):
        await self.stage.stop_bot()
        await self.stage.start_bot()

    @property
    def board(self):
        return [m for m in self.group.messages if m.text.startswith("📌")][-1]

    def mark(self):
        """A place in the server's calls, for `calls_since`."""
        return len(self.server.calls)

    def calls_since(self, mark):
        """Calls to the group, the board's aside. Ephemeral ones are among them."""
        return [
            call
            for call in self.server.calls[mark:]
            if call.chat_id == self.group.id
            and call.method.startswith(TO_THE_CHAT)
            and not str(call.params.get("text", "")).startswith("📌")
        ]
