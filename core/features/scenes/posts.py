"""What people write in character: the story between the moves."""

import re
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.cards import Card, Page
from core.engine.addressing import addressed
from core.engine.events import Said
from core.engine.prompts import Menu, Prompt, SharedPrompt, open_of
from core.engine.table import Table
from core.features.dice import inline
from core.features.scenes.prose import EDITABLE, pieces, under_foes
from core.features.scenes.queries import Query
from core.features.scenes.scenes import Scene
from core.keyword_patterns import pattern
from core.media import Media
from core.text import bold

MOST_COUNTED = 5  # of the newest scenes, for one message that replies to none

_OUT_OF_CHARACTER = r"(?s)\(\((?:(?!\)\)).)*+(?:\)\))?\W*$|//|[(\[]*<<ooc>>\s*[:)\]]"


def is_chatter(said: Said) -> bool:
    """Talk that is out of character, or nothing but emoji or a sticker."""
    if said.media and (said.media.kind == "sticker" or not said.words):
        return said.media.kind == "sticker"
    emoji = not (said.media or re.search(r"\w", said.words) or said.words.strip("…").isascii())
    return emoji or bool(pattern(_OUT_OF_CHARACTER, "people").match(said.words))


def record(table: Table, said: Said, question: int = 0) -> None:
    if (said.words or said.media) and table.game.status != "ended":
        text = inline.roll(table, said.text)
        table.journal.record("post", text, media=said.media, link=said.link, prompt=question)
        table.game.active_at = table.uow.now


def reply_to(prompt: Prompt[Any], said: Said) -> None:
    """A post in reply to a card. One written in private is sent to the group for its author."""
    table = prompt.table
    question = prompt.number if isinstance(prompt, Query) and table.actor.is_gm else 0
    if table.uow.private:
        said = replace(said, text=inline.roll(table, said.text))
        table.journal.record("post", said.text, media=said.media, prompt=question)
        _relay(table, prompt.row.topic, said)
    elif question or not is_chatter(said):  # an answer may well be out of character
        record(table, said, question)
    else:
        return
    table.note_activity()
    if isinstance(prompt, SharedPrompt):
        prompt.move(partial(prompt.replied, said))


def _relay(table: Table, topic: int, said: Said) -> None:
    game, name = table.game, bold(table.seats.name(table.actor.number))
    if said.media:
        attachment = Attachment.create(table, AttachmentState(said.media))
        attachment.copies.enqueue(game.chat, topic, text=name)
    for piece in pieces([name, ": ", said.text]) if said.words else ():
        table.uow.mail.enqueue(game.chat, topic, piece, game=game.id)


class AttachmentState(Struct):
    media: Media


class Attachment(Menu[AttachmentState]):
    """The picture, recording or file of a post that was written in private."""

    kind = "photo"
    State = AttachmentState

    def card(self, page: Page) -> Card:
        return Card([], media=self.state.media)


def overheard(table: Table, said: Said, may_ask: bool) -> None:
    """A post that replies to no card. Chatter in other topics isn't part of the story."""
    scenes = [scene for scene in open_of(table, Scene) if scene.row.topic == said.topic]
    if not scenes or is_chatter(said):
        return
    record(table, said)
    if table.actor.is_gm:
        table.note_activity()
    awaiting = [scene for scene in scenes if table.actor.number in scene.row.waits]
    if table.settings.any_post:
        for scene in (awaiting or scenes)[-MOST_COUNTED:]:
            scene.count_post()
    elif awaiting and may_ask:
        awaiting[-1].ask_if_post()


def rewritten(table: Table, said: Said) -> None:
    """The story follows an edit of a recent post or of the GM's prose."""
    text = addressed(table, said.text, bare_names=False).rest if said.command else said.text
    text = under_foes(text)[1] if said.command == "fight" else text
    for entry in table.journal.latest(EDITABLE):
        if entry.link != said.link:
            continue
        if entry.kind == "post" and not entry.prompt and is_chatter(said):
            table.uow.session.drop(entry)
        else:
            entry.text, entry.media = inline.edited(table, entry.text, text), said.media
