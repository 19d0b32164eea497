"""/sheet: whose it is, what it shows, and what was typed for it."""

from functools import partial

from msgspec import Struct

from core.cards import CLOSE, MAIN, Answer, Card, Choice, Page, done, grid, opens
from core.engine.buttons import read_page
from core.engine.changes import is_secret, sheet_title
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.seats import NOBODY
from core.engine.table import Table
from core.features.seats import seating
from core.features.sheets import applying, details, owners
from core.features.sheets.details_editor import DetailsEditor
from core.features.sheets.editor import SheetEditor
from core.features.sheets.giving import GiveMenu, Giving, givable
from core.features.sheets.reading import Question, SheetReader
from core.features.sheets.wording import is_hidden, sheet_lines, visible_profile, visible_sheet
from core.i18n import N_, _
from core.keywords import spelt
from core.refusal import Refusal
from core.sheets import GM, PARTY
from core.systems import CONTENT, COUNTERS
from core.text import italic, short

HIDDEN = N_("What the GM writes here is shown only in their private chat.")
DONE: Page = ("done",)
LONGEST_LINE, LONGEST_NEWS = 400, 3000


class Editing(Struct):
    seat: int
    typed: list[str]  # pieces that wait for a sheet, or for an answer
    others: list[int] = []  # seats that get the same changes
    done: list[str] = []  # what those that were typed have done


def sheet(table: Table, said: Said) -> None:
    seats, words = owners.named_sheets(table, said.text)
    seat, *others = seats or [NOBODY if table.actor.is_gm else table.actor.number]
    SheetEditor(table, seat).check_spoilers(said)
    erasing = words.lower() in spelt("sheet", "heal", "remove") and not (others or said.media)
    if erasing and table.game.status != "ended":
        SheetMenu.offer(table, Editing(seat, []), ("erase",))
    elif words or said.media:
        _change(SheetMenu.create(table, Editing(seat, [], others)), words, said)
    elif not others and visible_profile(table, seat).portrait:
        SheetMenu.offer(table, Editing(seat, []), ("portrait",)).copies.show()
    else:
        SheetMenu.offer(table, Editing(NOBODY if others else seat, []))


def _change(menu: SheetMenu, words: str, said: Said) -> None:
    table, state, portrait = menu.table, menu.state, words.lower() in spelt("sheet", "portrait")
    if said.media or portrait:
        if state.others or state.seat == NOBODY:
            raise Refusal(_("Whose portrait? Put one name after /sheet."))
        owners.require_editor(table, state.seat)
        details.editable(table, state.seat).portrait = details.picture_in(said)
        state.done = [_("Portrait saved.")]
    menu.take("" if portrait else words)
    if not menu.erased:
        menu.copies.show(DONE if state.done and not state.typed else MAIN)


class SheetMenu(Menu[Editing]):
    kind = "sheet"
    State = Editing
    after_the_end = True
    follows_game = True

    def is_open(self) -> bool:
        """A line that confirms a change needn't follow the game."""
        return any(read_page(copy.page) != DONE for copy in self.copies.live)

    def take(self, words: str) -> Answer:
        state = self.state
        if words and (state.seat != NOBODY or self.table.game.status == "ended"):
            owners.require_editor(self.table, state.seat)
            self._work_through([*state.typed, *SheetReader(self.table, state.seat).split(words)])
        elif state.seat == NOBODY:
            state.typed = [words] * bool(words)
        return Answer(to=MAIN if state.typed else None)

    def _work_through(self, pieces: list[str]) -> None:
        """Only what needs an answer is kept. A change for several is the whole table's news."""
        table, state = self.table, self.state
        state.typed, said = applying.apply(table, [state.seat, *state.others], pieces)
        nothing = _(HIDDEN) if is_hidden(table, state.seat) else _("Nothing has changed.")
        state.done += said or [nothing]
        if state.others and said:
            table.journal.record("change")
            applying.Applied.announce(table, short("\n".join(said), LONGEST_NEWS))
            if not state.typed:
                self.erase()
        if not state.typed:
            state.others = []

    def edited(self, said: Said) -> None:
        applying.refuse_edit(said)

    def card(self, page: Page) -> Card | None:
        table, seat = self.table, self.state.seat
        if seat == NOBODY or page == ("whose",):
            return self._picker()
        editor = SheetEditor(table, seat)
        match page:
            case ("done",):
                line = short(" · ".join(self.state.done), LONGEST_LINE)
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
        question = applying.read([SheetReader(self.table, seat) for seat in seats], piece)
        if not isinstance(question, Question):  # the sheet has changed since it was typed
            text = _("Go ahead with “{words}”?", words=short(piece, 80))
            question = Question(text, {_("Go ahead"): [piece]})
        question.answers[_("Leave it out")] = []
        answers = [
            Choice(label, f"{meant}.{len(rest)}.{piece}", partial(self._work_through, meant + rest))
            for label, meant in question.answers.items()
        ]
        across = 2 if max(map(len, question.answers)) > 12 else 3
        return editor.menu(question.text, *grid(answers, across))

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
