"""Taking back a roll's result. It is never a quiet re-roll."""

from core.features.rolls.reversal import reverse
from core.i18n import _
from core.refusal import Refusal
from core.store.models import Entry
from core.text import sentences
lazy from core.features.rolls.prompt import RollPrompt, is_rating


def since_result(prompt: RollPrompt) -> list[Entry]:
    entries = [entry for entry in prompt.table.journal.of(prompt.number) if not entry.undone]
    kinds = [entry.kind for entry in entries]
    return entries[kinds.index("result") :] if "result" in kinds else []


def reopen(prompt: RollPrompt) -> None:
    """Undo the result. The dice stay."""
    table, state, entries = prompt.table, prompt.state, since_result(prompt)
    if table.actor.is_gm:
        line = _("↩️ The GM took back the result of {roll}.", roll=prompt.title())
    else:
        name = table.seats.name(table.actor.number)
        line = _("↩️ {name} took back the result of {roll}.", name=name, roll=prompt.title())
    reverse(table, entries, sentences(line, _("The dice stay.") * prompt.roll.rolled()))
    undone = sum(not is_rating(c) for entry in entries for c in entry.changes)
    del state.changes[max(len(state.changes) - undone, 0) :]
    prompt.roll.reopen()
    state.final = state.narrated = False
    state.reopened = prompt.news = True
    state.played_for = []


def take_back(prompt: RollPrompt) -> None:
    table, entries = prompt.table, since_result(prompt)
    others = (seat.acted_at for seat in table.seats.seated if seat is not table.actor.seat)
    if (
        not entries
        or entries[0].seat != table.actor.number
        or max(others, default=0) > entries[0].at
    ):
        raise Refusal(_("Someone has acted since, so only the GM can /undo it now."))
    reopen(prompt)


def roll_afresh(prompt: RollPrompt) -> None:
    prompt.refund()
    prompt.roll.unroll()
    prompt.state.reopened, prompt.state.played_for, prompt.news = False, [], True
    line = _("↩️ The GM set aside the dice of {roll}, for a fresh roll.", roll=prompt.title())
    prompt.table.announce(line)
