"""Finding the card or the question that a message answers."""

from functools import partial
from typing import Any

from msgspec import Struct

from core.cards import Card, Choice, Page, done
from core.engine.buttons import Button, read_page, write_page
from core.engine.copies import is_main
from core.engine.events import Said
from core.engine.pages import show
from core.engine.prompts import Menu, Prompt, SharedPrompt, load, prompt_of
from core.engine.taps import answered, is_question, require_play
from core.engine.unit_of_work import UnitOfWork
from core.features.scenes import posts
from core.i18n import _
from core.store.models import Message, PromptRow
from core.text import italic, joined, plain

WRITING = 180  # seconds that a short answer may take


def replied_to(uow: UnitOfWork, said: Said) -> Message | None:
    """A copy left by a send that timed out stands for the one that we know of."""
    reply = said.reply
    if reply is None:
        return None
    if known := uow.session.one(Message, chat=said.chat, sent_id=reply.message):
        return known
    if reply.button:
        row = uow.session.one(PromptRow, key=Button.read(reply.button).key)
        twins = [copy for copy in load(uow, row).copies.live if is_main(copy)] if row else []
    elif reply.sender and reply.sender.username.lower().endswith("bot"):
        theirs = uow.session.find(Message, chat=said.chat, owner=uow.user, status="live")
        twins = [copy for copy in theirs if copy.owner and _asks(uow, copy, plain(reply.text))]
    else:
        return None
    return next((copy for copy in reversed(twins) if copy.chat == said.chat), None)


def _asks(uow: UnitOfWork, copy: Message, words: str) -> bool:
    prompt = prompt_of(uow, copy)
    card = show(prompt, read_page(copy.page)) if prompt else None
    return bool(card and card.on_reply and plain(joined("\n", card.lines)) in words)


def _latest(uow: UnitOfWork, said: Said) -> Message | None:
    """Our last card, if little has been said since."""
    return next(iter(uow.mail.latest(said.chat, 1, after=said.message - 3)), None)


def question(uow: UnitOfWork, said: Said) -> tuple[Prompt[Any], Message] | None:
    """The question that this answers: the one replied to or, in private, the last thing we sent."""
    copy = _latest(uow, said) if uow.private and not said.reply else replied_to(uow, said)
    prompt = prompt_of(uow, copy)
    if copy and prompt and copy.owner == uow.user and is_question(prompt, copy):
        return prompt, copy
    return None


def _card_above(uow: UnitOfWork, said: Said) -> Message | None:
    """The card that a message follows. In a group, only a menu just opened for its sender."""
    if uow.private:
        return _latest(uow, said)
    for copy in uow.mail.latest(said.chat, 5):
        if copy.owner == uow.user and copy.topic == said.topic and copy.status == "live":
            just = said.message - (copy.sent_id or 0) < 3 or uow.now - copy.drawn_at < WRITING
            return copy if just else None
    return None


def ask_if_meant(uow: UnitOfWork, said: Said) -> bool:
    """Text that follows a card without replying to it may be meant for it."""
    copy = None if said.reply or (said.album and not uow.private) else _card_above(uow, said)
    prompt, page = prompt_of(uow, copy), read_page(copy.page if copy else "")
    card = show(prompt, page) if copy and prompt and copy.status == "live" else None
    if copy is None or prompt is None or card is None:
        return False
    if isinstance(prompt, StrayMessage) and uow.private:
        prompt.add(said, copy)
        return True
    # A bare number is no post. It may be a secret difficulty.
    number = said.words.isdigit() and not said.media and uow.private and prompt.row.game
    if number and prompt.table.actor.seat and prompt.move(partial(prompt.takes, said)):
        return True
    if isinstance(prompt, SharedPrompt) and is_main(copy):
        offer(prompt, said)
        return True
    further = [c.to for row in card.rows for c in row if c.to and uow.private and not c.do]
    asking = [to for to in (page, *further) if (asked := show(prompt, to)) and asked.on_reply]
    if len(asking) == 1:
        offer(prompt, said, asking[0])
    return len(asking) == 1


def offer(prompt: Prompt[Any], said: Said, page: Page | None = None) -> None:
    """Ask whether a message answers the question on this page or, with no page, is a post."""
    _ask(prompt.uow, StrayState(said, prompt.row.id, None if page is None else write_page(page)))


def _ask(uow: UnitOfWork, state: StrayState) -> None:
    StrayMessage.create(uow, state).copies.show().reply_to = state.said.message


class StrayState(Struct):
    said: Said
    prompt: int  # the id of the one that it may be meant for
    page: str | None


class StrayMessage(Menu[StrayState]):
    """Asks before a message is taken as an answer, or is posted from private chat."""

    kind = "unsure"
    State = StrayState

    def card(self, page: Page) -> Card | None:
        row = self.uow.session.get(PromptRow, self.state.prompt)
        if row is None:
            return None
        prompt = load(self.uow, row)
        if self.state.page is None:
            post = Choice(_("Post it"), "post", partial(self._post, prompt), style="primary")
            question = _("Post that in the group, under {title}?", title=prompt.title())
            return Card([question], [[post, done(_("No"))]])
        at = read_page(self.state.page)
        asked = show(prompt, at)
        if asked is None or asked.on_reply is None:
            return None
        yes = Choice(_("Yes, use it"), "use", partial(self._answer, prompt, at), style="primary")
        return Card([*map(italic, asked.lines), _("Is that your answer?")], [[yes, done(_("No"))]])

    def add(self, said: Said, copy: Message) -> None:
        """Further words join the first message. An attachment is asked about by itself."""
        if said.media:
            _ask(self.uow, StrayState(said, self.state.prompt, self.state.page))
            return
        self.state.said.text = joined("\n", [self.state.said.text, said.text])
        self.uow.mail.delete(copy)
        self.copies.show()

    def _post(self, prompt: Prompt[Any]) -> str:
        require_play(prompt)
        prompt.table.actor.require_seat()
        self.erase()
        posts.reply_to(prompt, self.state.said)
        return _("Posted in the group.")

    def _answer(self, prompt: Prompt[Any], page: Page) -> None:
        uow, said = self.uow, self.state.said
        self.erase()
        uow.said, uow.message, uow.typed = said, said.message, self.row.typed
        asked = (c for c in prompt.copies.live if c.owner == uow.user and c.page == self.state.page)
        answered(prompt, next(asked, None) or prompt.copies.show(page), said.words)

    def edited(self, said: Said) -> None:
        self.state.said = said
        self.touch()
