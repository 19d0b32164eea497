"""Whatever is drawn fits Telegram's rules, and people's own formatting survives."""

from hypothesis import given
from hypothesis import strategies as st

from core.app.delivery import RenderedButton
from core.text import Mark, bold, mark, plain
from tgbot import render
from tgbot.practice.server.entities import covered, units
from tgbot.practice.server.keyboards import checked_markup
from tgbot.practice.server.markup import parse_html

VALUES = {"link": 'https://example.org/?a=1&b="', "mention": "5", "time": "1800000000"}
STYLES = ["", "bold", "spoiler", "code", "pre", "blockquote", "expandable_blockquote", *VALUES]
TEXTS = st.recursive(
    st.text("a<&🎲", min_size=1, max_size=4),
    lambda inner: st.builds(
        lambda style, parts: Mark(style, parts, VALUES.get(style, "")),
        st.sampled_from(STYLES),
        st.lists(inner, min_size=1, max_size=3),
    ),
)


@given(TEXTS)
def test_only_what_may_nest_is_nested(text):
    words, entities = parse_html(render.html(text))
    assert words == plain(text)
    for place, outer in enumerate(entities):
        end = outer["offset"] + outer["length"]
        inner = {each["type"] for each in entities[place + 1 :] if each["offset"] < end}
        if outer["type"] in ("code", "pre"):
            assert not inner
        elif outer["type"] in ("text_link", "date_time"):
            assert inner <= {"bold", "spoiler"}
        elif "quote" in outer["type"]:
            assert not any("quote" in kind for kind in inner)


def test_a_long_text_keeps_its_ends_and_its_mentions():
    text = [*[[bold("🎲" * 9), " "]] * 300, "\nWaiting on ", mark("mention", "Greg", "5")]
    for limit in (render.TEXT_LIMIT, render.CAPTION_LIMIT):
        words, entities = parse_html(render.html(text, limit))
        assert units(words) <= limit
        assert len(entities) <= 100
        assert covered(words, entities[-1]) == "Greg"
    assert units(render.pop_up("🎲" * 300)) <= 200


def test_a_time_that_telegram_cannot_hold_is_plain_text():
    assert render.html(mark("time", "in 2090", "3800000000")) == "in 2090"


def test_any_keyboard_is_one_that_telegram_takes():
    rows = [[RenderedButton(" \n", "data", "", "")] * 11] * 12 + [
        [RenderedButton("Close", "close", "", "")]
    ]
    assert checked_markup(render.keyboard(rows, "bot"))["inline_keyboard"][-1][0]["text"] == "Close"


async def test_a_prepared_scene_keeps_its_formatting_and_picture(table):
    def on(kind, offset, length, **more):
        return {"type": kind, "offset": offset, "length": length, **more}

    entities = [on("bold", 10, 4), on("text_link", 10, 4, url="https://example.org/")]
    entities += [on("code", 15, 3), on("blockquote", 15, 3), on("spoiler", 19, 6)]
    await table.gm.private.say("/scene 🎲 rain <b> hidden", entities=entities, photo=b"a map")
    await table.gm.private.tap("Post now")
    prose = table.messages[-2]
    assert prose.photo == b"a map"
    assert {each["type"]: covered(prose.text, each) for each in prose.entities} == {
        "bold": "rain",
        "text_link": "rain",
        "code": "<b>",
        "blockquote": "<b>",
        "spoiler": "hidden",
    }
