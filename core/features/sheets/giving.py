"""/give: an item, or part of a counter, moves from one sheet to another as one move."""

import re
from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from core.cards import MAIN, Answer, Card, Choice, Page, back, done, grid, opens
from core.effects import Count, NoteChange
from core.engine.changes import counter_name, sheet_title
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.seats import NOBODY
from core.engine.table import Table
from core.features.sheets import details
from core.features.sheets.applying import Applied
from core.features.sheets.owners import may_edit, named_sheets, require_editor
from core.features.sheets.reading import NUMBER
from core.features.sheets.wording import times, visible_profile, visible_sheet
from core.i18n import N_, _, listing
from core.keyword_patterns import pattern
from core.keywords import vocabulary
from core.refusal import Refusal
from core.sheets import GM, PARTY, Note
from core.systems import COUNTERS, NOTES
from core.text import mark, sentences, short
from core.typed import alike, same

PORTABLE = ("item", "asset", "resource", "weapon")
PERSONAL = ("stress", "xp", "hp", "health")  # like a dice system's own counters, these stay put
MOST_AT_ONCE = 20
_GRANTING = N_("/give moves what is on a sheet. For something new: /sheet @name item: Sword")

type Thing = Note | str  # a counter goes by its name
_AMOUNTS = [
    re.compile(each, re.I)
    for each in (rf"{NUMBER} ?[x×]? (?P<name>.+)", rf"(?P<name>.+) [x×]?{NUMBER}")
]


class Giving(Struct):
    giver: int
    taker: int = NOBODY
    typed: str = ""  # what to give, until it is known to whom
    counter: str = ""  # whose amount is asked for


def give(table: Table, said: Said) -> None:
    """“@minerva Rope”, or “Rope to Minerva”, and perhaps “from party” after either."""
    me = table.actor.require_seat()
    takers, words = named_sheets(table, said.text)
    if not takers and (led := pattern("(?s)<<to>> (.+)", "sheet").fullmatch(words)):
        takers, rest = named_sheets(table, mark("", led[1]))
        words = rest if takers else words
    givers, words = _after(table, "from", words)
    if not takers:
        takers, words = _after(table, "to", words)
    if len(takers) > 1 or len(givers) > 1:
        raise Refusal(_("Give to one at a time. /sheet @all coin +5 changes every sheet."))
    own = me.number if me.playing else GM
    state = Giving(givers[0] if givers else own, takers[0] if takers else NOBODY, words)
    require_editor(table, state.giver)
    if state.giver == state.taker:
        raise Refusal(_("Name someone else. To take from the party, end with: from party"))
    if givers and not takers and givers != [own] and me.playing:
        state.taker = own
    menu = GiveMenu.create(table, state)
    if (page := menu.go_on().to) is not None:
        menu.copies.show(page)


def _after(table: Table, word: str, words: str) -> tuple[list[int], str]:
    """The seats that end the words, after this one. In “Letter from home” there are none."""
    if found := pattern(f"(?s)(.*)(?:^| )<<{word}>> (.+)", "sheet").fullmatch(words):
        seats, rest = named_sheets(table, mark("", found[2]))
        if seats and not rest:
            return seats, found[1]
    return [], words


def givable(table: Table, seat: int) -> dict[Thing, int]:
    sheet = visible_sheet(table, seat)
    notes = [note for note in sheet.notes if NOTES[note.kind].one in PORTABLE]
    things: dict[Thing, int] = {note: notes.count(note) for note in notes}
    for name, count in sheet.counters.items():
        if count and name not in COUNTERS and name.lower() not in PERSONAL:
            things[name] = count
    return things


def _name(thing: Thing) -> str:
    return thing.name if isinstance(thing, Note) else counter_name(thing)


class GiveMenu(Menu[Giving]):
    kind = "give"
    State = Giving

    def card(self, page: Page) -> Card:
        table, state = self.table, self.state
        seats = [*table.seats.players, PARTY]
        if page == ("from",):
            own = [seat for seat in (*seats, GM) if may_edit(table, seat) and seat != state.taker]
            return Card([_("From whose sheet?")], [*self._seats("giver", own), [back()]])
        last = [opens(_("From…"), "from"), done(_("Cancel"))]
        things = givable(table, state.giver)
        if state.taker == NOBODY and (things or state.typed):
            others = self._seats("taker", (seat for seat in seats if seat != state.giver))
            return Card([_("Give to whom?")], [*others, last])
        if not things:
            nothing = _("There is nothing here to give. Try From…")
            return Card([sheet_title(table, state.giver), nothing], [last])
        if page and (held := things.get(state.counter)):
            question = _(
                "{counter}: how much of {count}?", counter=_name(state.counter), count=held
            )
            if page == ("typed",):
                return Card([question], on_reply=self._amount_typed)
            amounts = [
                Choice(str(n), f"{state.counter}.{n}", partial(self._give, [(state.counter, n)]))
                for n in dict.fromkeys(min(n, held) for n in (1, 5, 10, held))
            ]
            return Card([question], [amounts, [opens(_("Other…"), "typed"), back()]])
        choices = [
            Choice(times(_name(thing), count), str(thing), partial(self._pick, thing))
            for thing, count in things.items()
        ]
        giver, taker = (sheet_title(table, seat) for seat in (state.giver, state.taker))
        return Card([f"{giver} → {taker}", _("Give what?")], [*grid(choices, 2), last])

    def edited(self, said: Said) -> None:
        if said.command == "give":  # nothing has been given yet
            self.erase()
            give(self.table, said)

    def _seats(self, role: str, seats: Iterable[int]) -> list[list[Choice]]:
        def pick(seat: int) -> Answer:
            setattr(self.state, role, seat)
            return self.go_on()

        names = (Choice(sheet_title(self.table, s), str(s), partial(pick, s)) for s in seats)
        return grid(names, 2)

    def go_on(self) -> Answer:
        """Give what was typed, once it is known to whom."""
        words = self.state.typed
        if self.state.taker == NOBODY or not words:
            return Answer(to=MAIN)
        self.state.typed = ""
        things = givable(self.table, self.state.giver)
        if thing := _find(words, things):
            return self._pick(thing)
        pieces = re.split(r"[;\n]|,(?!\d{3}\b)", words, maxsplit=MOST_AT_ONCE)
        return self._give([self._read(each.strip(), things) for each in pieces if each.strip()])

    def _read(self, words: str, things: dict[Thing, int]) -> tuple[Thing, int]:
        if isinstance(note := _find(words, things), Note):
            return note, 1
        for typed in filter(None, (each.fullmatch(words) for each in _AMOUNTS)):
            if thing := _find(typed["name"], things):
                return thing, int(typed["number"].replace(",", ""))
        if self.state.giver == GM and not things:
            raise Refusal(_(_GRANTING))
        name = sheet_title(self.table, self.state.giver)
        missing = _("{name} has no “{words}” to give.", name=name, words=short(words, 40))
        near = listing(alike(words, map(_name, things)), either=True)
        raise Refusal(
            sentences(
                missing,
                _("Did you mean {names}?", names=near) if near else "",
                _("A counter needs an amount, as in 20 coin. Or send /give for buttons."),
                _(_GRANTING) * (self.state.giver == GM),
            )
        )

    def _pick(self, thing: Thing) -> Answer:
        if isinstance(thing, Note):
            return self._give([(thing, 1)])
        self.state.counter = thing
        return Answer(to=("amount",))

    def _amount_typed(self, words: str) -> Answer:
        if not re.fullmatch(NUMBER, words):
            raise Refusal(_("Send only a number, such as 20."))
        return self._give([(self.state.counter, int(words.replace(",", "")))])

    def _give(self, gifts: list[tuple[Thing, int]]) -> Answer:
        table, giver, taker = self.table, self.state.giver, self.state.taker
        require_editor(table, giver)
        if table.seats[taker].gone:
            raise Refusal(_("They have left the game. Send /give again."))
        if not gifts:
            return Answer(to=MAIN)
        texts = visible_profile(table, giver).texts
        for thing, amount in gifts:
            held = givable(table, giver).get(thing, 0)
            if not 0 < amount <= held:
                raise Refusal(
                    _(
                        "{thing}: give 1 or more, of the {count} there.",
                        thing=_name(thing),
                        count=held,
                    )
                )
            if isinstance(thing, str):
                theirs = same(thing, table.seats.sheet(taker).counters) or thing
                table.apply(Count(giver, thing, -amount))
                table.apply(Count(taker, theirs, amount))
                continue
            for _each in range(amount):
                table.apply(NoteChange(giver, thing, erase=True))
                details.write(table, taker, thing, "")
            if thing.name in texts:
                details.set_text(table, taker, thing.name, texts[thing.name])
        # A counter's translated name has no form that agrees with a number.
        said = listing(
            f"{n} {thing}" if thing == _name(thing) else times(_name(thing), n)
            for thing, n in gifts
        )
        names = sheet_title(table, giver), sheet_title(table, taker)
        table.journal.record("change", news := f"🎁 {names[0]} → {names[1]}: {said}")
        Applied.announce(table, news)
        self.erase()
        return Answer()


def _find(words: str, things: Iterable[Thing]) -> Thing | None:
    by_name = {name: t for t in things for name in (_name(t), t) if isinstance(name, str)}
    bare = re.sub("(?i)^(?:an?|the|my) ", "", words)
    forms = (
        words,
        vocabulary("sheet").keyword(words),
        bare,
        bare.removesuffix("s"),
        bare.removesuffix("es"),
    )
    return next((by_name[name] for form in forms if (name := same(form, by_name))), None)
