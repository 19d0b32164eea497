"""/fight: starting one, typed or by buttons."""

from functools import partial

from msgspec import Struct

from core.cards import MAIN, Answer, Card, Choice, Page, back, done, grid, opens, setting, switch
from core.engine.buttons import digest
from core.engine.events import Said
from core.engine.foes import MOST_FOES, too_many
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.fights import reading, roster
from core.features.fights.fight import start
from core.features.fights.reading import USUAL_HEALTH, Lineup, Profile
from core.features.scenes.commands import pick_players
from core.features.scenes.prose import Prose, read_fight
from core.i18n import _
from core.sheets import GM


def fight(table: Table, said: Said) -> None:
    cast, foes, prose = read_fight(table, said)
    lineup, uow = roster.with_npcs(table, reading.read(foes)), table.uow
    if uow.private and lineup.hidden is None:
        lineup.hidden = True
    if uow.private or not lineup.foes:
        FightMenu.offer(table, Plan(cast, lineup, prose))
        return
    start(table, cast, lineup, prose).state.typed = digest((cast, foes))
    if lineup.hidden and not prose.message:
        uow.mail.remove_theirs(said.chat, said.message)


class Plan(Struct):
    """A fight that is yet to start."""

    cast: list[int]
    lineup: Lineup
    prose: Prose


class FightMenu(Menu[Plan]):
    kind = "new fight"
    State = Plan

    def card(self, page: Page) -> Card:
        table, cast, lineup = self.table, self.state.cast, self.state.lineup
        names = table.seats.names(cast)
        heading = _("A fight, for {names}.", names=names) if cast else _("A fight, for everyone.")
        match page:
            case ("add", *_rest):
                return roster.page(table, page, self._add)
            case ("cast",):
                return Card([heading], [*pick_players(table, cast), [back()]], {GM})
            case ("remove",):
                foes = [
                    Choice(
                        foe.label, digest((at, foe.label)), partial(lineup.foes.remove, foe), MAIN
                    )
                    for at, foe in enumerate(lineup.foes)
                ]
                return Card([heading], [*grid(foes, 2), [back()]], {GM})
        lineup.order = lineup.order or "any"
        orders = {"any": _("Any order"), "set": _("Set order"), "rolled": _("Roll order")}
        go = Choice(_("Start the fight"), "start", self._start, style="primary")
        rows = [
            [*roster.adding(table), *[opens(_("Remove…"), "remove")] * bool(lineup.foes)],
            [setting(label, lineup, "order", order) for order, label in orders.items()],
            [switch(_("Hide numbers"), lineup, "hidden"), opens(_("Who fights…"), "cast")],
            [*[go] * bool(lineup.foes), done(_("Cancel"))],
        ]
        return Card([heading, *map(self._line, lineup.foes)], rows, {GM})

    def _line(self, foe: Profile) -> str:
        if self.state.lineup.hidden and not self.table.journal.shows_secrets:
            return foe.label
        health = _("health {count}", count=foe.health or USUAL_HEALTH)
        return " · ".join([foe.label, health, *roster.say_stats(foe.die, foe.armour)])

    def _add(self, more: Lineup) -> Answer:
        lineup = self.state.lineup
        lineup.foes = roster.merged([*lineup.foes, *more.foes])
        if sum(foe.count or 1 for foe in lineup.foes) > MOST_FOES:
            raise too_many()
        lineup.order = more.order or lineup.order
        lineup.hidden = lineup.hidden if more.hidden is None else more.hidden
        return Answer(to=MAIN)

    def _start(self) -> None:
        plan = self.state
        self.erase()
        started = start(self.table, plan.cast, plan.lineup, plan.prose)
        if plan.lineup.order == "set":
            started.copies.show(("order", "set"))

    def edited(self, said: Said) -> None:
        if said.command == "fight" and self.table.actor.is_gm:
            self.erase()
            fight(self.table, said)
