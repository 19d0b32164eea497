"""Messages: commands, edits, answers to our questions, and posts."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from msgspec import Struct, structs

from core.cards import MAIN, Card, Choice, Page
from core.engine.buttons import read_page
from core.engine.commands import run_command, tables_here
from core.engine.events import Said, Sender
from core.engine.mail import QUESTION
from core.engine.pages import show
from core.engine.prompts import Blank, Menu, Prompt, SharedPrompt, load, prompt_of
from core.engine.taps import answered, is_question, require_play
from core.engine.unit_of_work import COMMAND, UnitOfWork
from core.features.safety.anonymity import is_exposed, mended, withdraw
from core.features.scenes import answers, posts
from core.features.scenes.commands import continued
from core.features.scenes.prose import UNSUPPORTED
from core.features.seats import chats
from core.features.talk import whispers
from core.features.talk.help import Help
from core.i18n import _
from core.refusal import Refusal
from core.store.models import Message, PromptRow
from core.text import Mark, joined, mark, plain, sentences
from core.typed import alike, covered, spoilers

NEAR = 0.8  # how like one of ours an unknown command in a group must be, to get a hint
JUST_WRITTEN = 5  # entries of the journal
_RUN_TOGETHER = re.compile(r"(roll|r)([0-9]*d[0-9f]\w*)")


def handle_message(uow: UnitOfWork, said: Said) -> None:
    said = mended(said)
    if together := _RUN_TOGETHER.fullmatch(said.command):
        text = mark("", [together[2], " " * said.words[:1].isalpha(), said.text])
        said = structs.replace(said, command=together[1], text=text)
    if said.edited:
        _edit(uow, said)
    elif said.unsupported and said.command != "x" and (uow.private or _question(uow, said)):
        raise Refusal(_(UNSUPPORTED))
    elif said.unsupported and not (said.words or said.command):
        return  # a poll or the like among the group's own talk
    elif not said.command:
        _post(uow, said)
    elif said.command in uow.host.registry.commands and said.sender is None:
        Anonymous.create(uow, said)
    elif said.command == "cancel" and (question := _question(uow, said)):
        answered(*question, said.command)
    elif is_for_us(said, uow.host.registry.commands):
        run_command(uow, withdraw(uow, said) if is_exposed(said) else said)
        _remove_bare_command(uow, said)


def _remove_bare_command(uow: UnitOfWork, said: Said) -> None:
    """One that only opened a menu has nothing left to say."""
    if uow.private or not said.message or said.words or said.media or said.reply:
        return
    made = [each for each in uow.prompts.values() if each.row.source == said.message]
    if not made or not all(isinstance(each, Menu) for each in made):
        return
    if chats.is_admin(said.chat) and {table.settings.tidy for table in tables_here(uow)} == {True}:
        uow.mail.remove_theirs(said.chat, said.message)


def is_for_us(said: Said, commands: Collection[str]) -> bool:
    """In a group, a bare command that is nothing like ours may be another bot's."""
    if mended(said).command in commands or said.for_us or said.chat > 0:
        return True
    near = _RUN_TOGETHER.fullmatch(said.command) or alike(said.command, commands, NEAR)
    return bool(near and said.sender)


def _question(uow: UnitOfWork, said: Said) -> tuple[Prompt[Any], Message] | None:
    """An ephemeral answer may not say what it replies to, so each person has one such question."""
    if not said.ephemeral:
        return answers.question(uow, said)
    for copy in uow.mail.ephemerals(said.chat, uow.user):
        meant = copy.delivery_mode == QUESTION and said.ephemeral_reply in (0, copy.ephemeral_id)
        if meant and (prompt := prompt_of(uow, copy)) and is_question(prompt, copy):
            return prompt, copy
    return None


def _edit(uow: UnitOfWork, said: Said) -> None:
    if said.ephemeral:
        return  # its id may since have been another message's
    for row in uow.session.find(PromptRow, chat=said.chat, source=said.message):
        # A reaction or a link preview arrives as an edit too.
        changed = row.typed.lstrip(COMMAND) != uow.typed.lstrip(COMMAND)
        row.typed, prompt = uow.typed, load(uow, row)
        if changed and uow.person and not (row.game and prompt.table.game.status == "ended"):
            prompt.edited(said)
    for table in tables_here(uow):
        if table.actor.seat:
            posts.rewritten(table, said)


def _post(uow: UnitOfWork, said: Said) -> None:
    prompt = prompt_of(uow, answers.replied_to(uow, said))
    if said.sender is None:
        if prompt and not said.album:
            Anonymous.create(uow, said)
    elif question := _question(uow, said):
        uow.said = said
        answered(*question, said.words)
        _remove_answer(question[0], said)
    elif uow.person and (continued(uow, said) or whispers.continued(uow, said)):
        return
    elif said.ephemeral:
        _reply_to_menu(uow, said)
    elif prompt and prompt.row.game and prompt.table.actor.seat:
        _reply(prompt, said)
    elif uow.private:
        _stray_in_private(uow, said)
    elif uow.person:
        asked = not posts.is_chatter(said) and answers.ask_if_meant(uow, said)
        if len(tables := tables_here(uow)) == 1 and tables[0].actor.seat:
            posts.overheard(tables[0], said, may_ask=not asked)


def _remove_answer(prompt: Prompt[Any], said: Said) -> None:
    """If the card or menu now shows every line of it, and the story hasn't kept it as a post."""
    uow = prompt.uow
    if not said.message or said.media or prompt.erased or not chats.may_tidy(prompt, said.chat):
        return
    if any(each.row.source == said.message for each in uow.prompts.values()):
        return  # it can be edited, to change what it made
    if any(entry.link == said.link for entry in prompt.table.journal.latest(JUST_WRITTEN)):
        return
    pages = {read_page(copy.page) for copy in prompt.copies.live if copy.owner in (0, uow.user)}
    cards = filter(None, (show(prompt, page) for page in pages or [MAIN]))
    shown = "\n".join(plain(joined("\n", card.lines)) for card in cards if not card.on_reply)
    if all(line.strip() in shown for line in said.words.splitlines()):
        uow.mail.remove_theirs(said.chat, said.message)


def _reply_to_menu(uow: UnitOfWork, said: Said) -> None:
    """A reply to an ephemeral menu is ephemeral too, so it can be a move but not a post."""
    menus = [
        copy
        for copy in uow.mail.ephemerals(said.chat, uow.user)
        if copy.status == "live" and said.ephemeral_reply in (0, copy.ephemeral_id)
    ]
    prompt = prompt_of(uow, menus[0]) if menus else None
    if prompt and prompt.row.game and prompt.table.actor.seat:
        require_play(prompt)
        if prompt.move(partial(prompt.takes, said)):
            return
    # It may reply to a twin of their question, left by a send that timed out.
    for copy in uow.session.find(Message, chat=said.chat, only_for=uow.user, status="live")[::-1]:
        if (prompt := prompt_of(uow, copy)) and is_question(prompt, copy):
            answers.offer(prompt, said, read_page(copy.page))
            return
    if not said.album:
        uow.reply(_("Nobody else saw that, as it replied to a message that only you can see."))


def _stray_in_private(uow: UnitOfWork, said: Said) -> None:
    is_json = said.upload and said.upload.name.lower().endswith(".json")
    if not is_json and answers.ask_if_meant(uow, said):
        return
    if said.upload:
        run_command(uow, structs.replace(said, command="import", text=mark("", ())))
    elif not said.album:
        unused = _("Nobody else has seen that message. To pass a note on, use /whisper.")
        Help.create(uow, Blank()).copies.show(preface=unused if uow.my_tables() else "")


def _reply(prompt: Prompt[Any], said: Said) -> None:
    table, private = prompt.table, prompt.uow.private
    if table.game.status == "ended":
        return
    if (private or not posts.is_chatter(said)) and prompt.move(partial(prompt.takes, said)):
        if not private:
            posts.record(table, said)
    elif not private:
        posts.reply_to(prompt, said)
    elif isinstance(prompt, SharedPrompt):
        answers.offer(prompt, said)


def refused(uow: UnitOfWork, said: Said, why: str) -> None:
    """Say why, in a way that lets the person mend it: by answering again, or by editing."""
    said = mended(said)
    reason = mark("", covered(why, spoilers(said.text)))  # it may quote what was typed
    if question := None if said.command or said.edited else _question(uow, said):
        prompt, copy = question
        prompt.copies.show(read_page(copy.page), reason)
        uow.mail.delete(copy)
        return
    if said.album:
        return  # one refusal does for all of its parts
    if said.ephemeral:
        uow.reply(reason)
        return
    for row in uow.session.find(PromptRow, chat=said.chat, source=said.message, kind=Refused.kind):
        load(uow, row).erase()
    if is_exposed(said):
        withdraw(uow, said)
        gone = _("I remove such commands from the group, so that they carry no name.")
        uow.reply([reason, " ", gone]).cause = 0
        return
    kept = uow.session.find(PromptRow, chat=said.chat, source=said.message) if said.edited else []
    for row in kept:
        row.typed = uow.typed
    if kept:
        uow.reply([reason, " ", _("The card stays as it was.")])
    else:
        Refused.create(uow, RefusedState(reason)).copies.show().reply_to = said.message


class RefusedState(Struct):
    words: str | Mark


class Refused(Menu[RefusedState]):
    """The reason why a command was refused. An edit of that command is run like a new one."""

    kind = "refused"
    State = RefusedState

    def card(self, page: Page) -> Card:
        return Card([self.state.words])

    def edited(self, said: Said) -> None:
        self.erase()
        handle_message(self.uow, structs.replace(said, edited=False))


class Anonymous(SharedPrompt[Said]):
    """An anonymous admin's taps carry their real id, so a tap says whose message it was."""

    kind = "anonymous"
    lasting = False
    State = Said

    def card(self, page: Page) -> Card:
        name = self.state.command
        what = (
            _("That /{command} was sent anonymously.", command=name)
            if name
            else _("That reply was sent anonymously.")
        )
        mine = Choice(_("It was me"), "me", self.own, style="primary")
        return Card([sentences(what, _("Tap, so that I know whose it is."))], [[mine]])

    def own(self) -> None:
        uow = self.uow
        self.erase()
        uow.message, uow.typed = self.state.message, self.row.typed
        handle_message(uow, structs.replace(self.state, sender=Sender(uow.me.id, uow.me.name)))
