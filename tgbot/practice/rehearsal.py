"""One group of four with the real bot in it, and what the page can do to it."""

from pathlib import Path

from core.refusal import Refusal
from tgbot.practice.composer import composed
from tgbot.practice.samples import Sample, Step
from tgbot.practice.server import Chat, Message, Tap, User
from tgbot.practice.server.files import MAX_PHOTO, picture_size
from tgbot.practice.server.wire import Upload
from tgbot.practice.stage import Stage

CAST = ("Mara", "Lucas", "Nadia", "Theo")  # the GM first
BOARD_LAG = 61  # the board is refreshed at most once a minute


class Rehearsal:
    def __init__(self, sample: Sample, db_path: Path) -> None:
        self.sample, self.key = sample, db_path.stem
        self.stage = Stage(db_path)
        self.server = server = self.stage.server
        self.people = {name.lower(): server.user(name, name.lower()) for name in CAST}
        self.gm, *players = self.people.values()
        self.group = server.group(sample.group, players, owner=self.gm)
        self.typed: dict[Message, str] = {}  # with its marks, to be edited

    async def open(self) -> None:
        await self.stage.open()
        self.group.add_bot(self.gm, admin=True)
        for step in self.sample.steps:
            await self.stage.settle()
            self._play(step)
        await self.stage.skip(BOARD_LAG)

    def chat(self, user: User, private: bool) -> Chat:
        return self.server.private(user) if private else self.group

    def say(
        self,
        user: User,
        chat: Chat,
        typed: str,
        reply_to: Message | None = None,
        file: Upload | None = None,
    ) -> None:
        text, entities = composed(typed)
        photo = file.data if file and len(file.data) <= MAX_PHOTO else None
        photo = photo if photo and picture_size(photo) else None
        try:
            sent = chat.say(user, text, reply_to, entities=entities, photo=photo, document=file)
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.typed[sent] = typed

    def edit(self, user: User, chat: Chat, message: Message, typed: str) -> None:
        if message.sender is not user:
            raise Refusal(f"Only {message.sender.name} can edit that message.")
        try:
            chat.edit(message, *composed(typed))
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.typed[message] = typed

    def delete(self, user: User, chat: Chat, message: Message) -> None:
        if chat is self.group and user not in (message.sender, self.gm):
            raise Refusal("Only its sender or an admin can delete a message in a group.")
        chat.delete(message)

    def _play(self, step: Step) -> None:
        user = self.people[step.who]
        chat = self.chat(user, step.private)
        if step.tap:
            _tap_label(user, chat, step.tap)
        else:
            self.say(user, chat, step.say, _latest(chat, step.reply) if step.reply else None)


def _latest(chat: Chat, words: str) -> Message:
    for message in reversed(chat.messages):
        if words in message.text:
            return message
    raise LookupError(f"The sample replies to “{words}”, which nobody has said.")


def _tap_label(user: User, chat: Chat, label: str) -> Tap:
    for message in reversed(chat.messages):
        for button in message.buttons:
            if label in button["text"] and "callback_data" in button:
                return chat.tap(user, message, button["callback_data"])
    raise LookupError(f"The sample taps “{label}”, which is on no button.")
