"""Every command has help, within reach by buttons, with an example that works."""

import re

import pytest

from core import languages
from core.app.features import REGISTRY
from core.features.talk.help import EXPLAINED
from core.systems import CONTENT
from tests.table import labels
from tests.test_manual import seated, understood


@pytest.fixture
def ephemeral():
    return "ignores"


async def test_buttons_lead_to_the_same_help_as_each_commands_name(table):
    lucas, pages = table.lucas, {}
    await lucas.say("/help")
    await lucas.tap("All commands")
    for subject in labels(lucas.last)[:-2]:
        await lucas.tap(subject)
        menu, listed = lucas.last, lucas.last.buttons[:-2]
        assert len(menu.text.splitlines()) <= 8
        for button in listed:
            await lucas.press(menu, button["callback_data"])
            pages[button["text"]] = menu.text
        await lucas.say("/help")
        await lucas.tap("All commands")
        await table.stage.skip(60)
    assert set(pages) == {f"/{name}" for name in REGISTRY.commands}

    for command, page in pages.items():
        await table.stage.skip(3)
        await lucas.say(f"/help {command}")
        assert lucas.last.text == page
        assert page.splitlines()[0].startswith(f"{command} ") or f"\n{command} @name" in page


@pytest.mark.parametrize("code", languages.codes())
async def test_every_example_is_understood(stage, code):
    table = await seated(stage)
    await table.gm.say(f"/language {code}")
    translated = languages.load(code).catalog.gettext
    await table.lucas.say(translated(EXPLAINED["sheet"][1]))  # something to give
    # These stop or end the play that the others need.
    last = ("/x", "/pause", "/resume", "/leave", "/endgame")
    examples = dict.fromkeys(example for explanation, example in EXPLAINED.values())
    for example in sorted(examples, key=lambda words: words.startswith(last)):
        await stage.skip(3)
        await understood(table, re.sub(r"@\w+", "@minerva", translated(example)))


@pytest.mark.parametrize("code", languages.codes())
async def test_a_dice_system_is_found_by_the_title_on_its_button(table, code):
    await table.gm.say(f"/language {code}")
    for system in CONTENT.values():
        title = languages.load(code).catalog.gettext(system.title)
        await table.lucas.say(f"/help {title}")
        assert table.lucas.last.text.startswith(f"{title}\n")
