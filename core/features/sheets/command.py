"""/sheet: whose it is, what it shows, and what was typed for it."""

from functools import partial

from msgspec import Struct

from core.cards import CLOSE, MAIN, Answer, Card, Choice, Page, done, grid, opens
from core.effects import Change, Tick
from core.engine.changes import is_secret, sheet_title
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.seats import NOBODY
from core.engine.table import Table
from core.features.seats import seating
from core.features.sheets import details, owners
from core.features.sheets.details_editor import DetailsEditor
from core.features.sheets.editor import SheetEditor
from core.features.sheets.giving import GiveMenu, Giving, givable
from core.features.sheets.reading import (
    Describe,
    Edit,
    Meaning,
    Question,
    Rename,
    SheetReader,
    Write,
)
from core.features.sheets.wording import is_hidden, sheet_lines, visible_profile, visible_sheet
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM, PARTY
from core.systems import CONTENT, COUNTERS
from core.text import italic, short

HIDDEN = N_("What the GM writes here is shown only in their private chat.")
MOST_EDITS = 300  # sheets times changes, in one command


class Editing(Struct):
    seat: int
    typed: list[str]  # pieces that wait for a sheet, or for an answer
    others: list[int] = []  # seats that get the same changes
    done: list[str] = []  # what those that were typed have done


def sheet(table: Table, said: Said) -> None:
    seats, words = owners.named_sheets(table, said.text)
    seat, *others = seats or [NOBODY if table.actor.is_gm else table.actor.number]
    SheetEditor(table, seat).check_spoilers(said)
    menu = SheetMenu.create(table, Editing(seat, [], others))
    if said.media or words.lower() == "portrait":
        if others or seat == NOBODY:
            raise Refusal(_("Whose portrait? Put one name after /sheet."))
        owners.require_editor(table, seat)
        details.editable(table, seat).portrait = details.picture_in(said)
        menu.state.done, words = [_("Portrait saved.")], words * (words.lower() != "portrait")
    if words.lower() in ("heal", "remove") and table.game.status != "ended" and not others:
        menu.copies.show(("erase",))
        return
    if others and not words:
        menu.state = Editing(NOBODY, [])
    menu.take(words)
    if menu.erased:
        return
    if menu.state.done and not menu.state.typed:
        menu.copies.show(("done",))
        return
    if seat != NOBODY and not (words or others) and visible_profile(table, seat).portrait:
        menu.copies.show(("portrait",))
    menu.copies.show()


class SheetMenu(Menu[Editing]):
    kind = "sheet"
    State = Editing
    after_the_end = True
    follows_game = True

    def take(self, words: str) -> Answer:
        state = self.state
        if words and (state.seat != NOBODY or self.table.game.status == "ended"):
            owners.require_editor(self.table, state.seat)
            self._work_through([*state.typed, *SheetReader(self.table, state.seat).split(words)])
        elif state.seat == NOBODY:
            state.typed = [words] * bool(words)
        return Answer(to=MAIN if state.typed else None)

    def _work_through(self, pieces: list[str]) -> None:
        """Apply what was typed. Only what needs an answer is kept."""
        table, state = self.table, self.state
        seats = [state.seat, *state.others]
        for seat in seats:
            owners.require_editor(table, seat)
        if len(seats) * len(pieces) > MOST_EDITS:
            raise Refusal(
                _("That is over {most} changes at once. Send them in parts.", most=MOST_EDITS)
            )
        readers, state.typed = [SheetReader(table, seat) for seat in seats], []
        saved = []
        for piece in pieces:
            meanings = [reader.read(piece) for reader in readers]
            if _doubt(meanings):
                state.typed.append(piece)
                continue
            for edit in dict.fromkeys(each for each in meanings if not isinstance(each, Question)):
                saved.append(self._apply(edit))
        changes = _by_sheet(
            table, [c for c in table.journal.changes if not c.secret or table.journal.shows_secrets]
        )
        said = [*changes, *dict.fromkeys(filter(None, saved))]
        if not state.others:
            hidden = is_hidden(table, state.seat)
            state.done += said or [_(HIDDEN) if hidden else _("Nothing has changed.")]
            return
        if said:
            table.announce(short("\n".join(said), 3000), "change")
            table.note_activity()
        elif not state.typed:
            state.done = [_("Nothing has changed.")]
        if said and not state.typed:
            self.erase()

    def _apply(self, edit: Edit) -> str:
        """Gives a sentence for what the journal's changes don't tell."""
        table, seat = self.table, self.state.seat
        match edit:
            case Rename() | Describe() if self.state.others:
                raise Refusal(_("That names several players. Send /sheet for one at a time."))
            case Rename(name):
                seating.rename(table, table.seats[seat], name)
                return _("The character is called {name}.", name=table.seats.name(seat))
            case Describe(text):
                details.editable(table, seat).description = text
                return _("Description saved.")
            case Write(owner, note, text):
                details.write(table, owner, note, text)
                return _("Text saved.") * bool(text)
            case effect:
                table.apply(effect)
                return ""

    def edited(self, said: Said) -> None:
        if said.command == "sheet":
            raise Refusal(
                _("An edit doesn't change a sheet again. Send the change as a new /sheet.")
            )

    def card(self, page: Page) -> Card | None:
        table, seat = self.table, self.state.seat
        if seat == NOBODY or page == ("whose",):
            return self._picker()
        editor = SheetEditor(table, seat)
        match page:
            case ("done",):
                line = short(" · ".join(self.state.done), 3000)
                return Card([line], [[opens(_("The sheet")), done(_("Close"))]])
            case ("value",):
                question = _("Which values? Such as: Stealth +3, STR 14")
                return editor.ask(question, self.take)
            case ("counter",):
                question = _("Which counter, and at what? Such as: stress 2")
                return editor.ask(question, lambda words: self.take(f"counter {words}"))
            case ("name",) if seat > GM:
                rename = partial(seating.rename, table, table.seats[seat])
                return editor.ask(_("What is the character called?"), rename)
            case ("retire",) if seat in table.seats.players:
                retire = Choice(_("Retire them"), "retire", self._retire, MAIN, style="danger")
                question = _("Retire this character, and start another with a blank sheet?")
                return editor.menu(question, [retire])
        if card := editor.page(page) or DetailsEditor(table, seat).page(page):
            return card
        return self._question(editor) if self.state.typed and editor.editors else _overview(editor)

    def _picker(self) -> Card:
        table, state = self.table, self.state

        def pick(seat: int) -> None:
            words, state.seat, state.typed = "\n".join(state.typed), seat, []
            state.others = []
            self.take(words)

        gm = table.journal.shows_secrets or visible_sheet(table, GM).counters
        seats = [*table.seats.players, PARTY, *[GM] * bool(gm)]
        names = [Choice(sheet_title(table, s), str(s), partial(pick, s), MAIN) for s in seats]
        question = (
            _("Whose sheet?")
            if table.seats.players
            else _("Nobody has joined yet. Players send /join.")
        )
        return Card([question], [*grid(names, 2), [done(_("Close"))]], table.seats.everyone)

    def _question(self, editor: SheetEditor) -> Card:
        piece, *rest = self.state.typed
        seats = [editor.seat, *self.state.others]
        question = _doubt([SheetReader(self.table, seat).read(piece) for seat in seats])
        if not question:  # the sheet has changed since it was typed
            text = _("Go ahead with “{words}”?", words=short(piece, 80))
            question = Question(text, {_("Go ahead"): [piece]})
        question.answers[_("Leave it out")] = []
        answers = [
            Choice(label, f"{meant}.{len(rest)}.{piece}", partial(self._work_through, meant + rest))
            for label, meant in question.answers.items()
        ]
        return editor.menu(question.text, *grid(answers, 3))

    def _retire(self) -> str:
        table = self.table
        old = table.seats[self.state.seat]
        people, gm = table.seats.people(old.number), old.gm
        seating.unseat(table, old, "retired")
        table.announce(_("{name} retires.", name=old.name))
        self.state.seat = NOBODY
        for person in people:
            new = seating.seat_for(table, person)
            new.playing, new.gm, self.state.seat = True, gm, new.number
            new.held_since = old.held_since
        return _("Retired. Rename names the new character.")


def _doubt(meanings: list[Meaning]) -> Question | None:
    """Of one piece, on several sheets. What is to be removed need only be on one of them."""
    questions = [each for each in meanings if isinstance(each, Question)]
    everywhere = len(questions) == len(meanings)
    return next((each for each in questions if everywhere or not each.missing), None)


def _by_sheet(table: Table, changes: list[Change]) -> list[str]:
    """A line for each sheet, which is named once."""
    lines: dict[str, list[str]] = {}
    for change in changes:
        assert not isinstance(change.effect, Tick)
        title = f"{sheet_title(table, change.effect.seat)}: "
        lines.setdefault(title, []).append(change.said.removeprefix(title))
    return [title + " · ".join(said) for title, said in lines.items()]


def _give_from(table: Table, seat: int) -> None:
    GiveMenu.offer(table, Giving(seat))


def _overview(editor: SheetEditor) -> Card:
    table, seat, anyone = editor.table, editor.seat, editor.table.seats.everyone
    sheet, hidden = visible_sheet(table, seat), is_hidden(table, seat)
    profile, edits = visible_profile(table, seat), owners.may_edit(table, seat)
    if hidden:
        card = editor.menu(_(HIDDEN))
    else:
        card = editor.menu("" if sheet_lines(table, seat) else _("Nothing yet."))
    card.shareable = not is_secret(seat)
    if profile.description:
        card.lines = [card.lines[0], italic(profile.description), *card.lines[1:]]
    others = opens(_("Other sheets"), "whose", who=anyone)
    detailed = profile.portrait or any(note.name in profile.texts for note in sheet.notes)
    more = [opens(_("Details"), "details", who=anyone)] * bool(detailed or (edits and not hidden))
    card.rows = [[*more, others, Choice(_("Close"), to=CLOSE, who=anyone)]]
    if edits:
        spends = [
            opens(_(COUNTERS[name].spend_label), "spend", name)
            for name, count in sheet.counters.items()
            if count and name in COUNTERS and COUNTERS[name].spend_label
        ]
        ratings = [opens(_("Ratings"), "ratings")] * bool(editor.traits())
        ratings += [opens(_("Values"), "value")] * CONTENT[table.game.system].free_values
        give = Choice(_("Give…"), "give", partial(_give_from, table, seat), CLOSE)
        add = Choice(_("Open private chat"), start="sheet") if hidden else opens(_("Add…"), "add")
        erase = [opens(_("Heal or remove"), "erase")] * bool(sheet.notes or sheet.values)
        person = [opens(_("Rename"), "name"), opens(_("Retire"), "retire")]
        card.rows[:0] = [
            [*ratings, opens(_("Counters"), "counters"), add],
            [*spends, *erase, *[give] * bool(givable(table, seat))],
            person * (seat in table.seats.players),
        ]
    return card
