"""The things that sheets rate, such as actions and stats, under one game's names for them."""

from core.i18n import _
from core.store.values import GameSettings
from core.systems import TRAITS
from core.systems.words import forms
from core.typed import alike


class Traits:
    def __init__(self, settings: GameSettings) -> None:
        self.settings = settings

    def of(self, group: str, dropped: bool = False) -> dict[str, str]:
        """Names by trait id."""
        own, gone = self.settings.traits, () if dropped else self.settings.dropped
        names = {trait: _(name) for trait, name in TRAITS[group].by_id.items()}
        names |= {trait: name for trait, name in own.items() if group_of(trait) == group}
        return {trait: name for trait, name in names.items() if trait not in gone}

    def typed(self, group: str) -> dict[str, str]:
        """Trait ids by every name that can be typed, those that cards show first.

        A default name also goes in English, and without its accents.
        """
        shown = self.of(group)
        ids = {name: trait for trait, name in shown.items()}
        taken = {name.lower() for name in ids}
        for trait, english in TRAITS[group].by_id.items():
            if shown.get(trait, english) != english and trait not in self.settings.traits:
                others = (english, *forms(shown[trait]))
                ids |= {name: trait for name in others if name.lower() not in taken}
        return ids

    def near(self, group: str, word: str) -> set[str]:
        """The traits that a misspelt word may mean, in any of their spellings."""
        ids = self.typed(group)
        return {ids[name] for name in alike(word, ids)}

    def name(self, trait: str) -> str:
        return self.of(group_of(trait), dropped=True)[trait]


def group_of(trait: str) -> str:
    return trait.partition(".")[0]
