"""One group of four with the real bot in it, and what the page can do to it."""

from pathlib import Path

from core import languages
from core.i18n import _
from core.refusal import Refusal
from core.store.models import Game, Seat
from tgbot.practice.composer import composed
from tgbot.practice.samples import Sample, Step
from tgbot.practice.server import Chat, Message, Tap, User
from tgbot.practice.server.files import MAX_PHOTO, Kind, picture_size
from tgbot.practice.server.wire import Json, Upload
from tgbot.practice.stage import Stage

CAST = ("Mara", "Lucas", "Nadia", "Theo")  # the group's owner first
BOARD_LAG = 61  # the board is refreshed at most once a minute


class Rehearsal:
    def __init__(self, sample: Sample, db_path: Path, code: str = "en") -> None:
        self.sample, self.key, self.code = sample, db_path.stem, code
        self.translated = languages.load(code).catalog.gettext
        self.stage = Stage(db_path)
        self.server = server = self.stage.server
        self.people = {
            name.lower(): server.user(name, name.lower(), code.replace("_", "-").lower())
            for name in CAST
        }
        self.owner, *players = self.people.values()
        self.group = server.group(self.translated(sample.group), players, owner=self.owner)
        self.typed: dict[Message, str] = {}  # with its marks, to be edited

    async def open(self) -> None:
        await self.stage.open()
        self.group.add_bot(self.owner, admin=True)
        for step in self.sample.steps:
            await self.stage.settle()
            self._play(step)
        await self.stage.skip(BOARD_LAG)

    def roles(self) -> dict[int, str]:
        """What each seated person is in the group's newest game, by user id."""
        game = Game.select(Game.id).order_by(Game.id.desc()).limit(1)
        seats = Seat.select().where(Seat.game.in_(game), Seat.gone == "").order_by(Seat.gm)
        return {seat.user: _("GM") if seat.gm else _("player") for seat in seats if seat.user}

    def chat(self, user: User, private: bool) -> Chat:
        return self.server.private(user) if private else self.group

    def say(
        self,
        user: User,
        chat: Chat,
        typed: str,
        reply_to: Message | None = None,
        file: Upload | None = None,
        kind: Kind = "document",
    ) -> None:
        text, entities = composed(typed)
        if file and kind == "photo" and (len(file.data) > MAX_PHOTO or not picture_size(file.data)):
            raise Refusal(_("Telegram wouldn't take that as a photo. Send it as a file."))
        media: Json = {kind: file if kind == "document" else file.data} if file else {}
        try:
            sent = chat.say(user, text, reply_to, entities=entities, **media)
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.typed[sent] = typed

    def edit(self, user: User, chat: Chat, message: Message, typed: str) -> None:
        if message.sender is not user:
            raise Refusal(_("Only {name} can edit that message.", name=message.sender.name))
        try:
            chat.edit(message, *composed(typed))
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.typed[message] = typed

    def delete(self, user: User, chat: Chat, message: Message) -> None:
        if chat is self.group and user not in (message.sender, self.owner):
            raise Refusal(_("Only its sender or an admin can delete a message in a group."))
        chat.delete(message)

    def _play(self, step: Step) -> None:
        user = self.people[step.who]
        chat = self.chat(user, step.private)
        if step.tap:
            _tap_label(user, chat, self.translated(step.tap))
        else:
            replied = _latest(user, chat, self.translated(step.reply)) if step.reply else None
            self.say(user, chat, self.translated(step.say), replied)


def _latest(user: User, chat: Chat, words: str) -> Message:
    for message in reversed(chat.seen_by(user)):
        if words in message.text:
            return message
    raise LookupError(f"The sample replies to “{words}”, which nobody has said.")


def _tap_label(user: User, chat: Chat, label: str) -> Tap:
    for message in reversed(chat.seen_by(user)):
        for button in message.buttons:
            if label in button["text"] and "callback_data" in button:
                return chat.tap(user, message, button["callback_data"])
    raise LookupError(f"The sample taps “{label}”, which is on no button.")
