import re
from html import escape
from typing import get_args

import pytest

from core.effects import Luck
from core.features.archive.luck import Fortune
from core.features.archive.markup import html, markdown
from core.media import Media, MediaKind
from core.store.models import Entry, Game
from core.text import bold, mark
from tests.features.archive.campaign import SECRETS, export, restore, styled
from tests.practice.browser import phone
from tests.table import labels

MARKUP = "</p><img src=x onerror=alert(1)> **b** {{7*7}} &amp;"


async def test_it_tells_the_story_and_holds_no_secret(played):
    for form in ("html", "md"):
        for reader in (played.lucas, played.gm, played.gm.private):
            story = (await export(reader, form)).decode()
            assert not [secret for secret in SECRETS if secret in story]
            assert str(played.greg.id) not in story
            told = (
                "The customs house",
                "coal chute",
                "3 1 5",
                "Take the knife",
                "2 of 6",
                "Sneak 2",
            )
            assert not [words for words in told if words not in story]


@pytest.mark.parametrize(
    ("words", "suffix"),
    [("HTML", "html"), ("Markdown", "md"), (".md", "md"), ("as json", "json.gz")],
)
async def test_the_typed_forms(table, words, suffix):
    await table.gm.private.say(f"/export {words}")
    assert table.gm.private.last.file.name == f"the-heist-2027-01-04.{suffix}"


async def test_bare_or_unknown_it_gives_buttons(table):
    await table.lucas.say("/export pdf")
    assert labels(table.last) == ["Web page (HTML)", "Markdown", "Cancel"]
    await table.lucas.tap("Markdown")
    assert table.last.file.data.startswith(b"# The Heist")


async def test_the_game_file_goes_only_to_a_gm_in_private(table):
    for person in (table.lucas, table.lucas.private, table.bystander, table.gm):
        await person.say("/export json")
        assert not person.last.file
    await table.gm.private.say("/start todo")
    assert [m.file.name[-7:] for m in table.gm.private.messages if m.file] == ["json.gz"]


async def test_a_held_game_file_is_not_sent_to_a_former_gm(table):
    await table.gm.say("/export json")
    await table.gm.say("/gm")
    for label in ("Lucas", "Hand the game over", "Hand it over"):
        await table.gm.tap(label)
    await table.gm.private.say("/start")
    assert not [message for message in table.gm.private.messages if message.file]


async def test_where_files_are_refused_it_says_so(table):
    table.server.fail("sendDocument", 400, "not enough rights to send documents to the chat")
    await table.lucas.say("/export html")
    assert "wouldn't let me send the file" in table.last.text
    assert "private chat" in table.last.text


async def test_luck_leaves_out_a_result_that_was_undone(stage, sample):
    table = await restore(stage, sample)
    assert b"| Lucas | 1 |" in await export(table.gm, "md")
    await table.gm.say("/undo 11")
    await table.gm.tap("Undo it")
    story = await export(table.gm, "md")
    assert b"| Lucas |" not in story
    assert b"Taken back" in story


@pytest.mark.parametrize(
    ("won", "verdict"),
    [(39, "cursed"), (43, "unlucky"), (50, "as the odds said"), (57, "lucky"), (61, "blessed")],
)
def test_luck_is_judged_against_the_spread(won, verdict):
    fortune = Fortune()
    for roll in range(100):
        fortune.add(Luck(1, 0.5, roll < won))
    assert (fortune.expected, fortune.verdict) == (50, verdict)


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", " javascript:x", "data:,x", "//a.example", "tg://user?id=7"]
)
def test_an_unsafe_link_is_only_its_words(address):
    assert html(mark("link", "map", address)) == markdown(mark("link", "map", address)) == "map"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("a_b* [x](y) <3 `c` |", r"a\_b\* \[x\](y) &lt;3 \`c\` \|"),
        ("# a\n- b\n1. c\n> d\n===", "\\# a  \n\\- b  \n1\\. c  \n&gt; d  \n\\==="),
        (bold(" two\nlines "), "**two**  \n**lines**"),
        (
            ["a!", mark("link", "b", "https://a.example/(x) y")],
            r"a\![b](https://a.example/%28x%29%20y)",
        ),
        (mark("spoiler", "a\n\nb"), "▒<details><summary>Spoiler</summary>a<br><br>b</details>"),
        (["a", mark("blockquote", "- b"), "c"], "a  \n> \\- b\n\nc"),
    ],
)
def test_markdown_keeps_text_as_text(text, written):
    assert markdown(text) == written


async def test_in_a_browser_markup_is_text_and_a_spoiler_is_covered(table, tmp_path):
    await table.lucas.say("/join </b><script>x</script>")
    await table.gm.say("/clock <i>Alarm 6")
    await table.gm.say(f"/scene {MARKUP}")
    post = f"{MARKUP} the butler {'w' * 200}"
    spoiler = [styled(post, "the butler", "spoiler")]
    await table.lucas.say(post, reply_to=table.last, entities=spoiler)
    await table.lucas.say("", reply_to=table.card("🎬"), photo=b"a picture")
    story = (await export(table.lucas, "html")).decode()
    assert not re.search(r"url\(|@import|<link", story)

    (file := tmp_path / "story.html").write_text(story, "utf-8")
    async with phone(file.as_uri()) as page:
        shown = await page.inner_text("body")
        for words in (MARKUP, "</b><script>x</script>", "<i>Alarm", "🖼 Picture"):
            assert words in shown
        assert await page.locator("img, script").count() == 0
        covered, colour = page.locator(".spoiler"), "each => getComputedStyle(each).color"
        assert await covered.evaluate(colour) == "rgba(0, 0, 0, 0)"
        await covered.click()
        assert await covered.evaluate(colour) != "rgba(0, 0, 0, 0)"


@pytest.mark.parametrize("kind", get_args(MediaKind))
async def test_media_is_named_and_linked_and_a_spoiler_covered(table, kind):
    media = Media(kind, "zzfile", spoiler=True, name="<the butler>")
    link = "-1001234567890/0/77"
    Entry.create(game=Game.get().id, at=0, kind="post", media=media, link=link)
    table.server.fail("getFile", 400, "wrong file_id or the file is temporarily unavailable")
    page = (await export(table.gm, "html")).decode()
    linked = f'<a href="https://t.me/c/1234567890/77" rel="noreferrer">{escape(media.label)}</a>'
    assert f'<span class="spoiler" tabindex="0">{linked}</span>' in page
    assert page.count("the butler") == 1
    assert "zzfile" not in page
    story = (await export(table.gm, "md")).decode()
    assert re.search(r"<details>.*butler.*\(https://t.me/c/1234567890/77\)</details>", story)


def test_a_message_outside_a_supergroup_has_no_link():
    assert html(mark("message", "map", "-4012345/0/77")) == "map"
