"""The end of a unit of work: who is now awaited, which cards to redraw, and saving it all."""

from typing import Any

import msgspec

from core.engine.bulk import REFRESH
from core.engine.buttons import digest
from core.engine.prompts import Prompt, SharedPrompt, load
from core.engine.table import Table
from core.engine.unit_of_work import COMMAND, UnitOfWork
from core.features.clocks import cards as clocks
from core.features.seats import board, chats, seating
from core.features.waiting import bench, nudges, waits
from core.store.models import PromptRow


def finish(uow: UnitOfWork) -> None:
    if uow.became_reachable:
        seating.reached(uow)
    while True:
        while uow.touched:
            prompt = uow.touched.pop(next(iter(uow.touched)))
            if not prompt.erased:
                _settle(prompt)
        for table in list(uow.tables.values()):
            _settle_table(table)
        if not uow.touched:
            break
    for table in uow.tables.values():
        if table.board_stale:
            board.refresh(table)
    uow.session.save()


def _settle_table(table: Table) -> None:
    table.uow.speak(table)
    if table.journal.changes:
        table.journal.record("change")
        table.note_activity()
    bench.notice_move(table)
    seating.invite_to_private_chat(table)
    clocks.settle(table)
    if table.cards_stale:
        table.cards_stale = False
        REFRESH.start(table)


def _remove_command(prompt: Prompt[Any]) -> None:
    """Once every card that it made is spent."""
    uow, row = prompt.uow, prompt.row
    if not (row.source and row.typed.startswith(COMMAND) and prompt.spent):
        return
    row.typed = row.typed.removeprefix(COMMAND)
    if chats.may_tidy(prompt, row.chat):
        made = uow.session.find(PromptRow, chat=row.chat, source=row.source, kind=row.kind)
        if all(load(uow, each).spent for each in made):
            uow.mail.remove_theirs(row.chat, row.source)


def _settle(prompt: Prompt[Any]) -> None:
    uow, row = prompt.uow, prompt.row
    prompt.speak()
    prompt.settle()
    if prompt.erased:
        return
    row.state = msgspec.json.encode(prompt.state).decode()
    stakes = digest(prompt.stakes())
    row.revision += stakes != row.stakes
    row.stakes, row.open = stakes, prompt.is_open()
    if isinstance(prompt, SharedPrompt):
        handed = waits.update(prompt) if row.game and prompt.lasting else []
        if prompt.news or handed:
            prompt.post()
        if handed:
            nudges.ring(prompt, handed)
        _remove_command(prompt)
    elif prompt.moved and prompt.lasting:
        prompt.table.note_activity()
    for copy in prompt.copies.live:
        uow.mail.redraw(copy)
    if not prompt.lasting and not prompt.copies.live:
        prompt.erase()
    prompt.news = prompt.moved = False
