"""The one place that checks a tap or an answer: the chat, the actor, and that it is on offer."""

from functools import partial
from typing import Any

from msgspec import structs

from core.cards import CLOSE, MAIN, Answer, Card, Choice, Page, Reaction
from core.engine.buttons import Button, move_of, read_page, write_page
from core.engine.events import Tapped
from core.engine.mail import SHOWN
from core.engine.pages import show
from core.engine.prompts import Prompt, SharedPrompt, load
from core.engine.unit_of_work import UnitOfWork
from core.i18n import N_, _, listing
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Message, PromptRow
from core.store.session import GIVEN, prepared
from core.text import sentences

DOUBLE_TAP = 5  # seconds
NEVER_MIND = ("cancel", "never mind", "nevermind", "nvm")
CLOSED = N_("That menu has closed. Send its command again, or /status for what is open.")
SHOW_THE_TABLE = "*"  # the move that the engine adds to a shareable card

_chats_shown_in = prepared(
    Message.select(Message.chat, Message.topic)
    .join(PromptRow, on=Message.prompt == PromptRow.id)
    .where(PromptRow.key == GIVEN, Message.only_for == GIVEN)
)


def located(tap: Tapped) -> Tapped:
    """A tap on an ephemeral message may not say which chat it is in."""
    for chat, topic in _chats_shown_in(Button.read(tap.data).key, tap.sender.id):
        return structs.replace(tap, chat=chat, topic=topic)
    return tap  # it has closed, as its sender is told once we know their language


def tapped(uow: UnitOfWork, tap: Tapped) -> Answer:
    button = Button.read(tap.data)
    row = uow.session.one(PromptRow, key=button.key)
    if row is None:
        raise Refusal(_(CLOSED))
    prompt, page = load(uow, row), read_page(button.page)
    prompt.speak()
    copy = uow.tapped = _copy(prompt, tap, page)
    if copy.owner not in (0, uow.user):
        raise Refusal(_("That menu is someone else's. Open your own from the card or the command."))
    require_play(prompt)
    card, choice = _offered(prompt, page, button.move)
    if card and card.shareable and button.move == SHOW_THE_TABLE:
        prompt.copies.enqueue(uow.chat, uow.topic, page, owner=uow.user, delivery_mode=SHOWN)
        uow.mail.delete(copy)
        return Answer()
    if choice is None and page == MAIN and isinstance(prompt, SharedPrompt):
        card, choice = _offered(prompt, ("more",), button.move)  # it may have moved there
    if card is None or choice is None:
        return _outdated(
            uow, copy, sentences(_("Already done, or out of date."), _standing(prompt))
        )
    _require_seat(prompt, card, choice)
    if choice.staked and button.revision != str(row.revision):
        why = _("The stakes have changed since that button. Read the card, then tap again.")
        return _outdated(uow, copy, why)
    if not choice.do:
        _refuse_double_tap(prompt, choice.to)
    answer = _answer(prompt.move(choice.do) if choice.do else None)
    _go(prompt, copy, choice.to if answer.to is None else answer.to)
    return answer


def _outdated(uow: UnitOfWork, copy: Message, why: str) -> Answer:
    if copy.status == "live":
        uow.mail.redraw(copy)
    return Answer(why, alert=True)


def _offered(prompt: Prompt[Any], page: Page, move: str) -> tuple[Card | None, Choice | None]:
    card = show(prompt, page)
    choices = (choice for row in card.rows for choice in row) if card else ()
    return card, next((each for each in choices if move_of(each) == move), None)


def answered(prompt: Prompt[Any], question: Message, words: str) -> None:
    """A reply to one of our questions."""
    require_play(prompt)
    card = show(prompt, read_page(question.page))
    if card is None or card.on_reply is None:
        raise Refusal(sentences(_("That question has closed."), _standing(prompt)))
    _require_seat(prompt, card)
    if (said := prompt.uow.said) and said.media and not card.takes_media:
        raise Refusal(_("Only words can answer this. Send them with nothing attached."))
    prompt.uow.mail.delete(question)
    if words.casefold().strip(".! ") in (*NEVER_MIND, _("Cancel").casefold()):
        prompt.touch()
        return
    answer = _answer(prompt.move(partial(card.on_reply, words)))
    _go(prompt, question, answer.to)
    if answer.text:
        prompt.uow.reply(answer.text)


def _answer(reaction: Reaction) -> Answer:
    return reaction if isinstance(reaction, Answer) else Answer(reaction or "")


def _copy(prompt: Prompt[Any], tap: Tapped, page: Page) -> Message:
    """The message that was tapped. One left by a send that timed out is adopted or retired."""
    uow = prompt.uow
    place, ids = (tap.chat, uow.user if tap.ephemeral else 0), (tap.message, tap.ephemeral)
    here = [copy for copy in prompt.copies.all if (copy.chat, copy.only_for) == place]
    if known := next((copy for copy in here if (copy.sent_id, copy.ephemeral_id) == ids), None):
        uow.topic = known.topic  # an inaccessible message names none
        return known
    owner = 0 if isinstance(prompt, SharedPrompt) and page == MAIN else uow.user
    twins = [copy for copy in here if copy.owner == owner and copy.status == "live"]
    if not twins:
        raise Refusal(_(CLOSED))
    twin = twins[-1]
    if twin.sent_id is None:
        twin.sent_id, twin.ephemeral_id = ids
        uow.mail.redraw(twin)
    elif tap.ephemeral:
        uow.mail.delete_ephemeral(tap.chat, uow.user, tap.ephemeral)
    else:
        stray = prompt.copies.enqueue(tap.chat, tap.topic, sent_id=tap.message)
        (uow.mail.delete if owner else uow.mail.retire)(stray)
    return twin


def require_play(prompt: Prompt[Any]) -> None:
    if prompt.row.game and prompt.table.game.status == "ended" and not prompt.after_the_end:
        raise Refusal(_("This game has ended. /export gives its story; /newgame starts another."))
    in_private = prompt.row.game and prompt.uow.private and prompt.table.game.status != "hidden"
    if in_private and not prompt.table.actor.seat:
        raise Refusal(_("You are no longer in that game. /todo lists what waits on you in others."))
    if prompt.halted:
        raise Refusal(_("This scene is paused by an X. It goes on when the GM taps Carry on."))


def _require_seat(prompt: Prompt[Any], card: Card, choice: Choice | None = None) -> None:
    who = card.who if choice is None or choice.who is None else choice.who
    if who is None or prompt.table.actor.acting_seats.intersection(who):
        return
    table = prompt.table
    table.actor.require_seat()
    names = listing(map(table.seats.name, sorted(who, reverse=True)), either=True)
    whose = (
        _("That is for {names}.", names=names) if 0 < len(who) <= 2 else _("That is for others.")
    )
    playable = isinstance(prompt, SharedPrompt) and not prompt.skips_at_deadline
    if table.actor.is_gm and playable and prompt.row.waits.keys() - {GM}:
        raise Refusal(sentences(whose, _("More has Play for them.")))
    raise Refusal(sentences(whose, _("/status shows what waits on you.")))


def _standing(prompt: Prompt[Any]) -> str:
    waits = prompt.row.waits
    if not waits:
        return _("Use the newest card, or /status.")
    table = prompt.table
    for seat in sorted(waits.keys() & table.actor.acting_seats):
        return _("The card now waits on you: {task}.", task=waits[seat].what.label)
    seat = min(waits, key=GM.__eq__)
    name, task = table.seats.name(seat), waits[seat].what.label
    return _("The card now waits on {name}: {task}.", name=name, task=task)


def _go(prompt: Prompt[Any], copy: Message, to: Page | None) -> None:
    """A menu turns its own page. A shared card opens a menu, and a question is a new message."""
    if to is None or prompt.erased:
        return
    uow = prompt.uow
    prompt.touch()
    card = None if to == CLOSE else show(prompt, to)
    asks = bool(card and card.on_reply)
    if card and not asks and copy.owner and copy.status == "live":
        copy.page = write_page(to)
        return
    for each in _menus(prompt):
        if not asks or is_question(prompt, each):
            uow.mail.delete(each)
    if card:
        prompt.copies.show(to)


def _menus(prompt: Prompt[Any]) -> list[Message]:
    """The actor's own, in this chat."""
    uow = prompt.uow
    own = (copy for copy in prompt.copies.live if copy.owner == uow.user and copy.chat == uow.chat)
    return [copy for copy in own if copy.delivery_mode != SHOWN]


def _refuse_double_tap(prompt: Prompt[Any], to: Page | None) -> None:
    for menu in _menus(prompt):
        if read_page(menu.page) == to and just_opened(prompt.uow, menu):
            raise Refusal(_("That is open already, at the foot of the chat."))


def just_opened(uow: UnitOfWork, copy: Message) -> bool:
    return copy.sent_id is None or uow.now - copy.drawn_at < DOUBLE_TAP


def is_question(prompt: Prompt[Any], copy: Message) -> bool:
    card = show(prompt, read_page(copy.page)) if copy.owner else None
    return bool(card and card.on_reply)
