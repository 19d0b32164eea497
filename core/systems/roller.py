"""One player's part in a roll: the moves that agree its terms, and the buttons for them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace as replace_choice
from functools import partial
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from core.cards import CLOSE, Card, Choice, Keyboard, Reaction, done, grid, opens, ticked
from core.effects import Rate
from core.i18n import _, pgettext
from core.sheets import GM, PARTY
from core.systems.base import Table
from core.systems.content import Traits
from core.systems.negotiation import ClockLink, Consent, Item, Negotiation, Request, Terms, numbered
from core.text import short


class Roller[T: Terms](ABC):
    """Dice are cast only here: on agreed terms, by the player's own tap or with their consent."""

    traits: Traits  # the list that it rolls from
    rated: ClassVar[bool] = True  # False for a roll that takes no trait, and so needs no list
    last_word: ClassVar[tuple[str, ...]] = ()  # fields whose requests the GM can't refuse

    def __init__(self, table: Table, negotiation: Negotiation[T]) -> None:
        self.table = table
        self.negotiation = negotiation

    # What a system provides

    @abstractmethod
    def cast(self) -> str:
        """Throw the dice. Returns the pop-up."""

    @abstractmethod
    def roll_label(self) -> str: ...

    @abstractmethod
    def request_label(self, request: Request) -> str:
        """A few words for a request, other than one for another trait."""

    @property
    def held_up(self) -> bool:
        """Whether anything besides the terms keeps the dice from being cast."""
        return False

    # Reading

    @property
    def terms(self) -> T:
        return self.negotiation.terms

    @property
    def seat(self) -> int:
        return self.negotiation.seat

    @property
    def both(self) -> set[int]:
        return {self.seat, GM}

    @property
    def owner(self) -> int:
        """Whose sheet gives the rating."""
        return PARTY if self.traits.shared else self.seat

    @property
    def rating(self) -> int | None:
        if not self.rated:
            return 0
        return self.table.seats.sheet(self.owner).ratings.get(self.terms.trait)

    @property
    def can_roll(self) -> bool:
        negotiation = self.negotiation
        agreed = negotiation.stage == "ready" and not negotiation.needs_approval
        return agreed and self.rating is not None and not self.held_up

    @property
    def approval_rolls(self) -> bool:
        return self.negotiation.is_authorised(self.rating)

    # Changing the terms. The GM's change holds at once. A player's is a request, unless the rules
    # leave it `free` to them.

    def amend(self, edit: Callable[[T], T], free: bool = False) -> None:
        actor = self.table.actor
        self.negotiation.amend(edit, free or actor.is_gm, free and actor.number == self.seat)

    def change(self, free: bool = False, **fields: Any) -> None:
        self.amend(lambda terms: replace(terms, **fields), free)

    def add(self, field: str, make: Callable[[int], Item], free: bool = False) -> int:
        """`make` is given the new item's number, which is also returned."""
        self.negotiation.items_made += 1
        item = make(self.negotiation.items_made)
        self.amend(lambda terms: terms.with_item(field, item.number, item), free)
        return item.number

    def edit(self, field: str, number: int, free: bool = False, **fields: Any) -> None:
        """An item that is only asked for stays so, whoever edits it."""

        def edited(terms: T) -> T:
            item = numbered(getattr(terms, field)).get(number)
            return terms.with_item(field, number, item and replace(item, **fields))

        self.amend(edited, free)

    def drop(self, field: str, number: int, free: bool = False) -> None:
        self.amend(lambda terms: terms.with_item(field, number, None), free)

    def pick_trait(self, trait: str) -> Reaction:
        self.change(trait=trait)
        return None

    def firm(self, link: ClockLink) -> ClockLink:
        """A new clock starts with the roll that plans it, or at once if the GM adds it later."""
        return (
            started(self.table, link)
            if self.table.actor.is_gm and self.negotiation.agreed
            else link
        )

    # Agreeing and rolling

    def send(self) -> None:
        """Call the roll, or put the proposal or the requests to the GM."""
        negotiation = self.negotiation
        if self.table.trust or (negotiation.author == GM and not negotiation.agreed):
            self._agree()
        elif negotiation.needs_approval:
            negotiation.stage = "asked"

    def authorise(self) -> None:
        """Roll if approved."""
        self.negotiation.consent = Consent(self.terms, self.rating or 0)
        self.send()

    def approve(self, **changes: Any) -> str:
        """Grant all that the card shows, with these changes."""
        self.change(**changes)
        authorised = self.approval_rolls
        self._agree()
        return self._use_consent(authorised) or _("Approved.")

    def roll_if_authorised(self) -> str:
        """Call it once the GM has settled what `held_up` the roll. It grants no request."""
        return self._use_consent(self.approval_rolls)

    def roll(self) -> str:
        """Roll on the agreed terms, giving up any requests. Does nothing if it can't."""
        if self.table.trust:
            self._agree()
        self.negotiation.withdraw()
        if not self.can_roll:
            return ""
        self.negotiation.stage = "rolled"
        return self.cast()

    def back_out(self) -> None:
        self.negotiation.stage, self.negotiation.consent = "backed out", None

    def settle_terms(self) -> None:
        """Take the steps that need no tap. A draft waits for `send`."""
        negotiation = self.negotiation
        if negotiation.stage == "asked" and not negotiation.needs_approval:
            negotiation.withdraw()  # each request has been answered, but not by Approve
        elif self.table.trust and negotiation.stage in ("asked", "ready"):
            negotiation.consent = None if negotiation.needs_approval else negotiation.consent
            self._agree()

    def _use_consent(self, authorised: bool) -> str:
        if self.held_up or self.negotiation.needs_approval:
            return ""
        self.negotiation.consent = None
        return self.roll() if authorised else ""

    def _agree(self) -> None:
        negotiation = self.negotiation
        negotiation.terms = negotiation.agreed = self._started(self.terms)
        negotiation.stage = "ready"

    def _started(self, value: Any) -> Any:
        """The same terms, with the clocks that they plan started."""
        if isinstance(value, ClockLink):
            return started(self.table, value)
        if isinstance(value, Struct):
            return type(value)(*map(self._started, astuple(value)))
        return tuple(map(self._started, value)) if numbered(value) else value

    # Buttons and menus

    def rating_step(self) -> tuple[str, list[Choice]]:
        """A rating that isn't set yet is asked for at first use, and kept."""
        table, owner, trait = self.table, self.owner, self.terms.trait
        who = {GM, *table.seats.players} if owner == PARTY else self.both
        row = [
            Choice(
                self.traits.say(value),
                f"rate.{owner}.{trait}.{value}",
                partial(table.apply, Rate(owner, trait, value)),
                who=who,
            )
            for value in self.traits.values
        ]
        name = table.seats.name(owner)
        return _(self.traits.ask_rating, name=name, trait=table.traits.name(trait)), row

    def player_step(self) -> tuple[str, list[Choice]]:
        """The player's way forward: a line for the card, and a row of buttons."""
        negotiation, player = self.negotiation, {self.seat}
        if self.rating is None:
            return self.rating_step()
        if self.can_roll or (self.table.trust and not self.held_up):
            return "", [Choice(self.roll_label(), "roll", self.roll, None, player, "primary", True)]
        if self.approval_rolls:
            return _("Approval rolls the dice"), []
        label = _("🎲 Roll if approved")
        row = [Choice(label, "send.roll", self.authorise, None, player, "primary", staked=True)]
        if negotiation.needs_approval and negotiation.stage != "asked":
            row.append(Choice(pgettext("to approve", "Ask GM"), "send", self.send, who=player))
        return "", row

    def approval(self, move: str = "approve", label: str = "", **changes: Any) -> Choice:
        """Approve, or under another label, approve with some changes."""
        approve = partial(self.approve, **changes)
        style: Any = "" if label else "success"
        return Choice(label or _("Approve"), move, approve, None, {GM}, style, staked=True)

    def refusals(self) -> list[Choice]:
        """A button for each request that the GM can refuse."""
        return [
            Choice(
                short(_("Refuse: {request}", request=self._label(request)), 40),
                f"refuse.{request.id}",
                partial(self.negotiation.refuse, request),
                who={GM},
            )
            for request in self._refusable()
        ]

    def refusal_menu(self) -> Card | None:
        def refuse_all() -> None:
            for request in self._refusable():
                self.negotiation.refuse(request)

        rows = grid(self.refusals(), 1)
        last = [Choice(_("Refuse all"), "refuse", refuse_all, CLOSE), done()]
        lines = [_("Refuse any, then approve the rest.")]
        return Card(lines, [*rows, last], {GM}) if rows else None

    def withdrawal(self) -> list[Choice]:
        withdraw = self.negotiation.withdraw
        choice = Choice(_("Withdraw request"), "withdraw", withdraw, who={self.seat})
        return [choice] if self.negotiation.requests else []

    def way_out(self) -> Choice:
        return Choice(_("Back out"), "back out", self.back_out, who={self.seat})

    def trait_choices(self, typed: str = "") -> list[Choice]:
        """Every trait of the list, near misses of the typed word first."""
        names = self.table.traits.of(self.traits.id)
        near = self.table.traits.near(self.traits.id, typed) if typed else ()
        ordered = sorted(names, key=lambda trait: trait not in near)
        return [Choice(names[trait], trait, partial(self.pick_trait, trait)) for trait in ordered]

    def trait_menu(self) -> Card:
        ratings, choices = self.table.seats.sheet(self.owner).ratings, self.trait_choices()
        for choice in choices:
            if choice.move in ratings:
                choice.label += f" {self.traits.say(ratings[choice.move])}"
            choice.label, choice.to = ticked(choice.label, choice.move == self.terms.trait), CLOSE
        return Card([_(self.traits.which)], [*grid(choices, 2), [done(_("Cancel"))]], self.both)

    def setting(self, label: str, field: str, value: object, who: set[int] | None = None) -> Choice:
        """One of several values for a field. The one in force is ticked."""
        label = ticked(label, getattr(self.terms, field) == value)
        fields: dict[str, Any] = {field: value}
        return Choice(label, f"{field}.{value}", partial(self.change, **fields), who=who)

    def clock_choices(self, now: ClockLink, link: Callable[[ClockLink], None]) -> list[Choice]:
        return [
            Choice(
                ticked(short(name, 20), now == ClockLink(number)),
                f"link.{number}",
                partial(link, ClockLink(number)),
            )
            for number, name in (self.table.clocks.names() | {0: _("No clock")}).items()
        ]

    def _refusable(self) -> list[Request]:
        return [each for each in self.negotiation.requests if each.field not in self.last_word]

    def _label(self, request: Request) -> str:
        if request.field == "trait":
            return self.table.traits.name(self.terms.trait)
        return self.request_label(request)


def refuse_button(refusals: list[Choice]) -> list[Choice]:
    """Refuse, if there is one request. With several it opens the page "refuse"."""
    if len(refusals) > 1:
        return [opens(_("Refuse…"), "refuse", who={GM})]
    return [replace_choice(each, label=_("Refuse")) for each in refusals]


def own_menu(table: Table, choices: list[Choice], usual: Collection[int] = ()) -> Keyboard:
    """The actor's share of these, for More. `usual` is who may tap one that doesn't say."""
    seats = {table.actor.number, GM} if table.actor.is_gm else {table.actor.number}
    mine = (each for each in choices if seats.intersection(each.who or usual))
    return grid([replace_choice(each, to=each.to or CLOSE) for each in mine], 2)


def started(table: Table, link: ClockLink) -> ClockLink:
    """Start a planned clock, unless someone else has meanwhile."""
    if not link.name:
        return link
    return ClockLink(table.clocks.find(link.name) or table.clocks.start(link.name, link.size))


def say_clock(table: Table, link: ClockLink) -> str:
    if link.name:
        return _("⏱ {name} (new, {size} segments)", name=link.name, size=link.size)
    if not link.number:
        return ""
    foe, name = table.foes.get(link.number), table.clocks.name(link.number)
    if foe and (foe.gone or not foe.health):
        return _("⚔ {name}, no longer fighting", name=name)
    return f"{'⚔' if foe else '⏱'} {name}"


def pooled(table: Table, rows: Mapping[int, list[Choice]]) -> list[Choice]:
    """One row from several players' rows, by seat. Each button makes the move of whoever taps."""

    def tap(each: dict[int, Choice]) -> Reaction:
        do = each[table.actor.number].do
        return do() if do else None

    moves: dict[str, dict[int, Choice]] = {}
    for seat, row in rows.items():
        for choice in row:
            moves.setdefault(choice.move, {})[seat] = choice
    return [
        replace_choice(each[min(each)], do=partial(tap, each), who=set(each))
        for each in moves.values()
    ]
