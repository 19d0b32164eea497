"""The terms of one player's roll: what the GM has agreed, and what the player has authorised."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

type Stage = Literal["draft", "asked", "ready", "rolled", "backed out"]


class ClockLink(NamedTuple):
    """A clock by its number, or the name and size of one to start once the GM agrees."""

    number: int = 0
    name: str = ""
    size: int = 0


NO_CLOCK = ClockLink()


class Item(Struct, frozen=True, omit_defaults=True):
    """One of several terms of a kind, such as an outcome or a bonus."""

    number: int  # unique in its negotiation, and never used again


class Terms(Struct, frozen=True, omit_defaults=True):
    """All that a roll is made on. A system adds fields: plain values, or tuples of `Item`.

    Each field and each item is asked for and answered on its own, so values that belong
    together share a field, as a NamedTuple.
    """

    trait: str = ""

    def no_worse_than(self, authorised: Self) -> bool:
        """Whether these terms cost the player nothing that `authorised` didn't."""
        return self == authorised

    def with_item(self, field: str, number: int, item: Item | None) -> Self:
        """The same terms with an item added, replaced or, given None, dropped."""
        items = numbered(getattr(self, field)) | {number: item}
        kept = tuple(each for _number, each in sorted(items.items()) if each)
        return replace(self, **{field: kept})


def numbered(value: object) -> dict[int, Any]:
    """The items in a field, by number. Empty for a plain value."""
    items = value if isinstance(value, tuple) else ()
    return {item.number: item for item in items if isinstance(item, Item)}


class Request(NamedTuple):
    """One way in which the player's terms differ from the agreed ones."""

    field: str
    number: int = 0  # of the item, in a field of items

    @property
    def id(self) -> str:
        return str(self.number or self.field)

    def copied[T: Terms](self, source: T, onto: T) -> T:
        value = getattr(source, self.field)
        if self.number:
            return onto.with_item(self.field, self.number, numbered(value).get(self.number))
        return replace(onto, **{self.field: value})


class Consent[T: Terms](Struct, frozen=True):
    """What a player saw when they tapped Roll if approved."""

    terms: T
    rating: int | None  # None if it isn't known


class Negotiation[T: Terms](Struct, omit_defaults=True):
    seat: int
    author: int  # the GM, or the player who proposed the roll
    terms: T  # as the card shows them, requests included
    agreed: T | None = None  # None until the GM has called or approved the roll
    consent: Consent[T] | None = None
    stage: Stage = "draft"
    items_made: int = 0

    @property
    def is_open(self) -> bool:
        return self.stage in ("draft", "asked", "ready")

    @property
    def needs_approval(self) -> bool:
        return self.terms != self.agreed

    @property
    def requests(self) -> list[Request]:
        """A proposal has none, as it is approved whole."""
        found = []
        for field, agreed in asdict(self.agreed).items() if self.agreed else ():
            asked = getattr(self.terms, field)
            if asked != agreed:
                old, new = numbered(agreed), numbered(asked)
                changed = [n for n in sorted(old | new) if old.get(n) != new.get(n)]
                found += [Request(field, number) for number in changed or [0]]
        return found

    def asks_for(self, field: str, number: int = 0) -> bool:
        return Request(field, number) in self.requests

    def amend(self, edit: Callable[[T], T], agreed: bool, authorised: bool = False) -> None:
        """Edit the terms on the card, and perhaps the agreed and the authorised ones alike."""
        self.terms = edit(self.terms)
        if agreed and self.agreed:
            self.agreed = edit(self.agreed)
        if authorised and self.consent:
            self.consent = Consent(edit(self.consent.terms), self.consent.rating)

    def grant(self, request: Request) -> None:
        if self.agreed:
            self.agreed = request.copied(self.terms, self.agreed)

    def refuse(self, request: Request) -> None:
        if self.agreed:
            self.terms = request.copied(self.agreed, self.terms)

    def withdraw(self) -> None:
        if self.agreed:
            self.terms, self.consent, self.stage = self.agreed, None, "ready"

    def is_authorised(self, rating: int | None) -> bool:
        consent = self.consent
        return bool(
            consent and consent.rating in (rating, None) and self.terms.no_worse_than(consent.terms)
        )

    def reopen(self) -> None:
        """Go back to before the dice."""
        self.stage, self.consent = "ready" if self.agreed else "draft", None
