"""Messages: commands, edits, answers to our questions, and posts."""

from typing import Any

from msgspec import Struct, structs

from core.cards import Card, Choice, Page
from core.store.models import Message, PromptRow
from core.store.rows import GIVEN, prepared
from core.table import scenes
from core.table.buttons import Button, read_page
from core.table.commands import COMMANDS, obey, tables_here
from core.table.events import Said, Sender
from core.table.prompts import Menu, Prompt, behind, is_main, load
from core.table.showing import show
from core.table.taps import answered, is_question
from core.table.turn import Turn
from core.text import joined, plain

_newest = prepared(
    Message.select()
    .where(Message.chat == GIVEN, Message.sent_id > GIVEN)
    .order_by(Message.sent_id.desc())
    .limit(GIVEN)
)


def heard(turn: Turn, said: Said) -> None:
    if said.edited:
        for row in turn.rows.find(PromptRow, chat=said.chat, source=said.message):
            # A reaction or a link preview arrives as an edit too.
            changed, row.typed, prompt = row.typed != turn.typed, turn.typed, load(turn, row)
            if changed and turn.person and not (row.game and prompt.table.game.status == "ended"):
                prompt.edited(said)
    elif not said.command:
        _post(turn, said)
    elif said.command in COMMANDS and said.sender is None:
        Anonymous.create(turn, said)
    elif is_for_us(said):
        obey(turn, said)


def is_for_us(said: Said) -> bool:
    """In a group, a bare command that we don't know may be another bot's."""
    return said.command in COMMANDS or said.for_us or said.chat > 0


def replied_to(turn: Turn, said: Said) -> Message | None:
    """A copy left by a send that timed out stands for the one that we know of."""
    reply = said.reply
    if reply is None:
        return None
    if known := turn.rows.one(Message, chat=said.chat, sent_id=reply.message):
        return known
    if reply.button:
        row = turn.rows.one(PromptRow, key=Button.read(reply.button).key)
        twins = [copy for copy in load(turn, row).live if is_main(copy)] if row else []
    elif reply.sender and reply.sender.username.lower().endswith("bot"):
        theirs = turn.rows.find(Message, chat=said.chat, owner=turn.user, fate="live")
        twins = [copy for copy in theirs if copy.owner and _asks(turn, copy, plain(reply.text))]
    else:
        return None
    return next((copy for copy in reversed(twins) if copy.chat == said.chat), None)


def _asks(turn: Turn, copy: Message, words: str) -> bool:
    prompt = behind(turn, copy)
    card = show(prompt, read_page(copy.page)) if prompt else None
    return bool(card and card.on_reply and plain(joined("\n", card.lines)) in words)


def _question(turn: Turn, said: Said) -> tuple[Prompt[Any], Message] | None:
    """The question that this answers: the one replied to or, in private, the last thing we sent."""
    copies = [replied_to(turn, said)]
    if turn.private and not said.reply:
        copies = [*turn.rows.hold(Message, _newest(said.chat, said.message - 3, 1))]
    for copy in copies:
        prompt = behind(turn, copy)
        if copy and prompt and copy.owner == turn.user and is_question(prompt, copy):
            return prompt, copy
    return None


def _post(turn: Turn, said: Said) -> None:
    if said.sender is None:
        if not said.album and behind(turn, replied_to(turn, said)):
            Anonymous.create(turn, said)
        return
    if question := _question(turn, said):
        turn.said = said
        answered(*question, said.words)
        return
    prompt = behind(turn, replied_to(turn, said))
    if prompt and prompt.row.game and prompt.table.me:
        if prompt.table.game.status != "ended":
            prompt.move(lambda: prompt.replied(said))
        if not turn.private:
            scenes.record_post(prompt.table, said)
    elif turn.private:
        if not said.album:
            obey(turn, structs.replace(said, command="import" if said.upload else "start"))
    elif len(tables := tables_here(turn)) == 1 and tables[0].me:
        scenes.overheard(tables[0], said)


def refused(turn: Turn, said: Said, why: str) -> None:
    """Say why, in a way that lets the person mend it: by answering again, or by editing."""
    if question := None if said.command else _question(turn, said):
        prompt, copy = question
        prompt.show(read_page(copy.page), why)
        turn.mail.delete(copy)
        return
    for row in turn.rows.find(PromptRow, chat=said.chat, source=said.message, kind=Refused.kind):
        load(turn, row).erase()
    kept = turn.rows.find(PromptRow, chat=said.chat, source=said.message) if said.edited else []
    for row in kept:
        row.typed = turn.typed
    if kept:
        turn.reply(f"{why} The card stays as it was.")
    else:
        Refused.create(turn, Why(why)).show().reply_to = said.message


class Why(Struct):
    words: str


class Refused(Menu[Why]):
    """Nothing came of the command, so an edit of it is obeyed like a new one."""

    kind = "refused"
    State = Why

    def card(self, page: Page) -> Card:
        return Card([self.state.words])

    def edited(self, said: Said) -> None:
        self.erase()
        heard(self.turn, structs.replace(said, edited=False))


class Anonymous(Prompt[Said]):
    """An anonymous admin's taps carry their real id, so a tap says whose message it was."""

    kind = "anonymous"
    lasting = False
    State = Said

    def card(self, page: Page) -> Card:
        what = f"/{self.state.command}" if self.state.command else "reply"
        mine = Choice("It was me", "me", self.own, style="primary")
        return Card(
            [f"That {what} was sent anonymously. Tap, so that I know whose it is."], [[mine]]
        )

    def own(self) -> None:
        turn = self.turn
        self.erase()
        turn.message, turn.typed = self.state.message, self.row.typed
        heard(turn, structs.replace(self.state, sender=Sender(turn.me.id, turn.me.name)))
