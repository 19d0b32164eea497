"""The buttons that change a sheet's ratings, notes and counters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.cards import (
    MAIN,
    Answer,
    Card,
    Choice,
    Page,
    Reaction,
    back,
    done,
    grid,
    opens,
    ticked,
)
from core.effects import Count, NoteChange, Rate
from core.engine.table import Table
from core.engine.traits import group_of
from core.features.sheets.wording import own_counters, sheet_lines, sheet_title
from core.sheets import GM, PARTY, Note
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS
from core.text import bold
from core.typed import limited, named


@dataclass
class SheetEditor:
    table: Table
    seat: int

    @property
    def editors(self) -> set[int]:
        return self.table.seats.everyone if self.seat == PARTY else {GM, self.seat}

    def page(self, path: Page) -> Card | None:
        match path:
            case ("ratings",):
                return self._ratings()
            case ("rate", str(trait)) if trait in self.traits():
                return self._rating(trait)
            case ("add",):
                own = dict.fromkeys([*CONTENT[self.table.game.system].notes, "item"])
                kinds = (k for k in own if NOTES[k].shared == (self.seat == PARTY) or k == "item")
                choices = (opens(kind.capitalize(), "add", kind) for kind in kinds)
                return self.menu("Add what?", *grid(choices, 2))
            case ("add", str(kind)) if kind in NOTES and NOTES[kind].levels:
                levels = enumerate(NOTES[kind].levels, start=1)
                row = [opens(each.capitalize(), "add", kind, n) for n, each in levels]
                return self.menu("How bad?", row)
            case ("add", str(kind)) if kind in NOTES:
                return self.ask(f"Name the {kind}:", partial(self._write, kind, 0))
            case ("add", str(kind), int(n)) if kind in NOTES and 0 < n <= len(NOTES[kind].levels):
                return self.ask(f"Name the {kind}:", partial(self._write, kind, n))
            case ("erase",):
                return self._erasing()
            case ("counters",):
                return self._counters()
            case ("spend", str(name)) if name in COUNTERS:
                question = f"What is the {COUNTERS[name].one} spent on?"
                return self.ask(question, partial(self._spend, name))
        return None

    def menu(self, hint: str, *rows: list[Choice], up: Page = MAIN) -> Card:
        table, seat = self.table, self.seat
        lines = [bold(sheet_title(table, seat)), *sheet_lines(table, seat), hint]
        return Card(lines, [*rows, [back(*up), done()]], self.editors)

    def ask(self, question: str, take: Callable[[str], Reaction]) -> Card:
        return Card([question], who=self.editors, on_reply=take)

    def traits(self) -> dict[str, str]:
        table, seat = self.table, self.seat
        rated = set(map(group_of, table.seats.sheet(seat).ratings)) | set(
            CONTENT[table.game.system].traits
        )
        groups = [
            g for g in TRAITS if g in rated and TRAITS[g].shared == (seat == PARTY) and seat != GM
        ]
        return {trait: name for group in groups for trait, name in table.traits.of(group).items()}

    def _ratings(self) -> Card:
        choices = (opens(name, "rate", trait) for trait, name in self.traits().items())
        return self.menu("Set which?", *grid(choices, 3))

    def _rating(self, trait: str) -> Card:
        table, seat, group = self.table, self.seat, TRAITS[group_of(trait)]
        now = table.seats.sheet(seat).ratings.get(trait)
        values = [
            Choice(
                ticked(group.say(n), n == now),
                str(n),
                partial(table.apply, Rate(seat, trait, n)),
                ("ratings",),
            )
            for n in group.values
        ]
        return self.menu(f"{table.traits.name(trait)} is:", values, up=("ratings",))

    def _write(self, kind: str, level: int, words: str) -> Answer:
        self.table.apply(NoteChange(self.seat, Note(kind, named(words, kind), level)))
        return Answer(to=MAIN)

    def _erasing(self) -> Card:
        table, seat = self.table, self.seat
        notes = table.seats.sheet(seat).notes

        def ease(note: Note) -> None:
            table.apply(NoteChange(seat, note, erase=True))
            table.apply(NoteChange(seat, Note(note.kind, note.name, note.level - 1)))

        rows = []
        for note in dict.fromkeys(notes):
            move = f"{note}.{notes.count(note)}"
            erase = partial(table.apply, NoteChange(seat, note, erase=True))
            rows.append([Choice(f"{NOTES[note.kind].erase}: {note.name}", move, erase)])
            rows[-1] += [Choice("One level less", f"ease.{move}", partial(ease, note))] * (
                note.level > 1
            )
        return self.menu("", *rows)

    def _counters(self) -> Card:
        table, seat = self.table, self.seat
        rows = []
        for name, count in own_counters(table, seat).items():

            def step(label: str, by: int, name: str = name, count: int = count) -> Choice:
                change = Count(seat, name, by, -1 if by == 0 else 0)
                return Choice(label, f"{name}.{count}.{by}", partial(table.apply, change))

            less = step(f"−1 {name}", -1) if count else step(f"Remove {name}", 0)
            rows.append([*[less] * bool(count or name not in COUNTERS), step(f"+1 {name}", 1)])
        return self.menu("", *rows, [opens("New, or set one…", "counter")])

    def _spend(self, name: str, words: str) -> None:
        table, seat = self.table, self.seat
        table.apply(Count(seat, name, -1))
        left = table.seats.sheet(seat).counters[name]
        reason = limited(words, "reason")
        table.announce(
            f"{sheet_title(table, seat)} spends a {COUNTERS[name].one} ({left} left): {reason}",
            "change",
        )
