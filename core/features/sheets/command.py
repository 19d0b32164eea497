"""/sheet: whose it is, what it shows, and what was typed for it."""

from functools import partial

from msgspec import Struct

from core.cards import (
    CLOSE,
    MAIN,
    Card,
    Choice,
    Page,
    done,
    grid,
    opens,
)
from core.engine.addressing import addressed
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.seats import NOBODY, PARTY_NAME
from core.engine.table import Table
from core.features.seats import seating
from core.features.sheets import reading as sheet_reading
from core.features.sheets.editor import SheetEditor
from core.features.sheets.wording import own_counters, sheet_lines, sheet_title
from core.refusal import Refusal
from core.sheets import GM, PARTY, Sheet
from core.systems import CONTENT, COUNTERS
from core.typed import leading


class Editing(Struct):
    seat: int
    typed: list[str]  # pieces that wait for a sheet, or for an answer


def sheet(table: Table, said: Said) -> None:
    whose = addressed(table, said.text)
    whose.require_known()
    shared, words = leading(whose.words, [PARTY_NAME, "GM"])
    if len(whose.seats) > 1:
        raise Refusal("That names several players. Send /sheet for one at a time.")
    seat = NOBODY if table.actor.is_gm else table.actor.number
    seat = whose.seats[0] if whose.seats else {PARTY_NAME: PARTY, "GM": GM}.get(shared or "", seat)
    if words.lower() in ("heal", "remove"):
        SheetMenu.offer(table, Editing(seat, []), ("erase",))
    else:
        SheetMenu.offer(table, Editing(seat, sheet_reading.pieces(words))).work_through()


class SheetMenu(Menu[Editing]):
    kind = "sheet"
    State = Editing

    def work_through(self) -> None:
        """Apply what was typed. Only what needs an answer is kept."""
        table, state = self.table, self.state
        if state.seat == NOBODY or not state.typed:
            return
        if not table.actor.acting_seats & SheetEditor(table, state.seat).editors:
            raise Refusal("Only its player and the GM edit that sheet. Send /sheet for your own.")
        typed, state.typed = state.typed, []
        for piece in typed:
            changes, doubt = sheet_reading.read(table, state.seat, piece)
            state.typed += [piece] if doubt else []
            for change in [] if doubt else changes:
                change()

    def edited(self, said: Said) -> None:
        if said.command == "sheet":
            raise Refusal("An edit doesn't change a sheet again. Send the change as a new /sheet.")

    def card(self, page: Page) -> Card | None:
        table, seat = self.table, self.state.seat
        if seat == NOBODY or page == ("whose",):
            return self._whose()
        editor = SheetEditor(table, seat)
        match page:
            case ("counter",):
                question = "Which counter, and at what? Such as: stress 2"
                return editor.ask(question, self._new_counter)
            case ("name",) if seat > GM:
                rename = partial(seating.rename, table, table.seats.all[seat])
                return editor.ask("What is the character called?", rename)
            case ("retire",) if seat in table.seats.players:
                retire = Choice("Retire them", "retire", self._retire, MAIN, style="danger")
                return editor.menu(
                    "Retire this character, and start another with a blank sheet?", [retire]
                )
        return editor.page(page) or self._overview(editor)

    def _whose(self) -> Card:
        table, content = self.table, CONTENT[self.table.game.system]

        def pick(seat: int) -> None:
            self.state.seat = seat
            self.work_through()

        party = content.party or table.seats.sheet(PARTY) != Sheet()
        gm = own_counters(table, GM)
        seats = [*table.seats.players, *[PARTY] * bool(party), *[GM] * bool(gm)]
        names = [Choice(sheet_title(table, s), str(s), partial(pick, s), MAIN) for s in seats]
        question = "Whose sheet?" if seats else "Nobody has joined yet. Players send /join."
        return Card([question], [*grid(names, 2), [done("Close")]], table.seats.everyone)

    def _overview(self, editor: SheetEditor) -> Card:
        table, seat = self.table, self.state.seat
        for piece in self.state.typed[:1]:
            if doubt := sheet_reading.read(table, seat, piece)[1]:
                readings = doubt.readings | {"Leave it out": ""}
                answers = [
                    Choice(k, f"{k}.{piece}", partial(self._mean, v)) for k, v in readings.items()
                ]
                return editor.menu(doubt.question, *grid(answers, 3))
        card = editor.menu(
            "" if sheet_lines(table, seat) else "Nothing yet. A rating is asked for at first use."
        )
        anyone = table.seats.everyone
        card.rows = [
            [opens("Other sheets", "whose", who=anyone), Choice("Close", to=CLOSE, who=anyone)]
        ]
        if table.actor.acting_seats & editor.editors:
            spends = [
                opens(f"Spend a {COUNTERS[name].one}", "spend", name)
                for name, count in own_counters(table, seat).items()
                if count and name in COUNTERS and COUNTERS[name].spend
            ]
            ratings = [opens("Ratings", "ratings")] * bool(editor.traits())
            erase = [opens("Heal or remove", "erase")] * bool(table.seats.sheet(seat).notes)
            person = [opens("Rename", "name"), opens("Retire", "retire")] * (
                seat in table.seats.players
            )
            card.rows[:0] = [
                [*ratings, opens("Counters", "counters"), opens("Add…", "add")],
                [*spends, *erase],
                person,
            ]
        return card

    def _mean(self, piece: str) -> None:
        self.state.typed[:1] = [piece] * bool(piece)
        self.work_through()

    def _new_counter(self, words: str) -> None:
        self.state.typed.append(f"counter {words}" + " 0" * (not words[-1:].isdigit()))
        self.work_through()

    def _retire(self) -> str:
        table = self.table
        old = table.seats.all[self.state.seat]
        people, gm = table.seats.people(old.number), old.gm
        seating.unseat(table, old, "retired")
        table.announce(f"{old.name} retires.")
        self.state.seat = NOBODY
        for person in people:
            new = seating.seat_for(table, person)
            new.playing, new.gm, self.state.seat = True, gm, new.number
        return "Retired. Rename names the new character."
