"""A campaign in each language and system, in which no English reaches any chat.

People write in Greek, and type traits and keywords in the table's language.
"""

import random
import re
from html import unescape

import pytest
from babel.dates import get_day_names, get_month_names

from core import languages
from core.app.features import REGISTRY
from core.i18n import _, using
from core.keywords import spellings, subjects
from core.store.models import Entry, Game
from core.systems import SYSTEMS
from tests.chaos import SeededDice
from tests.locales import catalogs
from tests.locales.test_pseudo import LINK, SAME_EVERYWHERE
from tests.table import Table, labels

WORD = re.compile(r"\b[A-Za-z]{2,}\b")
NEVER = {"the", "and", "with", "your", "you", "is", "of", "this"}  # even in a catalog
NAMES = ("Μάρα", "Λουκάς", "Ελένη", "Θάνος", "Ζωή")
# [Trait] and <keyword> are typed in the table's language.
ROLLS = {
    "outcomes": (
        "[Assault] 1, [Sneak] 2",
        "/action Λουκάς [Assault]\n+ Κλειδί\n- Τομή (<harm> 1: χέρι)\n- Φωνή (<clock>: Ρολόι)",
    ),
    "checks": ("[Diplomacy] d8, [Research] d6", "/check Λουκάς [Diplomacy] 8 <advantage> Βιβλίο"),
    "glitch": ("[Exploit] 2, [Ghost] 1", "/encounter Λουκάς [Exploit] Αντλία (<clock>: Ρολόι)"),
    "any": ("Σκιά +3", "/call Λουκάς d20+Σκιά <vs> 15 Βάρκα"),
}
LOOKED_AT = "status clocks sheet notes lines macro me todo recap settings gm language export help"


def typed(script, language):
    known = [pair for subject in ("rolls", *subjects()) for pair in spellings(subject, language)]
    first = {keyword: spelling for spelling, keyword in reversed(known)}
    script = re.sub(r"<(\w+)>", lambda found: first.get(found[1], found[1]), script)
    return re.sub(r"\[([A-Z]\w+)\]", lambda found: _(found[1]), script)


def english_only(code):
    """The words of the English texts that this language's have no use for."""
    theirs, english = [*REGISTRY.commands, SAME_EVERYWHERE], []
    for names in (get_day_names, get_month_names):
        theirs += names("abbreviated", locale=code).values()
    for message in (each for each in catalogs.read(code) if each.id):
        english += message.id if message.pluralizable else [message.id]
        theirs += message.string if message.pluralizable else [message.string]
    theirs, english = (re.sub(r"{.*?}", "", " ".join(each)).lower() for each in (theirs, english))
    return set(WORD.findall(english)) - set(WORD.findall(theirs)) | NEVER


async def play_the_roll(person):
    """Take the newest card's likeliest button until the story has a roll."""
    for _tap in range(8):
        if Entry.select().where(Entry.kind == "result").exists():
            return
        card = [message for message in person.messages if message.buttons][-1]
        keys = sorted(card.buttons, key=lambda key: key.get("style") not in ("primary", "success"))
        await person.press(card, keys[0]["callback_data"])
    pytest.fail(f"The roll is still open:\n{person.last.text}")


async def look_round(person):
    """Open each menu, and each page that its buttons lead to."""
    for command in LOOKED_AT.split():
        await person.say(f"/{command}")
        menu = person.last
        for key in [key for key in menu.buttons if "callback_data" in key][:8]:
            if command != "language" and key["text"] != "English":
                await person.press(menu, key["callback_data"])


async def campaign(table, system, language):
    gm, lucas, helen = table.gm, table.lucas, table.minerva
    sheet, roll = (typed(each, language) for each in ROLLS[system])
    await table.start(system)
    for person in table.people[:4]:
        await person.private.say("/start")
    for player in table.players:
        await player.say(f"/sheet {sheet}")
    for line in (
        "/clock Ρολόι 8 <every> 12h (<repeats>)",
        "/npc Φένν: γραφιάς",
        "/note Πλοίο: αυγή",
        "/line αράχνες",
        "/scene Το τελωνείο",
        "/as Φένν Πέμπτη [[d6]]",
        "/give Λουκάς 2 <xp>",
    ):
        await gm.say(typed(line, language))
    await lucas.say("Κατεβαίνω", reply_to=table.card("Το τελωνείο"))
    await gm.say(roll)
    await table.skip(days=2)
    await play_the_roll(lucas)
    for line in ("/roll 4d6kh3 βουτιά", "/roll 0d0", "/whisper ψιτ", "/find Πλοίο", "/away 3d"):
        await helen.say(line)
    await helen.say("/back")
    await gm.say("/vote Πού? βορράς, νότος")
    for player in (lucas, helen):
        await player.tap("βορράς")
    await gm.say(typed("/fight Φρουρός x2 <hp> 6", language))
    await table.skip(days=4)
    await lucas.say("/x")
    await gm.private.say("/export html")
    if system == "outcomes":
        await look_round(lucas)
        await look_round(gm.private)
    await gm.say("/endgame")


def all_that_was_shown(table):
    for call in table.server.calls:
        if call.method.startswith(("send", "edit", "answer", "setChatMemberTag")):
            yield from (str(call.params.get(key, "")) for key in ("text", "caption", "tag"))
            rows = (call.params.get("reply_markup") or {}).get("inline_keyboard", [])
            yield from (key["text"] for row in rows for key in row)
    yield from (each["description"] for each in table.group.menu(table.lucas.user))
    for message in table.gm.private.messages:
        yield from labels(message)
        if message.file and message.file.name.endswith(".html"):
            yield message.file.data.decode().partition("</style>")[2]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("code", languages.codes()[1:])
async def test_no_english_reaches_any_chat(stage, code, system):
    await stage.stop_bot()
    stage.dice = SeededDice(random.Random(3))
    await stage.start_bot()
    app = code.replace("_", "-").lower()
    table = Table(stage, users=[stage.server.user(name, None, app) for name in NAMES])
    table.group.title = "Ληστεία"
    with using(language := languages.load(code)):
        await campaign(table, system, language)
    assert Game.get().settings.language == code
    english = english_only(code)
    for text in all_that_was_shown(table):
        words = WORD.findall(LINK.sub("", unescape(re.sub("<.*?>", " ", text, flags=re.S))))
        assert not (found := english & {word.lower() for word in words}), (found, text)
