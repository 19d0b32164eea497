"""/sheet: showing and editing a sheet by buttons."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from core.cards import (
    CLOSE,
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
from core.effects import Count, Jot, Rate
from core.refusal import Refusal
from core.sheets import GM, PARTY, Note, Sheet
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS
from core.table import seating, sheet_reading
from core.table.addressing import addressed
from core.table.commands import command
from core.table.events import Said
from core.table.prompts import Menu
from core.table.sheet_showing import own_counters, sheet_lines, sheet_title
from core.table.table import NOBODY, PARTY_NAME, Table, group_of
from core.text import bold
from core.typed import leading, limited, named


class Editing(Struct):
    seat: int
    typed: list[str]  # pieces that wait for a sheet, or for an answer


@command("sheet", "Show or edit a character sheet", "seat")
def sheet(table: Table, said: Said) -> None:
    whose = addressed(table, said.text)
    whose.require_known()
    shared, words = leading(whose.words, [PARTY_NAME, "GM"])
    if len(whose.seats) > 1:
        raise Refusal("That names several players. Send /sheet for one at a time.")
    seat = NOBODY if table.is_gm else table.actor
    seat = whose.seats[0] if whose.seats else {PARTY_NAME: PARTY, "GM": GM}.get(shared or "", seat)
    SheetMenu.offer(table, Editing(seat, sheet_reading.pieces(words))).work_through()


class SheetMenu(Menu[Editing]):
    kind = "sheet"
    State = Editing

    @property
    def editors(self) -> set[int]:
        return self.table.everyone if self.state.seat == PARTY else {GM, self.state.seat}

    def work_through(self) -> None:
        """Apply what was typed. Only what needs an answer is kept."""
        table, state = self.table, self.state
        if state.seat == NOBODY or not state.typed:
            return
        if not table.hats & self.editors:
            raise Refusal("Only its player and the GM edit that sheet. Send /sheet for your own.")
        typed, state.typed = state.typed, []
        for piece in typed:
            changes, doubt = sheet_reading.read(table, state.seat, piece)
            state.typed += [piece] if doubt else []
            for change in [] if doubt else changes:
                change()

    def card(self, page: Page) -> Card | None:
        table, seat = self.table, self.state.seat
        if seat == NOBODY or page == ("whose",):
            return self._whose()
        match page:
            case ("ratings",):
                return self._ratings()
            case ("rate", str(trait)) if trait in self._traits():
                return self._rating(trait)
            case ("add",):
                own = dict.fromkeys([*CONTENT[table.game.system].notes, "item"])
                kinds = (k for k in own if NOTES[k].shared == (seat == PARTY) or k == "item")
                return self._menu(
                    "Add what?", *grid((opens(k.capitalize(), "add", k) for k in kinds), 2)
                )
            case ("add", str(kind)) if kind in NOTES and NOTES[kind].levels:
                levels = enumerate(NOTES[kind].levels, start=1)
                return self._menu(
                    "How bad?", [opens(each.capitalize(), "add", kind, n) for n, each in levels]
                )
            case ("add", str(kind), *given) if kind in NOTES:
                level = min(
                    len(NOTES[kind].levels), *(n for n in given if isinstance(n, int) and n > 0), 99
                )
                return self._ask(f"Name the {kind}:", partial(self._write, kind, level))
            case ("erase",):
                return self._erasing()
            case ("counters",):
                return self._counters()
            case ("counter",):
                question = "Which counter, and at what? Such as: stress 2"
                return self._ask(question, self._new_counter)
            case ("spend", str(name)) if name in COUNTERS:
                return self._ask(
                    f"What is the {COUNTERS[name].one} spent on?", partial(self._spend, name)
                )
            case ("name",) if seat > GM:
                rename = partial(seating.rename, table, table.seats[seat])
                return self._ask("What is the character called?", rename)
            case ("retire",) if seat in table.players:
                retire = Choice("Retire them", "retire", self._retire, MAIN, style="danger")
                return self._menu(
                    "Retire this character, and start another with a blank sheet?", [retire]
                )
        return self._overview()

    def _menu(self, hint: str, *rows: list[Choice], up: Page = MAIN) -> Card:
        table, seat = self.table, self.state.seat
        lines = [bold(sheet_title(table, seat)), *sheet_lines(table, seat), hint]
        return Card(lines, [*rows, [back(*up), done()]], self.editors)

    def _ask(self, question: str, take: Callable[[str], Reaction]) -> Card:
        return Card([question], who=self.editors, on_reply=take)

    def _whose(self) -> Card:
        table, content = self.table, CONTENT[self.table.game.system]

        def pick(seat: int) -> None:
            self.state.seat = seat
            self.work_through()

        party = content.party or table.sheet(PARTY) != Sheet()
        gm = own_counters(table, GM)
        seats = [*table.players, *[PARTY] * bool(party), *[GM] * bool(gm)]
        names = [Choice(sheet_title(table, s), str(s), partial(pick, s), MAIN) for s in seats]
        question = "Whose sheet?" if seats else "Nobody has joined yet. Players send /join."
        return Card([question], [*grid(names, 2), [done("Close")]], table.everyone)

    def _overview(self) -> Card:
        table, seat = self.table, self.state.seat
        for piece in self.state.typed[:1]:
            if doubt := sheet_reading.read(table, seat, piece)[1]:
                readings = doubt.readings | {"Leave it out": ""}
                answers = [
                    Choice(k, f"{k}.{piece}", partial(self._mean, v)) for k, v in readings.items()
                ]
                return self._menu(doubt.question, *grid(answers, 3))
        card = self._menu(
            "" if sheet_lines(table, seat) else "Nothing yet. A rating is asked for at first use."
        )
        anyone = table.everyone
        card.rows = [
            [opens("Other sheets", "whose", who=anyone), Choice("Close", to=CLOSE, who=anyone)]
        ]
        if table.hats & self.editors:
            spends = [
                opens(f"Spend a {COUNTERS[name].one}", "spend", name)
                for name, count in own_counters(table, seat).items()
                if count and name in COUNTERS and COUNTERS[name].spend
            ]
            ratings = [opens("Ratings", "ratings")] * bool(self._traits())
            erase = [opens("Heal or remove", "erase")] * bool(table.sheet(seat).notes)
            person = [opens("Rename", "name"), opens("Retire", "retire")] * (seat in table.players)
            card.rows[:0] = [
                [*ratings, opens("Counters", "counters"), opens("Add…", "add")],
                [*spends, *erase],
                person,
            ]
        return card

    def _mean(self, piece: str) -> None:
        self.state.typed[:1] = [piece] * bool(piece)
        self.work_through()

    def _traits(self) -> dict[str, str]:
        table, seat = self.table, self.state.seat
        rated = set(map(group_of, table.sheet(seat).ratings)) | set(
            CONTENT[table.game.system].traits
        )
        groups = [
            g for g in TRAITS if g in rated and TRAITS[g].shared == (seat == PARTY) and seat != GM
        ]
        return {trait: name for group in groups for trait, name in table.traits(group).items()}

    def _ratings(self) -> Card:
        choices = (opens(name, "rate", trait) for trait, name in self._traits().items())
        return self._menu("Set which?", *grid(choices, 3))

    def _rating(self, trait: str) -> Card:
        table, seat, group = self.table, self.state.seat, TRAITS[group_of(trait)]
        now = table.sheet(seat).ratings.get(trait)
        values = [
            Choice(
                ticked(group.say(n), n == now),
                str(n),
                partial(table.apply, Rate(seat, trait, n)),
                ("ratings",),
            )
            for n in group.values
        ]
        return self._menu(f"{table.trait_name(trait)} is:", values, up=("ratings",))

    def _write(self, kind: str, level: int, words: str) -> Answer:
        self.table.apply(Jot(self.state.seat, Note(kind, named(words, kind), level)))
        return Answer(to=MAIN)

    def _erasing(self) -> Card:
        table, seat = self.table, self.state.seat
        notes = table.sheet(seat).notes

        def ease(note: Note) -> None:
            table.apply(Jot(seat, note, erase=True))
            table.apply(Jot(seat, Note(note.kind, note.name, note.level - 1)))

        rows = []
        for note in dict.fromkeys(notes):
            move = f"{note}.{notes.count(note)}"
            erase = partial(table.apply, Jot(seat, note, erase=True))
            rows.append([Choice(f"{NOTES[note.kind].erase}: {note.name}", move, erase)])
            rows[-1] += [Choice("One level less", f"ease.{move}", partial(ease, note))] * (
                note.level > 1
            )
        return self._menu("", *rows)

    def _counters(self) -> Card:
        table, seat = self.table, self.state.seat
        rows = []
        for name, count in own_counters(table, seat).items():

            def step(label: str, by: int, name: str = name, count: int = count) -> Choice:
                change = Count(seat, name, by, -1 if by == 0 else 0)
                return Choice(label, f"{name}.{count}.{by}", partial(table.apply, change))

            less = step(f"−1 {name}", -1) if count else step(f"Remove {name}", 0)
            rows.append([*[less] * bool(count or name not in COUNTERS), step(f"+1 {name}", 1)])
        return self._menu("", *rows, [opens("New, or set one…", "counter")])

    def _new_counter(self, words: str) -> None:
        self.state.typed.append(f"counter {words}" + " 0" * (not words[-1:].isdigit()))
        self.work_through()

    def _spend(self, name: str, words: str) -> None:
        table, seat = self.table, self.state.seat
        table.apply(Count(seat, name, -1))
        left = table.sheet(seat).counters[name]
        reason = limited(words, "reason")
        table.announce(
            f"{sheet_title(table, seat)} spends a {COUNTERS[name].one} ({left} left): {reason}",
            "change",
        )

    def _retire(self) -> str:
        table = self.table
        old = table.seats[self.state.seat]
        people, gm = table.people(old.number), old.gm
        seating.unseat(table, old, "retired")
        table.announce(f"{old.name} retires.")
        self.state.seat = NOBODY
        for person in people:
            new = seating.seat_for(table, person)
            new.playing, new.gm, self.state.seat = True, gm, new.number
        return "Retired. Rename names the new character."
