"""The GM's menu for renaming, adding and dropping actions, stats, functions and aspects."""

from functools import partial

from core.cards import Answer, Card, Choice, Page, back, done, grid, opens
from core.engine.table import Table
from core.engine.traits import group_of
from core.features.sheets.editor import refuse_spoilers
from core.i18n import _
from core.refusal import Refusal
from core.systems import TRAITS
from core.text import bold
from core.typed import named, same

MOST_TRAITS = 30


def page(table: Table, path: Page) -> Card | None:
    match path:
        case ("traits",):
            groups = (opens(_(each.heading), "traits", group) for group, each in TRAITS.items())
            return Card([_("Change which list?")], [*grid(groups, 2), [back()]])
        case ("traits", str(group)) if group in TRAITS:
            names = [opens(name, "trait", trait) for trait, name in table.traits.of(group).items()]
            last = [opens(_("Add one…"), "name", group), back("traits"), done()]
            return Card(
                [bold(_(TRAITS[group].heading)), _("Tap one to rename or drop it.")],
                [*grid(names, 3), last],
            )
        case ("trait", str(trait)) if _is_trait(table, trait):
            up = ("traits", group_of(trait))
            drop = Choice(_("Drop it"), "drop", partial(_drop, table, trait), up)
            rows = [[opens(_("Rename…"), "name", trait), drop], [back(*up)]]
            return Card([table.traits.name(trait)], rows)
        case ("name", str(trait)) if trait in TRAITS or _is_trait(table, trait):
            question = _(TRAITS[group_of(trait)].ask_name)
            return Card([question], on_reply=partial(_name, table, trait))
    return None


def _is_trait(table: Table, trait: str) -> bool:
    return group_of(trait) in TRAITS and trait in table.traits.of(group_of(trait))


def _drop(table: Table, trait: str) -> None:
    if len(table.traits.of(group_of(trait))) == 1:
        raise Refusal(_("A list needs at least one. Add another first."))
    table.settings.dropped.append(trait)


def _name(table: Table, trait: str, words: str) -> Answer:
    """A whole list's name adds to it. Adding one that was dropped brings its ratings back."""
    refuse_spoilers(table.uow.said)
    group, name = group_of(trait), named(words)
    ids = {each: key for key, each in table.traits.of(group, dropped=True).items() if key != trait}
    twin = ids.get(same(name, ids) or "")
    if trait == group and len(table.traits.of(group)) >= MOST_TRAITS:
        raise Refusal(_("A list holds {most}. Drop one first.", most=MOST_TRAITS))
    if twin in table.settings.dropped and trait == group:
        table.settings.dropped.remove(twin)
    elif twin:
        raise Refusal(_("“{name}” is in the list already. Choose another name.", name=name))
    else:
        table.settings.traits[f"{group}.{table.next_number()}" if trait == group else trait] = name
    return Answer(to=("traits", group))
