"""The buttons that change a sheet's ratings, notes and counters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.cards import MAIN, Answer, Card, Choice, Page, Reaction, back, done, grid, opens, ticked
from core.effects import Count, NoteChange, Rate, SetValue
from core.engine.changes import counter_name, sheet_title
from core.engine.events import Said
from core.engine.table import Table
from core.engine.traits import group_of
from core.features.sheets import details, owners
from core.features.sheets.wording import note_kinds, sheet_lines, visible_sheet
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM, PARTY, Note
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS
from core.text import bold
from core.typed import covered, limited, spoilers


def refuse_spoilers(said: Said | None) -> None:
    """Names go on buttons, which have no formatting."""
    if said and spoilers(said.text):
        raise Refusal(
            _(
                "A sheet is open to everyone, and can't cover a spoiler. "
                "Send it without one, or tell the GM with /whisper."
            )
        )


@dataclass
class SheetEditor:
    table: Table
    seat: int

    @property
    def editors(self) -> set[int]:
        return owners.editors(self.table, self.seat)

    def page(self, path: Page) -> Card | None:
        match path:
            case ("ratings",):
                names = (opens(name, "rate", trait) for trait, name in self.traits().items())
                return self.menu(_("Set which?"), *grid(names, 3))
            case ("rate", str(trait)) if trait in self.traits():
                return self._rating(trait)
            case ("add",):
                kinds = note_kinds(self.table, self.seat)
                choices = (opens(_(NOTES[kind].heading), "add", kind) for kind in kinds)
                return self.menu(_("Add what?"), *grid(choices, 2))
            case ("add", str(kind)) if kind in NOTES and NOTES[kind].levels:
                levels = enumerate(NOTES[kind].levels, start=1)
                question = _(NOTES[kind].ask_level or N_("How bad?"))
                return self.menu(question, [opens(_(x), "add", kind, n) for n, x in levels])
            case ("add", str(kind)) if kind in NOTES:
                return self._naming(kind, 0)
            case ("add", str(kind), int(n)) if kind in NOTES and 0 < n <= len(NOTES[kind].levels):
                return self._naming(kind, n)
            case ("erase",):
                return self._erasing()
            case ("counters",):
                return self._counters()
            case ("spend", str(name)) if name in COUNTERS and COUNTERS[name].spend_label:
                question = _(COUNTERS[name].ask_spend)
                return Card([question], who=self.editors, on_reply=partial(self._spend, name))
        return None

    def menu(self, hint: str, *rows: list[Choice], up: Page = MAIN) -> Card:
        table, seat = self.table, self.seat
        lines = [bold(sheet_title(table, seat)), *sheet_lines(table, seat), hint]
        return Card(lines, [*rows, [back(*up), done()]], self.editors)

    def check_spoilers(self, said: Said | None) -> None:
        if self.seat != GM or not self.table.journal.shows_secrets:
            refuse_spoilers(said)

    def ask(self, question: str, take: Callable[[str], Reaction]) -> Card:
        def on_reply(words: str) -> Reaction:
            self.check_spoilers(self.table.uow.said)
            return take(words)

        return Card([question], who=self.editors, on_reply=on_reply)

    def traits(self) -> dict[str, str]:
        """Those of the lists in use, and any that is still rated though it has been dropped."""
        table, seat = self.table, self.seat
        rated = visible_sheet(table, seat).ratings
        used = {*map(group_of, rated), *CONTENT[table.game.system].traits}
        groups = [g for g in TRAITS if g in used and TRAITS[g].shared == (seat == PARTY)]
        names = {t: name for g in groups for t, name in table.traits.of(g).items() if seat != GM}
        return names | {trait: table.traits.name(trait) for trait in rated}

    def _rating(self, trait: str) -> Card:
        table, seat, group = self.table, self.seat, TRAITS[group_of(trait)]
        now, up = table.seats.sheet(seat).ratings.get(trait), ("ratings",)

        def rate(label: str, value: int | None) -> Choice:
            return Choice(label, str(value), partial(table.apply, Rate(seat, trait, value)), up)

        values = [rate(ticked(group.say(n), n == now), n) for n in group.values]
        remove = [rate(_("Remove the rating"), None)] * (now is not None)
        return self.menu(_("{trait} is:", trait=table.traits.name(trait)), values, remove, up=up)

    def _naming(self, kind: str, level: int) -> Card:
        def write(words: str) -> Answer:
            name, text = details.name_and_text(words)
            details.write(self.table, self.seat, Note(kind, name, level), text)
            return Answer(to=MAIN)

        question = _("What is it called? Any rule text goes after a colon.")
        return self.ask(" · ".join([_(NOTES[kind].heading), question]), write)

    def _erasing(self) -> Card:
        table, seat = self.table, self.seat
        sheet = visible_sheet(table, seat)
        notes = sheet.notes

        def ease(note: Note) -> None:
            table.apply(NoteChange(seat, note, erase=True))
            table.apply(NoteChange(seat, Note(note.kind, note.name, note.level - 1)))

        rows = []
        for note in dict.fromkeys(notes):
            move = f"{note}.{notes.count(note)}"
            erase = partial(table.apply, NoteChange(seat, note, erase=True))
            less = [Choice(_("One level less"), f"ease.{move}", partial(ease, note))]
            label = f"{_(NOTES[note.kind].erase)}: {note.name}"
            eases = note.level > 1 and not NOTES[note.kind].ask_level
            rows.append([Choice(label, move, erase), *less * eases])
        values = (
            Choice(f"✕ {name}", f"value.{name}", partial(table.apply, SetValue(seat, name, None)))
            for name in sheet.values
        )
        return self.menu("", *rows, *grid(values, 2))

    def _counters(self) -> Card:
        table, seat = self.table, self.seat

        def row(counter: str, count: int) -> list[Choice]:
            name = counter_name(counter)
            labels = {-1: f"−1 {name}"} if count else {}
            if not count and counter not in COUNTERS:
                labels[0] = _("Remove {counter}", counter=name)
            return [
                Choice(
                    label,
                    f"{counter}.{count}.{by}",
                    partial(table.apply, Count(seat, counter, by, appears=0 if by else -1)),
                )
                for by, label in (labels | {1: f"+1 {name}"}).items()
            ]

        rows = (row(*each) for each in visible_sheet(table, seat).counters.items())
        return self.menu("", *rows, [opens(_("New, or set one…"), "counter")])

    def _spend(self, counter: str, words: str) -> None:
        table, seat, said = self.table, self.seat, self.table.uow.said
        table.apply(Count(seat, counter, -1))
        reason = covered(limited(words, _("Reason")), spoilers(said.text) if said else [])
        name, left = sheet_title(table, seat), table.seats.sheet(seat).counters[counter]
        table.announce(_(COUNTERS[counter].spent, name=name, left=left, reason=reason), "change")
