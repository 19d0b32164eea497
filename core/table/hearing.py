"""Messages: commands, edits, answers to our questions, and posts."""

import re
from functools import partial
from typing import Any

from msgspec import Struct, structs

from core.cards import Card, Choice, Page
from core.store.models import PromptRow
from core.table import answers, posts
from core.table.buttons import read_page
from core.table.commands import COMMANDS, obey, tables_here
from core.table.events import Said, Sender
from core.table.prompts import Menu, Prompt, behind, load
from core.table.taps import answered
from core.table.turn import Turn
from core.text import mark
from core.typed import alike

NEAR = 0.8  # how like one of ours an unknown command in a group must be, to get a hint
_RUN_TOGETHER = re.compile(r"(roll|r)([0-9]*d[0-9f]\w*)")


def heard(turn: Turn, said: Said) -> None:
    if together := _RUN_TOGETHER.fullmatch(said.command):
        text = mark("", [together[2], " " * said.words[:1].isalpha(), said.text])
        said = structs.replace(said, command=together[1], text=text)
    if said.edited:
        _edit(turn, said)
    elif not said.command:
        _post(turn, said)
    elif said.command in COMMANDS and said.sender is None:
        Anonymous.create(turn, said)
    elif said.command == "cancel" and (question := answers.question(turn, said)):
        answered(*question, said.command)
    elif is_for_us(said):
        obey(turn, said)


def is_for_us(said: Said) -> bool:
    """In a group, a bare command that is nothing like ours may be another bot's."""
    if said.command in COMMANDS or said.for_us or said.chat > 0:
        return True
    near = _RUN_TOGETHER.fullmatch(said.command) or alike(said.command, COMMANDS, NEAR)
    return bool(near and said.sender)


def _edit(turn: Turn, said: Said) -> None:
    for row in turn.rows.find(PromptRow, chat=said.chat, source=said.message):
        # A reaction or a link preview arrives as an edit too.
        changed, row.typed, prompt = row.typed != turn.typed, turn.typed, load(turn, row)
        if changed and turn.person and not (row.game and prompt.table.game.status == "ended"):
            prompt.edited(said)
    for table in tables_here(turn):
        if table.me:
            posts.rewritten(table, said)


def _post(turn: Turn, said: Said) -> None:
    prompt = behind(turn, answers.replied_to(turn, said))
    if said.sender is None:
        if prompt and not said.album:
            Anonymous.create(turn, said)
    elif question := answers.question(turn, said):
        turn.said = said
        answered(*question, said.words)
    elif prompt and prompt.row.game and prompt.table.me:
        _reply(prompt, said)
    elif turn.private:
        if not (said.album or (not said.upload and answers.ask_if_meant(turn, said))):
            obey(turn, structs.replace(said, command="import" if said.upload else "start"))
    elif turn.person:
        answers.ask_if_meant(turn, said)
        if len(tables := tables_here(turn)) == 1 and tables[0].me:
            posts.overheard(tables[0], said)


def _reply(prompt: Prompt[Any], said: Said) -> None:
    table, private = prompt.table, prompt.turn.private
    if table.game.status == "ended":
        return
    if prompt.move(partial(prompt.takes, said)):
        if not private:
            posts.record(table, said)
    elif not private:
        posts.reply_to(prompt, said)
    elif prompt.shared:
        answers.offer(prompt, said)


def refused(turn: Turn, said: Said, why: str) -> None:
    """Say why, in a way that lets the person mend it: by answering again, or by editing."""
    if question := None if said.command or said.edited else answers.question(turn, said):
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
