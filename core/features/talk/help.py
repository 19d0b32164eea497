"""/start, /help and the command menu."""

from msgspec import structs

from core.cards import ADD_TO_GROUP, Card, Choice, Page, back, done, grid, opens
from core.engine.commands import run_command, tables_here
from core.engine.events import Said
from core.engine.features import Registry
from core.engine.prompts import Blank, Menu
from core.engine.unit_of_work import UnitOfWork
from core.i18n import N_, _
from core.systems import CONTENT, ROLLS, SYSTEMS
from core.text import Mark, Text, bold
from core.typed import alike

# What a link to the private chat may open. None of them changes anything by itself.
LINKED_COMMANDS = (
    "todo",
    "scene",
    "clock",
    "lines",
    "whisper",
    "me",
    "sheet",
    "roll",
    "notes",
    "export",
    "import",
)

_GROUP = (
    "scene next ROLLS roll fight as sheet give macro status recap note npc notes find clock clocks vote "
    "whisper todo away back me x lines line veil undo join leave newgame settings language gm "
    "pause resume export endgame forgetme help"
)
_PRIVATE = (
    "todo me away back roll whisper x lines sheet give macro status recap note npc notes find as scene clock "
    "language export import help"
)
# These stay ordinary messages, to be read, edited or sent as replies. The rest are ephemeral.
_STORY = {"scene", "next", "fight", "as", "note", "npc", "call", "roll", "vote", *ROLLS}

# Each guide starts with its title.
_GUIDES = {
    "player": [
        N_("Playing"),
        N_("/join the game. When a card waits on you, tap its buttons, now or days later."),
        N_("In a scene, reply to its card to post, or tap Act to try something risky."),
        N_("/sheet is your character. /roll 2d6+1 rolls any dice."),
        N_("/give hands over an item. [[d20+4]] in a post rolls it."),
        N_("/recap catches you up. In our private chat, /todo lists what waits on you."),
        N_("/note keeps a fact or a post, and /find searches the notes and the story."),
        N_("/me sets your time zone, quiet hours and standing orders. /away 3d lets play go on."),
        N_("/x pauses a scene, and from our private chat nobody learns who asked."),
    ],
    "gm": [
        N_("Running a game"),
        N_("/newgame starts one. /scene and your prose sets a scene; /next starts its next round."),
        N_("Call a roll with the command of your dice system. Sent bare, it gives you buttons."),
        N_("/clock Alarm 6 every 12h starts a clock. /vote asks the table."),
        N_("/npc keeps a person, and /as speaks as one."),
        N_("I nudge whoever is awaited, then ask you what to do. /settings sets the pace."),
        N_(
            "In our private chat you can prepare scenes, keep secret clocks, "
            "roll unseen and /whisper."
        ),
        N_("/undo takes a move back. /gm shares or hands over the game. /export gives the story."),
    ],
}


def menu(registry: Registry, system: str = "", private: bool = False) -> dict[str, str]:
    """A chat's commands, likeliest first. A game's own dice system chooses the rolls."""
    rolls = [roll.command for roll in SYSTEMS[system].rolls] if system else list(ROLLS)
    names = _PRIVATE if private else _GROUP if system else f"newgame {_GROUP}"
    listed = names.replace("ROLLS", " ".join(rolls)).split()
    return {name: _(registry.commands[name].about) for name in listed if name in registry.commands}


def is_ephemeral(command: str) -> bool:
    return command not in _STORY


def start(uow: UnitOfWork, said: Said) -> None:
    if uow.private and said.words in LINKED_COMMANDS:
        run_command(uow, structs.replace(said, command=said.words, text=Mark("", [])))
    else:
        help_(uow, said)


def help_(uow: UnitOfWork, said: Said) -> None:
    word = said.words.lower().strip("/ ")
    pages: dict[str, Page] = {"": (), **dict.fromkeys(uow.host.registry.commands, ("commands",))}
    for name, system in SYSTEMS.items():
        pages |= dict.fromkeys([name, *(roll.command for roll in system.rolls)], ("dice", name))
    topic = word if word in pages else next(iter(alike(word, pages)), "")
    missing = _("I have no help on that. This may be near it:") if topic != word else ""
    Help.create(uow, Blank()).copies.show(pages[topic], missing)


class Help(Menu[Blank]):
    kind = "help"
    State = Blank

    def card(self, page: Page) -> Card:
        match page:
            case ("guide", str(name)) if name in _GUIDES:
                title, *paragraphs = _GUIDES[name]
            case ("dice", str(name)) if name in CONTENT:
                title, paragraphs = CONTENT[name].title, list(CONTENT[name].help)
            case ("commands",):
                registry = self.uow.host.registry
                names = dict.fromkeys(
                    [*menu(registry), *menu(registry, private=True), *sorted(registry.commands)]
                )
                lines = [f"/{name} {_(registry.commands[name].about)}" for name in names]
                return Card(lines, [[back(), done(_("Close"))]])
            case _:
                return self._contents()
        return Card(
            [bold(_(title)), *(["\n", _(each)] for each in paragraphs)],
            [[back(), done(_("Close"))]],
        )

    def _contents(self) -> Card:
        uow = self.uow
        if uow.private:
            first = _("Nudges and secrets reach you here. /todo lists what waits on you.")
            first += "" if uow.my_tables() else " " + _("To start a game, add me to a group.")
        elif tables_here(uow):
            first = _("/status shows whose move it is.")
        else:
            first = _("Start with /newgame.")
        lines: list[Text] = [
            _("{slowdice} runs tabletop games by post.", slowdice=bold("Slowdice")),
            first,
            _("Any command sent bare gives you buttons."),
        ]
        guides = [opens(_(guide[0]), "guide", name) for name, guide in _GUIDES.items()]
        systems = [opens(_(each.title), "dice", name) for name, each in CONTENT.items()]
        add = [Choice(_("Add me to a group"), start=ADD_TO_GROUP)] * uow.private
        last = [opens(_("All commands"), "commands"), done(_("Close"))]
        return Card(lines, [add, guides, *grid(systems, 3), last])
