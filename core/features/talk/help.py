"""/start, /help and the command menu."""

from msgspec import structs

from core.cards import Card, Page, back, done, grid, opens
from core.engine.commands import run_command, tables_here
from core.engine.events import Said
from core.engine.features import Registry
from core.engine.prompts import Blank, Menu
from core.engine.unit_of_work import UnitOfWork
from core.i18n import _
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
    "export",
    "import",
)

_GROUP = (
    "scene next ROLLS roll sheet status recap clock clocks vote away back me x lines undo join "
)
_GROUP += "leave newgame settings gm pause resume export endgame help"
_PRIVATE = (
    "todo me away back roll whisper x lines sheet status recap scene clock export import help"
)

_PAGES: dict[str, list[str]] = {
    "Playing": [
        "/join the game. When a card waits on you, tap its buttons, now or days later.",
        "In a scene, reply to its card to post, or tap Act to try something risky.",
        "/sheet is your character. /roll 2d6+1 rolls any dice.",
        "/recap catches you up. In our private chat, /todo lists what waits on you.",
        "/me sets your time zone, quiet hours and standing orders. /away 3d lets play go on.",
        "/x pauses a scene, and from our private chat nobody learns who asked.",
    ],
    "Running a game": [
        "/newgame starts one. /scene and your prose sets a scene; /next starts its next round.",
        "Call a roll with the command of your dice system. Sent bare, it gives you buttons.",
        "/clock Alarm 6 every 12h starts a clock. /vote asks the table.",
        "I nudge whoever is awaited, then ask you what to do. /settings sets the pace.",
        "In our private chat you can prepare scenes, keep secret clocks, roll unseen and /whisper.",
        "/undo takes a move back. /gm shares or hands over the game. /export gives the story.",
    ],
}


def menu(registry: Registry, system: str = "", private: bool = False) -> dict[str, str]:
    """A chat's commands, likeliest first. A game's own dice system chooses the rolls."""
    rolls = [roll.command for roll in SYSTEMS[system].rolls] if system else list(ROLLS)
    names = _PRIVATE if private else _GROUP if system else f"newgame {_GROUP}"
    listed = names.replace("ROLLS", " ".join(rolls)).split()
    return {name: _(registry.commands[name].about) for name in listed}


def start(uow: UnitOfWork, said: Said) -> None:
    if uow.private and said.words in LINKED_COMMANDS:
        run_command(uow, structs.replace(said, command=said.words, text=Mark("", [])))
    else:
        Help.offer(uow, Blank())


def help_(uow: UnitOfWork, said: Said) -> None:
    word = said.words.lower().strip("/ ")
    systems = (
        name for name, each in SYSTEMS.items() for roll in each.rolls if roll.command == word
    )
    if system := next(systems, word if word in CONTENT else ""):
        Help.offer(uow, Blank(), ("dice", system))
    else:
        Help.offer(
            uow, Blank(), ("commands",) if word and alike(word, uow.host.registry.commands) else ()
        )


class Help(Menu[Blank]):
    kind = "help"
    State = Blank

    def card(self, page: Page) -> Card:
        lines: list[Text]
        match page:
            case ("guide", str(name)) if name in _PAGES:
                lines = [bold(name), *_PAGES[name]]
            case ("dice", str(name)) if name in CONTENT:
                lines = [bold(CONTENT[name].title), *CONTENT[name].help]
            case ("commands",):
                registry = self.uow.host.registry
                names = dict.fromkeys(
                    [*menu(registry), *menu(registry, private=True), *sorted(registry.commands)]
                )
                lines = [f"/{name} {_(registry.commands[name].about)}" for name in names]
                return Card(lines, [[back(), done("Close")]])
            case _:
                return self._contents()
        return Card([[line, "\n"] for line in lines[:-1]] + lines[-1:], [[back(), done("Close")]])

    def _contents(self) -> Card:
        uow = self.uow
        if uow.private:
            first = "Nudges and secrets reach you here. /todo lists what waits on you."
            first += " To start a game, add me to a group." * (not uow.my_tables())
        else:
            first = (
                "/status shows whose move it is." if tables_here(uow) else "Start with /newgame."
            )
        lines: list[Text] = [
            [bold("Slowdice"), " runs tabletop games by post."],
            first,
            "Any command sent bare gives you buttons.",
        ]
        guides = [opens(name, "guide", name) for name in _PAGES]
        systems = [opens(each.title, "dice", name) for name, each in CONTENT.items()]
        return Card(
            lines, [guides, *grid(systems, 3), [opens("All commands", "commands"), done("Close")]]
        )
