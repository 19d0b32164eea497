"""Landing effects on sheets and clocks, and undoing them."""

from bisect import insort

from msgspec.structs import replace

from core.effects import Change, Count, Effect, NoteChange, Rate, SetValue, Tick, reverse
from core.engine.traits import group_of
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, MOST_VALUES, USUAL_COUNTERS, Note, Sheet
from core.store.models import Entry
from core.systems import COUNTERS, NOTES, TRAITS, count_of
from core.text import sentences, short
lazy from core.engine.table import Table

MOST_NOTES = 100
MOST_COUNTERS = 30
HIGHEST_COUNT = 1_000_000_000
LOOK_BACK = 200  # entries, for the move that stands in an undo's way


def sheet_title(table: Table, seat: int) -> str:
    return _("The GM") if seat == GM else table.seats.name(seat)


def counter_name(counter: str) -> str:
    """A system's counters go by id, and a table's own by name."""
    if counter in COUNTERS:
        return _(COUNTERS[counter].many or counter)
    return _(counter) if counter in USUAL_COUNTERS else counter


def is_secret(seat: int, counter: str = "") -> bool:
    """The GM's sheet is, but for the counters that a system gives them, such as tokens."""
    return seat == GM and not (counter in COUNTERS and COUNTERS[counter].gm)


def say_note(note: Note) -> str:
    notes = NOTES[note.kind]
    label = _(notes.levels[note.level - 1] if note.level else notes.one)
    if note.level and notes.ask_level:  # such a level, a weapon's die, doesn't name its kind
        label = f"{_(notes.one)} {label}"
    return f"{label}: {note.name}"


def apply(table: Table, effect: Effect) -> None:
    """Land an effect, and journal what really changed."""
    if isinstance(effect, Tick):
        table.clocks.tick(effect.clock, effect.by)
        return
    sheet, title = table.seats.sheet(effect.seat), sheet_title(table, effect.seat)
    secret = is_secret(effect.seat, effect.name if isinstance(effect, Count) else "")
    match effect:
        case Count():
            change = _count(sheet, effect, title, secret and not table.journal.shows_secrets)
        case Rate():
            change = _rate(sheet, effect, table.traits.name(effect.trait))
        case SetValue():
            change = _set_value(sheet, effect)
        case NoteChange():
            change = _change_note(sheet, effect, title)
    if change:
        change.said, change.secret = f"{title}: {change.said}", secret
        table.journal.changes.append(change)
        table.cards_stale = True


def _count(sheet: Sheet, count: Count, title: str, hidden: bool) -> Change | None:
    name, had = counter_name(count.name), sheet.counters.get(count.name)
    total = count_of(sheet, count.name) + count.by
    excess = max(-total, 0) * count.stops
    count, total = replace(count, by=count.by + excess), total + excess
    if total < 0:
        why = _(
            "Not enough {counter}: {name} has {count}.",
            counter=name,
            name=title,
            count=total - count.by,
        )
        why = _("A counter can't go below 0.") if hidden else why
        raise Refusal(sentences(why, _("/sheet shows and mends them.")))
    if total > HIGHEST_COUNT:
        raise Refusal(
            _("A counter goes up to {most:,}. Give a smaller number.", most=HIGHEST_COUNT)
        )
    if had is None and count.name not in COUNTERS and len(sheet.counters) >= MOST_COUNTERS:
        raise Refusal(
            _("A sheet holds {most} counters. Remove one with /sheet first.", most=MOST_COUNTERS)
        )
    if count.appears < 0 and total == count_of(Sheet(), count.name):
        sheet.counters.pop(count.name, None)
    else:
        sheet.counters[count.name] = total
    appears = (count.name in sheet.counters) - (had is not None)
    said = _("{counter} {by:+}, now {count}", counter=name, by=count.by, count=total)
    if count.sets or not count.by:
        said = f"{name} {total}"
    if count.name in COUNTERS and (state := COUNTERS[count.name].state(total)):
        said = f"{said} · {state}"
    landed = Count(count.seat, count.name, count.by, appears)
    change = Change(landed, said, excess=excess)
    return change if count.by or appears or excess else None


def _rate(sheet: Sheet, rate: Rate, name: str) -> Change | None:
    before = sheet.ratings.pop(rate.trait, None)
    said = _("{trait} not set", trait=name)
    if rate.value is not None:
        sheet.ratings[rate.trait] = rate.value
        said = f"{name} {TRAITS[group_of(rate.trait)].say(rate.value)}"
    landed = Rate(rate.seat, rate.trait, rate.value, before)
    return Change(landed, said) if before != rate.value else None


def _set_value(sheet: Sheet, wanted: SetValue) -> Change | None:
    name, before = wanted.name, sheet.values.get(wanted.name)
    if wanted.value is None:
        sheet.values.pop(name, None)
    elif before is None and len(sheet.values) >= MOST_VALUES:
        raise Refusal(
            _("A sheet holds {most} values. Remove one with /sheet first.", most=MOST_VALUES)
        )
    else:
        sheet.values[name] = wanted.value
    said = f"{name} {wanted.value}" if wanted.value else _("{trait} not set", trait=name)
    landed = SetValue(wanted.seat, name, wanted.value, before)
    return Change(landed, said) if before != wanted.value else None


def _change_note(sheet: Sheet, change: NoteChange, title: str) -> Change:
    note = say_note(change.note)
    if change.erase and change.note not in sheet.notes:
        return Change(change, _("had already lost {note}", note=note), excess=1)
    if change.erase:
        sheet.notes.remove(change.note)
        return Change(change, _("no longer has {note}", note=note))
    if len(sheet.notes) >= MOST_NOTES:
        full = _("{name}: a sheet holds {most} things.", name=title, most=MOST_NOTES)
        raise Refusal(sentences(full, _("Remove one with /sheet.")))
    insort(sheet.notes, change.note)
    return Change(change, note)


def undo(table: Table, entries: list[Entry]) -> None:
    """Reverse what these entries changed. Later moves stay, and one that needs them refuses it."""
    for entry in reversed(entries):
        entry.undone = True
        clocks = set()
        for change in reversed(entry.changes):
            effect = change.effect
            try:
                if not isinstance(effect, Tick):
                    _undo_on_sheet(table, entry, change, effect)
                elif effect.clock not in clocks:
                    clocks.add(effect.clock)
                    table.clocks.untick(entry, effect.clock)
            except Refusal as why:
                parts = (
                    str(why),
                    _in_the_way(table, entry, effect),
                    _("Mend it with /sheet or /clock."),
                )
                raise Refusal(sentences(*parts)) from None


def _undo_on_sheet(
    table: Table, entry: Entry, change: Change, effect: Count | Rate | SetValue | NoteChange
) -> None:
    if change.excess and isinstance(effect, NoteChange):
        return
    if why := _obstacle(table, effect):
        hidden = change.secret and not table.journal.shows_secrets
        raise Refusal(_("That can't be undone: the sheet has changed since.") if hidden else why)
    later = [c for each in table.journal.after(entry, '"excess"') for c in each.changes]
    for cut in later:  # what a later loss couldn't take, it takes now
        if isinstance(effect, Count) and isinstance(lost := cut.effect, Count):
            taken = max(min(cut.excess, -effect.by), 0) * (_target(lost) == _target(effect))
            cut.effect, cut.excess = replace(lost, by=lost.by - taken), cut.excess - taken
            effect = replace(effect, by=effect.by + taken)
    again = next((c for c in later if c.excess and c.effect == effect), None)
    if again and isinstance(effect, NoteChange) and effect.erase:
        again.excess = 0  # that move takes it off instead
        return
    apply(table, reverse(effect))


def _obstacle(table: Table, effect: Count | Rate | SetValue | NoteChange) -> str:
    sheet, title = table.seats.sheet(effect.seat), sheet_title(table, effect.seat)
    match effect:
        case Count(name=name, by=by) if count_of(sheet, name) < by:
            return _(
                "That can't be undone: {name} has spent the {counter} since.",
                name=title,
                counter=counter_name(name),
            )
        case Rate(trait=trait, value=value) if sheet.ratings.get(trait) != value:
            name = table.traits.name(trait)
            return _("That can't be undone: {trait} has been changed since.", trait=name)
        case SetValue(name=name, value=now) if sheet.values.get(name) != now:
            return _("That can't be undone: {trait} has been changed since.", trait=name)
        case NoteChange(note=note, erase=False) if note not in sheet.notes:
            return _("That can't be undone: “{note}” has come off the sheet since.", note=note.name)
    return ""


def _target(effect: Effect) -> object:
    match effect:
        case Tick(clock):
            return clock
        case Count(seat, what) | Rate(seat, what) | SetValue(seat, what) | NoteChange(seat, what):
            return seat, what


def _in_the_way(table: Table, entry: Entry, effect: Effect) -> str:
    """The latest change to the same thing, if it can be named here."""
    for later in table.journal.recent(LOOK_BACK):
        for other in later.changes if later.id > entry.id and not later.undone else []:
            if _target(other.effect) == _target(effect) and not other.secret:
                return _("See “{change}”.", change=short(other.said, 50))
    return ""
