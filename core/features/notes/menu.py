"""/note, /npc and /notes: the list of notes, and the pages that show and edit one."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct, structs, to_builtins

from core.cards import MAIN, Answer, Card, Choice, Keyboard, Page, back, done, grid, opens, ticked
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.notes import keeping, showing
from core.features.notes.keeping import change, may_edit, numbered_note
from core.features.notes.reading import attachment, read_note, read_stats
from core.features.scenes.prose import unspoiled
from core.i18n import N_, _
from core.refusal import Refusal
from core.store.notebook import NoteKind, NoteRow, Stats
from core.text import Mark, Text, bold, excerpt, italic, joined, plain
from core.typed import named, tidy

KINDS: dict[NoteKind, str] = {
    "person": N_("👤 People"),
    "place": N_("📍 Places"),
    "clue": N_("🔎 Clues"),
    "handout": N_("📜 Handouts"),
    "other": N_("📝 Other"),
}


class NotePages[S: Struct](Menu[S]):
    """A menu from which notes are opened. Their pages start with "note" and their number."""

    after_the_end = True

    def opener(self, label: str, number: int) -> Choice:
        return Choice(label, f"open.{number}", partial(self.open, number))

    def open(self, number: int) -> Answer:
        """Its attachment is a message of its own, as a caption holds too little."""
        for copy in self.copies.live:
            if copy.page.endswith("/media"):
                self.uow.mail.delete(copy)
        if (note := numbered_note(self.table, number)) and note.media:
            self.copies.show(("note", number, "media"))
        return Answer(to=("note", number))

    def back_from(self, note: NoteRow) -> Choice:
        return back()

    def card(self, page: Page) -> Card | None:
        table, card = self.table, None
        match page:
            case ("note", int(number), *step) if note := numbered_note(table, number):
                if not step:
                    card = self._note(note)
                elif step == ["media"]:
                    card = Card([], media=note.media) if note.media else None
                elif may_edit(table, note) and not note.removed:
                    card = self._editing(note, str(step[0]))
        return card

    def _note(self, note: NoteRow) -> Card:
        table, page, lines = self.table, ("note", note.number), showing.lines(note)
        mine, last = may_edit(table, note), [self.back_from(note), done()]
        undo = [Choice(_("Undo"), f"undo.{note.removed}", partial(keeping.undo, note))] * mine
        if note.removed:
            return Card([showing.heading(note), _("This note has been removed.")], [undo, last])
        if table.actor.is_gm and note.stats != Stats():
            elsewhere = _("Its health and dice are shown in our private chat.")
            lines.append(italic(_say_stats(note.stats) if self.uow.private else elsewhere))
        rows: Keyboard = []
        if note.readers and mine:
            lines.append(self._revealed_to(note) or italic(_("Only you can see this note.")))
            rows.append([opens(_("Reveal"), *page, "reveal")])
        elif not note.readers and table.game.status != "ended":
            rows.append([Choice(_("Show the table"), "show", partial(self._show, note))])
        if mine:
            remove = Choice(_("Remove"), "remove", partial(setattr, note, "removed", True))
            rows.append([opens(_("Edit"), *page, "edit"), remove, *undo * bool(note.before)])
        return Card(lines, [*rows, last], table.seats.everyone)

    def _revealed_to(self, note: NoteRow) -> Text:
        seats = [s.number for s in self.table.seats.seated if s.user in note.readers[1:]]
        return italic(_("Revealed to {name}.", name=self.table.seats.names(seats))) if seats else ""

    def _show(self, note: NoteRow) -> str:
        self.erase()
        return showing.show_table(self.table, note)

    def _editing(self, note: NoteRow, step: str) -> Card | None:
        table, page, heading = self.table, ("note", note.number), showing.heading(note)
        fights = note.kind == "person" and table.actor.is_gm

        def asks(question: str, read: Callable[[Said], dict[str, object]]) -> Card:
            def edit(words: str) -> Answer:
                assert self.uow.said
                change(note, **read(self.uow.said))
                return Answer(to=page)

            media = step in ("text", "add", "file")
            lines = [heading, self._revealed_to(note), question]  # they will read the change too
            return Card(lines, on_reply=edit, takes_media=media)

        def amended(said: Said) -> dict[str, object]:
            text = said.text if step == "text" and said.words else _both(note.text, said.text)
            return {"text": text, "media": attachment(said) or note.media}

        match step:
            case "title":
                return asks(
                    _("Its new title:"), lambda s: {"title": named(tidy(unspoiled(s.text)))}
                )
            case "text":
                return asks(_("Its new text:"), amended)
            case "add":
                return asks(_("What to add to it:"), amended)
            case "file":
                return asks(_("Send its picture or file."), amended)
            case "stats" if fights:
                return asks(_("Its health, die and armour, as in: hp 15 d6 armour 4"), _stats)
            case "reveal" if note.readers:
                players = [
                    Choice(
                        table.seats.name(seat.number),
                        f"to.{seat.number}",
                        partial(showing.show_player, table, note, seat.number),
                        page,
                    )
                    for seat in table.seats.seated
                    if seat.user and seat.user not in note.readers
                ]
                everyone = Choice(
                    _("The whole table"), "all", partial(showing.show_table, table, note), page
                )
                question = _("Reveal it to whom? This can't be undone.")
                return Card([heading, question], [[everyone], *grid(players, 2), [back(*page)]])
            case "edit":
                steps = {"title": _("Title"), "text": _("Text"), "add": _("Add to it")}
                steps["file"] = _("Portrait") if note.kind == "person" else _("Picture or file")
                steps |= {"stats": _("Health and dice")} if fights else {}
                edits = [opens(label, *page, each) for each, label in steps.items()]
                bare = Choice(_("No attachment"), "bare", partial(change, note, media=None), page)
                kinds = [
                    Choice(ticked(_(label), k == note.kind), k, partial(change, note, kind=k), page)
                    for k, label in KINDS.items()
                ]
                rows = [*grid(edits + [bare] * bool(note.media), 2), *grid(kinds, 2), [back(*page)]]
                return Card([heading, _("Change what, or file it where?")], rows)
        return None


def _stats(said: Said) -> dict[str, object]:
    rest, stats = read_stats(said.words[-200:])
    if rest or not said.words:
        raise Refusal(_("I can't read that as health, a die and armour."))
    return {"stats": stats}


def _say_stats(stats: Stats) -> str:
    health, armour = _("Health {n}", n=stats.health), _("Armour {n}", n=stats.armour)
    given = ((health, stats.health), (f"d{stats.die}", stats.die), (armour, stats.armour))
    return " · ".join(label for label, value in given if value)


class NotebookState(Struct):
    made: int = 0  # the number of the note that its command made


class Notebook(NotePages[NotebookState]):
    kind = "notes"
    State = NotebookState

    def back_from(self, note: NoteRow) -> Choice:
        return back("list", note.kind)

    def card(self, page: Page) -> Card | None:
        table = self.table
        playing = table.game.status != "ended"
        match page:
            case ():
                return self._contents(playing)
            case ("list", "removed"):
                gone = [self.opener(title, n) for n, _kind, title in keeping.titles(table, True)]
                return Card([bold(_("Removed notes"))], [*grid(gone, 2), [back(), done()]])
            case ("list", kind) if kind in KINDS:
                found = sorted(
                    (t.casefold(), t, n) for n, k, t in keeping.titles(table) if k == kind
                )
                rows = grid((self.opener(title, n) for _key, title, n in found), 2)
                last = [back(), *[opens(_("New note"), "new", kind)] * playing, done()]
                empty = "" if found else _("There are no notes here yet.")
                return Card([bold(_(KINDS[kind])), empty], [*rows, last])
            case ("new",) if playing:
                kinds = [opens(_(label), "new", kind) for kind, label in KINDS.items()]
                return Card([_("What kind of note?"), self._whose()], [*grid(kinds, 2), [back()]])
            case ("new", kind) if playing and kind in KINDS:
                ask = _("Write it as “Title: text”. A picture or file is welcome.")
                write = partial(self._written, kind)
                return Card([ask], who=table.seats.everyone, on_reply=write, takes_media=True)
        return super().card(page)

    def _whose(self) -> str:
        if self.uow.private:
            return _("A note made here is yours alone until you reveal it.")
        return _("A note made here is the table's. Private ones are in our private chat.")

    def _contents(self, playing: bool) -> Card:
        table = self.table
        counts = Counter(kind for _number, kind, _title in keeping.titles(table))
        kinds = [
            opens(f"{_(name)} · {counts[k]}", "list", k) for k, name in KINDS.items() if counts[k]
        ]
        kinds += [opens(_("Removed notes"), "list", "removed")] * bool(keeping.titles(table, True))
        lines: list[Text] = [
            bold(_("{game}: notes", game=table.game.title)),
            self._whose(),
            _("Reply to any post with /note to keep it. /find searches."),
        ]
        private = [Choice(_("Private notes"), start="notes")] * (not self.uow.private)
        new = [opens(_("New note"), "new")] * playing
        return Card(lines, [*grid(kinds, 2), [*new, *private], [done(_("Close"))]])

    def _written(self, kind: NoteKind, words: str) -> Answer:
        assert self.uow.said
        return Answer(to=("note", _keep(self.table, self.uow.said, kind, False)[0].number))

    def edited(self, said: Said) -> None:
        note = numbered_note(self.table, self.state.made)
        if note and may_edit(self.table, note) and said.command in ("note", "npc"):
            change(note, **_fields(self.table, said, note.kind, True))
            self.touch()


def _fields(table: Table, said: Said, kind: NoteKind, replying: bool) -> dict[str, Any]:
    fields = read_note(table, said, replying)
    if kind == "person" and table.actor.is_gm:
        name, stats = read_stats(fields["title"])
        fields |= {"title": name, "stats": stats} if name and stats != Stats() else {}
        words = plain(fields["text"]).rstrip()
        rest, last = read_stats(words[-200:])
        if last.health and stats == Stats() and "link" not in fields:  # "Docker: big, hp 15 d6"
            end = len(words) - len(words[-200:]) + len(rest)
            fields |= {"text": excerpt(fields["text"], 0, end), "stats": last}
    return fields


def _keep(table: Table, said: Said, kind: NoteKind, replying: bool) -> tuple[NoteRow, bool]:
    """Gives the note, and whether it is new. More about a known person joins their note."""
    fields, private = _fields(table, said, kind, replying), table.uow.private
    name = kind, fields["title"].casefold()
    for number in (n for n, k, t in keeping.titles(table) if (k, t.casefold()) == name):
        known = numbered_note(table, number)
        if not known or known.readers != [table.uow.user] * private:
            continue
        said_before = f"\n{plain(known.text)}".endswith(f"\n{plain(fields['text'])}")
        text = known.text if said_before else _both(known.text, fields["text"])
        stats = structs.replace(known.stats, **to_builtins(fields.get("stats", Stats())))
        merged = text, fields["media"] or known.media, stats
        if merged == (known.text, known.media, known.stats):
            return known, False
        if kind == "person" and "link" not in fields and may_edit(table, known):
            change(known, text=text, media=merged[1], stats=merged[2])
            return known, False
    return keeping.add(table, private, kind=kind, **fields), True


def _both(text: Mark, more: Mark) -> Mark:
    return joined("\n", [each for each in (text, more) if plain(each)]) if plain(more) else text


def _command(table: Table, said: Said, kind: NoteKind, bare: Page) -> None:
    if said.words or said.media or said.reply:
        kept, new = _keep(table, said, kind, True)
        Notebook.offer(table, NotebookState(kept.number * new), ("note", kept.number))
    else:
        Notebook.offer(table, NotebookState(), bare)


def note(table: Table, said: Said) -> None:
    attached = said.media or (said.reply and said.reply.media)
    _command(table, said, "handout" if attached else "other", ("new",))


def npc(table: Table, said: Said) -> None:
    _command(table, said, "person", ("list", "person"))


def notes(table: Table, said: Said) -> None:
    Notebook.offer(table, NotebookState(), MAIN)
