"""/sheet: whose it is, what it shows, and what was typed for it."""

from functools import partial

from msgspec import Struct

from core.cards import CLOSE, MAIN, Answer, Card, Choice, Page, done, grid, opens
from core.engine.addressing import addressed
from core.engine.changes import sheet_title
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.seats import NOBODY, PARTY_NAME
from core.engine.table import Table
from core.features.seats import seating
from core.features.sheets.editor import SheetEditor
from core.features.sheets.reading import Question, Rename, SheetReader
from core.features.sheets.wording import is_hidden, sheet_lines, visible_sheet
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, PARTY, Sheet
from core.systems import CONTENT, COUNTERS
from core.text import short
from core.typed import leading


class Editing(Struct):
    seat: int
    typed: list[str]  # pieces that wait for a sheet, or for an answer


def sheet(table: Table, said: Said) -> None:
    seat, words = _whose(table, said)
    SheetEditor(table, seat).check_spoilers(said)
    if words.lower() in ("heal", "remove") and table.game.status != "ended":
        SheetMenu.offer(table, Editing(seat, []), ("erase",))
    else:
        SheetMenu.offer(table, Editing(seat, [])).take(words)


def _whose(table: Table, said: Said) -> tuple[int, str]:
    """The seat that the command starts with, or else the actor's, and the rest of its words."""
    whose = addressed(table, said.text)
    shared = {PARTY_NAME: PARTY, _(PARTY_NAME): PARTY, "GM": GM, _("The GM"): GM}
    typed = said.words.removeprefix("@")
    name, words = leading(typed, shared)
    # A character's whole name wins, but not a first word or a person's name that is the same.
    if name and not any(leading(typed, [table.seats.name(s)])[0] for s in whose.seats):
        return shared[name], words.strip()
    whose.require_known()
    if len(whose.seats) > 1:
        raise Refusal(_("That names several players. Send /sheet for one at a time."))
    own = NOBODY if table.actor.is_gm else table.actor.number
    return whose.seats[0] if whose.seats else own, whose.words


class SheetMenu(Menu[Editing]):
    kind = "sheet"
    State = Editing
    after_the_end = True

    def take(self, words: str) -> Answer:
        state = self.state
        if words and self.table.game.status == "ended":
            raise Refusal(_("This game has ended, so its sheets are only to read. Send /sheet."))
        if state.seat == NOBODY:
            state.typed = [words] * bool(words)
        elif words:
            self._work_through([*state.typed, *SheetReader(self.table, state.seat).split(words)])
        return Answer(to=MAIN if state.typed else None)

    def _work_through(self, pieces: list[str]) -> None:
        """Apply what was typed. Only what needs an answer is kept."""
        table, state = self.table, self.state
        if not table.actor.acting_seats & SheetEditor(table, state.seat).editors:
            raise Refusal(
                _("Only its player and the GM edit that sheet. Send /sheet for your own.")
            )
        reader, state.typed = SheetReader(table, state.seat), []
        for piece in pieces:
            match reader.read(piece):
                case Question():
                    state.typed.append(piece)
                case Rename(name):
                    seating.rename(table, table.seats.all[state.seat], name)
                case effect:
                    table.apply(effect)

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
            case ("counter",):
                question = _("Which counter, and at what? Such as: stress 2")
                return editor.ask(question, lambda words: self.take(f"counter {words}"))
            case ("name",) if seat > GM:
                rename = partial(seating.rename, table, table.seats.all[seat])
                return editor.ask(_("What is the character called?"), rename)
            case ("retire",) if seat in table.seats.players:
                retire = Choice(_("Retire them"), "retire", self._retire, MAIN, style="danger")
                question = _("Retire this character, and start another with a blank sheet?")
                return editor.menu(question, [retire])
        if card := editor.page(page):
            return card
        return self._question(editor) if self.state.typed and editor.editors else _overview(editor)

    def _picker(self) -> Card:
        table, state = self.table, self.state

        def pick(seat: int) -> None:
            words, state.seat, state.typed = "\n".join(state.typed), seat, []
            self.take(words)

        party = CONTENT[table.game.system].party or table.seats.sheet(PARTY) != Sheet()
        gm = table.journal.shows_secrets or visible_sheet(table, GM).counters
        seats = [*table.seats.players, *[PARTY] * bool(party), *[GM] * bool(gm)]
        names = [Choice(sheet_title(table, s), str(s), partial(pick, s), MAIN) for s in seats]
        question = _("Whose sheet?") if seats else _("Nobody has joined yet. Players send /join.")
        return Card([question], [*grid(names, 2), [done(_("Close"))]], table.seats.everyone)

    def _question(self, editor: SheetEditor) -> Card:
        piece, *rest = self.state.typed
        question = SheetReader(self.table, editor.seat).read(piece)
        if not isinstance(question, Question):  # the sheet has changed since it was typed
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
        old = table.seats.all[self.state.seat]
        people, gm = table.seats.people(old.number), old.gm
        seating.unseat(table, old, "retired")
        table.announce(_("{name} retires.", name=old.name))
        self.state.seat = NOBODY
        for person in people:
            new = seating.seat_for(table, person)
            new.playing, new.gm, self.state.seat = True, gm, new.number
            new.held_since = old.held_since
        return _("Retired. Rename names the new character.")


def _overview(editor: SheetEditor) -> Card:
    table, seat, anyone = editor.table, editor.seat, editor.table.seats.everyone
    sheet, hidden = visible_sheet(table, seat), is_hidden(table, seat)
    if hidden:
        card = editor.menu(_("What the GM writes here is shown only in their private chat."))
    else:
        blank = _("Nothing yet. A rating is asked for at first use.")
        card = editor.menu("" if sheet_lines(table, seat) else blank)
    others = opens(_("Other sheets"), "whose", who=anyone)
    card.rows = [[others, Choice(_("Close"), to=CLOSE, who=anyone)]]
    if table.actor.acting_seats & editor.editors:
        spends = [
            opens(_(COUNTERS[name].spend_label), "spend", name)
            for name, count in sheet.counters.items()
            if count and name in COUNTERS and COUNTERS[name].spend_label
        ]
        ratings = [opens(_("Ratings"), "ratings")] * bool(editor.traits())
        add = Choice(_("Open private chat"), start="sheet") if hidden else opens(_("Add…"), "add")
        erase = [opens(_("Heal or remove"), "erase")] * bool(sheet.notes)
        person = [opens(_("Rename"), "name"), opens(_("Retire"), "retire")]
        card.rows[:0] = [
            [*ratings, opens(_("Counters"), "counters"), add],
            [*spends, *erase],
            person * (seat in table.seats.players),
        ]
    return card
