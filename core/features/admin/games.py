"""Starting and joining a game."""

from functools import partial

from core import languages
from core.cards import Card, Choice, Keyboard, Page, done, grid, opens, ticked
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.prompts import Blank, Menu, SharedPrompt
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.admin import claiming, round_length
from core.features.language.menu import chosen_language
from core.features.scenes.commands import Casting, SceneMenu
from core.features.scenes.scenes import first_roll
from core.features.seats import board, chats, seating
from core.i18n import N_, _, using
from core.keyword_patterns import pattern
from core.refusal import Refusal
from core.sheets import GM, PARTY
from core.store.models import Game, Place
from core.store.values import GameSettings
from core.systems import CONTENT
from core.text import Text, bold
from core.typed import NAME_LIMIT, leading, named, same

_GM_PLAYS = N_("You are the GM. To play a character as well, send /join and its name.")
_TITLE_GOES_ON = "<<and|&|of|in|on|at|to|from>> "  # as in "Checks and Balances"


def require_free_place(uow: UnitOfWork) -> None:
    if uow.private:
        raise Refusal(_("A game lives in a group. Add me to yours, and send /newgame there."))
    place = uow.session.one(Place, chat=uow.chat, topic=uow.topic)
    if place:
        game = uow.table(place.game).game
        if game.topic == uow.topic:
            raise Refusal(
                _(
                    "“{title}” is being played here. /join it, or its GM can /endgame.",
                    title=game.title,
                )
            )
        uow.session.drop(place)  # it was only borrowed, for chatter


def new_game(uow: UnitOfWork, said: Said) -> None:
    require_free_place(uow)
    with using(languages.load(chosen_language(uow))):
        system, title = _system_and_title(said.words)
    game = uow.session.add(
        Game,
        chat=uow.chat,
        topic=uow.topic,
        title=named(title or _default_title(uow), _("Title")),
        system=system,
        settings=GameSettings(zone=uow.me.zone, language=chosen_language(uow)),
        active_at=uow.now,
    )
    uow.speak(table := uow.table(game.id))
    seating.add_seat(table, GM, "GM")
    seating.add_seat(table, PARTY, "Party")
    seating.seat_for(table, uow.me).gm = True
    Lobby.create(table, Blank()).row.number = seating.LOBBY
    board.put_up(table)
    settle_in(table)


def _system_and_title(words: str) -> tuple[str, str]:
    titles = {word: name for name, each in CONTENT.items() for word in (each.title, _(each.title))}
    systems = {word: name for name in CONTENT for word in (name, name.removesuffix("s"))} | titles
    word, title = leading(words, systems)
    # As in "Any Port", where a capital and what follows make it part of the title.
    if not word or (title and words.startswith(f"{word.title()} ") and not same(word, titles)):
        return next(iter(CONTENT)), words
    goes_on = pattern(_TITLE_GOES_ON, "games").match(title)
    return systems[word], words if goes_on else title


def _default_title(uow: UnitOfWork) -> str:
    """The group's, with a number from its second game on."""
    earlier = len(uow.session.find(Game, chat=uow.chat))
    return (uow.chat_title[: NAME_LIMIT - 6] or _("Our game")) + f" {earlier + 1}" * bool(earlier)


def settle_in(table: Table) -> None:
    """Bind the game to the place that it names, and give that chat its command menu."""
    game = table.game
    table.uow.session.add(Place, game=game.id, chat=game.chat, topic=game.topic)
    set_system(table, game.system)
    chats.redraw_welcome(table.uow, game.chat)
    seating.retag(table)


def set_system(table: Table, system: str) -> None:
    table.game.system = system
    table.uow.job("menu", table.game.chat, system)


def system_picker(table: Table, then: Page | None = None) -> Keyboard:
    def pick(system: str) -> None:
        set_system(table, system)
        seating.seats_changed(table)

    systems = (
        Choice(ticked(_(each.title), name == table.game.system), name, partial(pick, name), then)
        for name, each in CONTENT.items()
    )
    return grid(systems, 2)


class Lobby(SharedPrompt[Blank]):
    kind = "lobby"
    State = Blank

    def title(self) -> str:
        return self.table.game.title

    def card(self, page: Page) -> Card:
        table, game = self.table, self.table.game
        if asked := round_length.page(table, page):
            return asked
        if page == ("more",) and game.status != "ended":
            hint = _("Pick the dice system, or set up the table.")
            others = [round_length.button(), shortcut(_("Settings"), table, "settings")]
            return Card([hint], [*system_picker(table), others, [done()]], {GM})
        gms = ", ".join(person.name for person in table.seats.people(GM))
        players = table.seats.names(table.seats.players)
        lines: list[Text] = [
            [bold(game.title), " · ", _(CONTENT[game.system].title)],
            _("GM: {names}", names=gms) if gms else _("GM: nobody"),
            _("Players: {names}", names=players) if players else _("Players: none yet"),
            round_length.line(table),
            board.unreachable_line(table),
            _("Players: tap Join, then open our private chat, for nudges and secrets."),
        ]
        if game.status == "ended":
            return Card([*lines[:3], _("This game has ended.")])
        running = [
            Choice(_("Set a scene"), "scene", self._scene, who={GM}),
            shortcut(_("Call a roll"), table, first_roll(table).command, who={GM}),
        ]
        join = Choice(_("Join"), "join", self._join, style="primary")
        return Card(
            lines,
            [
                [join, Choice(_("Open private chat"), start="todo")],
                running,
                [opens(_("More"), "more", who={GM})],
            ],
        )

    def _join(self) -> str:
        table = self.table
        if table.actor.seat and table.actor.seat.playing:
            raise Refusal(
                _("You are in, as {name}. /sheet edits your character.", name=table.actor.seat.name)
            )
        if table.actor.is_gm:
            raise Refusal(_(_GM_PLAYS))
        name = seating.join(table).name
        return _("You are in, as {name}. /sheet names and edits your character.", name=name)

    def _scene(self) -> None:
        SceneMenu.offer(self.table, Casting([]), ("write",))


def join(table: Table, said: Said) -> None:
    if table.actor.is_gm and not said.words and table.actor.number not in table.seats.players:
        raise Refusal(_(_GM_PLAYS))
    name = pattern("^<<as>> ", "games").sub("", said.words)
    free = {seat.name: seat for seat in claiming.unclaimed(table)}
    if claimed := same(name.removeprefix("@"), free):
        claiming.claim(table, free[claimed])
    else:
        seating.join(table, name)
    Joined.offer(table, Blank())


class Joined(Menu[Blank]):
    kind = "joined"
    State = Blank

    def card(self, page: Page) -> Card | None:
        table = self.table
        if table.actor.seat is None:
            return None
        closed = not self.uow.me.reachable
        lines: list[Text] = [
            _("{name} is in {title}.", name=bold(table.actor.seat.name), title=table.game.title),
            _("Open our private chat once, so that nudges and secrets can reach you.") * closed,
        ]
        private = [Choice(_("Open private chat"), start="todo")] * closed
        return Card(lines, [[*private, shortcut(_("My sheet"), table, "sheet")]])
