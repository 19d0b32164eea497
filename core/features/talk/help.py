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
from core.text import Mark, Text, bold, mark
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
    "scene next ROLLS roll fight as sheet give macro status recap note npc notes find clock "
    "clocks vote whisper todo away back me x lines line veil undo join leave newgame settings "
    "language gm pause resume export endgame forgetme help"
)
_PRIVATE = (
    "todo me away back roll whisper x lines sheet give macro status recap note npc notes find as "
    "scene clock language export import help"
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

# The list of commands, by subject. A subject with its buttons must fit a phone's screen.
_SUBJECTS = {
    "scenes": (N_("Scenes"), "scene next fight as vote whisper"),
    "rolls": (N_("Rolls"), "ROLLS"),
    "dice": (N_("Dice and sheets"), "roll r macro sheet give undo"),
    "notes": (N_("Notes and clocks"), "note npc notes find clock clocks"),
    "pace": (N_("Keeping up"), "status todo recap away back me"),
    "safety": (N_("Safety"), "x lines line veil forgetme"),
    "people": (N_("Getting started"), "newgame join leave language help start"),
    "game": (N_("The GM's tools"), "settings gm pause resume endgame export import"),
}

_ROLL = (
    N_("Rolls any dice, with or without a game. A GM's roll in private chat is hidden."),
    N_("/roll d20+5 to hit, d8+2 damage"),
)
_HELP = (N_("Explains the game, a dice system or a command."), "/help whisper")

# What each command does, and an example. A roll's command that isn't here has its system's page.
EXPLAINED = {
    "scene": (
        N_(
            "The GM sets a scene, and the players post by replying to its card. Start with @names "
            "for part of the party. In private chat it is a draft."
        ),
        N_("/scene The docks, past midnight. How do you get in?"),
    ),
    "next": (
        N_("The GM starts the scene's next round, for everyone or for the @names given."),
        N_("/next The lamp goes out."),
    ),
    "fight": (
        N_(
            "The GM starts a scene with foes, each with health, a die and armour. Send it in "
            "private chat to keep their numbers hidden."
        ),
        N_("/fight Docker x2 hp 15 d6, Bouncer hp 20 d8 armour 4"),
    ),
    "as": (
        N_("The GM speaks as an NPC. A new name makes one."),
        N_("/as Odalys: You are late."),
    ),
    "vote": (
        N_(
            "Asks the players to choose. With no options it is yes or no. It closes at a majority, "
            "or after two days."
        ),
        N_("/vote Which way? roof, river"),
    ),
    "whisper": (
        N_(
            "In our private chat, sends a secret message. A player's goes to the GM, and the GM's "
            "starts with @names."
        ),
        N_("/whisper I pocket the key"),
    ),
    "organize": (
        N_("Rolls an aspect of the enclave, in Glitch. A Snag or an Error brings it trouble."),
        N_("/organize @name Logistics Ration the water"),
    ),
    "downtime": (
        N_(
            "Rolls for a project or for recovery, in Glitch, at no cost. With @all, each player "
            "picks their own."
        ),
        N_("/downtime @name Compile Build a still"),
    ),
    "roll": _ROLL,
    "r": _ROLL,
    "macro": (
        N_("Saves a roll for your character. Send /r and its name to roll it."),
        N_("/macro axe d20+5, d8+3"),
    ),
    "sheet": (
        N_(
            "Shows your character, and changes it by buttons or as typed. Start with a name for "
            "another's sheet."
        ),
        N_("/sheet item: Rope, coin 20"),
    ),
    "give": (
        N_("Moves an item, or part of a counter, from your sheet to another's or the party's."),
        N_("/give @name Rope"),
    ),
    "undo": (
        N_(
            "Takes back a result, or a change to a sheet or clock, after showing what that would "
            "do. The dice stay as they fell."
        ),
        "/undo",
    ),
    "note": (
        N_(
            "Keeps a fact, or the post that you reply to. A note made in private chat is yours "
            "alone until you reveal it."
        ),
        N_("/note The ledger: kept in the cellar"),
    ),
    "npc": (
        N_("Keeps a note about a person. A picture sent with it is their portrait."),
        N_("/npc Odalys: keeps the inn"),
    ),
    "notes": (N_("Lists the table's notes by kind. In private chat it adds your own."), "/notes"),
    "find": (
        N_("Searches notes, posts, scenes and results. The start of a word is enough."),
        N_("/find ledger"),
    ),
    "clock": (
        N_(
            "The GM starts a clock by its name and size, and ticks it by its name and +1. With a "
            "schedule it ticks by itself."
        ),
        N_("/clock Alarm 6 every 12h"),
    ),
    "clocks": (N_("Draws the clocks. Secret ones show only in a GM's private chat."), "/clocks"),
    "status": (N_("Lists the open cards, whom each waits on, and until when."), "/status"),
    "todo": (N_("Lists what waits on you. In private chat it covers all your games."), "/todo"),
    "recap": (
        N_(
            "Tells what happened to you, what you are asked now, and the story that you haven't "
            "read."
        ),
        "/recap",
    ),
    "away": (
        N_(
            "Stops your nudges, and lets scenes and votes go on without you. The GM can start with "
            "a player's @name."
        ),
        N_("/away 3 days"),
    ),
    "back": (N_("Ends your absence. The GM can add a player's @name."), "/back"),
    "me": (
        N_(
            "Sets your time zone, the hours when I won't ring you, and whether I roll for you. "
            "They hold in all your games."
        ),
        "/me Europe/Berlin",
    ),
    "x": (
        N_(
            "Stops play until the GM carries on. Send it in our private chat, and nobody learns "
            "who asked."
        ),
        "/x",
    ),
    "lines": (
        N_(
            "Lists what the table keeps out of the game or off screen. From our private chat you "
            "can add to it with no name."
        ),
        "/lines",
    ),
    "line": (
        N_("Names something that is never in the game. Only the GM can remove it."),
        N_("/line Harm to children"),
    ),
    "veil": (
        N_("Names something that happens only off screen. Only the GM can remove it."),
        N_("/veil Torture"),
    ),
    "forgetme": (
        N_(
            "Takes you out of every game and erases your settings, sheets, posts and notes, after "
            "asking. Messages in chats stay."
        ),
        "/forgetme",
    ),
    "newgame": (
        N_(
            "Starts a game in this group or topic, with you as its GM. Add a dice system and a "
            "title if you like."
        ),
        N_("/newgame checks The Thirteenth Floor"),
    ),
    "join": (
        N_("Gives you a seat at the table. Add a name for your character if you like."),
        N_("/join Wick"),
    ),
    "leave": (N_("Play goes on without you. /join brings your character back."), "/leave"),
    "language": (
        N_("From the GM in the group, sets the table's language. In private chat, sets your own."),
        "/language",
    ),
    "help": _HELP,
    "start": _HELP,
    "settings": (
        N_("The GM sets nudges, round length, dice, trust and tidying for the table."),
        "/settings",
    ),
    "gm": (
        N_(
            "The GM shares the game, hands it over or removes a player. A group admin can replace "
            "a GM who has gone."
        ),
        "/gm",
    ),
    "pause": (
        N_(
            "The GM freezes every timer until /resume, or for as long as given. People can still "
            "move."
        ),
        N_("/pause 2 weeks"),
    ),
    "resume": (N_("The GM ends a pause, and the timers go on from where they stood."), "/resume"),
    "endgame": (
        N_(
            "The GM ends the game, after being asked. Its story and sheets are kept, and it can be "
            "reopened."
        ),
        "/endgame",
    ),
    "export": (
        N_(
            "Sends the story as a book. In private chat the GM can also get a game file, for "
            "/import."
        ),
        "/export html",
    ),
    "import": (
        N_(
            "Restores a game from the file that /export made. Send me the file in private chat, "
            "then /import in the new group."
        ),
        "/import",
    ),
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
    pages: dict[str, Page] = {"": (), **{name: ("dice", name) for name in SYSTEMS}}
    pages |= {_(each.title).lower(): ("dice", name) for name, each in CONTENT.items()}
    pages |= {name: _page_of(name) for name in uow.host.registry.commands}
    topic = word if word in pages else next(iter(alike(word, pages)), "")
    missing = _("I have no help on that. This may be near it:") if topic != word else ""
    Help.create(uow, Blank()).copies.show(pages[topic], missing)


def _listed(subject: str) -> list[str]:
    return _SUBJECTS[subject][1].replace("ROLLS", " ".join(ROLLS)).split()


def _page_of(command: str) -> Page:
    if command in EXPLAINED:
        return ("command", command)
    rolled = {roll.command: name for name, system in SYSTEMS.items() for roll in system.rolls}
    return ("dice", rolled[command])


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
                return self._subjects()
            case ("subject", str(name)) if name in _SUBJECTS:
                return self._subject(name)
            case ("command", str(name)) if name in EXPLAINED:
                return self._command(name)
            case _:
                return self._contents()
        return Card(
            [bold(_(title)), *(["\n", _(each)] for each in paragraphs)],
            [[back(), done(_("Close"))]],
        )

    def _headline(self, command: str) -> str:
        return f"/{command} " + _(self.uow.host.registry.commands[command].about)

    def _subjects(self) -> Card:
        titles = {subject: _(each[0]) for subject, each in _SUBJECTS.items()}
        lines: list[Text] = [
            [bold(title), *(f" /{name}" for name in _listed(subject))]
            for subject, title in titles.items()
        ]
        buttons = [opens(title, "subject", subject) for subject, title in titles.items()]
        return Card(lines, [*grid(buttons, 2), [back(), done(_("Close"))]])

    def _subject(self, subject: str) -> Card:
        names = _listed(subject)
        buttons = [opens(f"/{name}", *_page_of(name)) for name in names]
        return Card(
            [bold(_(_SUBJECTS[subject][0])), *map(self._headline, names)],
            [*grid(buttons, 3), [back("commands"), done(_("Close"))]],
        )

    def _command(self, name: str) -> Card:
        explanation, example = EXPLAINED[name]
        subject = next(each for each in _SUBJECTS if name in _listed(each))
        return Card(
            [bold(self._headline(name)), _(explanation), ["\n", mark("code", _(example))]],
            [[back("subject", subject), done(_("Close"))]],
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
