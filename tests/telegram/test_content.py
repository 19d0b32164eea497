"""Media of every kind, rich messages, and content that can't be passed on."""

import pytest
from aiogram.types import RichMessage

from core.cards import Card
from core.engine.prompts import Blank, Menu
from core.media import Media
from core.text import Mark, plain
from tests.table import labels
from tgbot import render, updates
from tgbot.practice.server.files import CAPTIONLESS, COVERABLE, MEDIA

PHOTO = [{"file_id": "map", "file_unique_id": "u", "width": 1, "height": 1}]


def paragraph(*text):
    return {"type": "paragraph", "text": list(text)}


def bullets(*items):
    return {"type": "list", "items": [{"label": "•", "blocks": [paragraph(i)]} for i in items]}


def command(name, rest=""):
    return paragraph({"type": "bot_command", "text": f"/{name}", "bot_command": name}, rest)


def attached(kind):
    return {kind: ("map.pdf", b"content") if kind == "document" else b"content"}


def read(message):
    return updates.read({"update_id": 1, "message": message.json()}, "slowdice_bot").event


async def show(table, monkeypatch, card):
    class Fixed(Menu):
        kind, State = "fixed", Blank

        def card(self, page):
            return card

    commits = table.stage.service.commits
    monkeypatch.setitem(commits.host.registry.prompts, "fixed", Fixed)
    with commits.batch() as batch, batch.uow() as uow:
        uow.chat = table.group.id
        Fixed.offer(uow, Blank())
    await table.settle()


async def test_media_of_every_kind_is_read_and_sent_whole_with_its_words(table, monkeypatch):
    for kind in MEDIA:
        covered = kind in COVERABLE
        media = read(await table.bystander.say("", spoiler=covered, **attached(kind))).media
        assert (media.kind, media.spoiler) == (kind, covered)
        for words in ("", "Listen"):
            before = len(table.messages)
            await show(table, monkeypatch, Card([words], media=media))
            sent = table.messages[before:]
            assert (sent[0].file.kind, sent[0].file.data) == (kind, b"content")
            assert (sent[0].spoiler, sent[-1].text) == (covered, words)
            assert len(sent) == 1 + bool(words and kind in CAPTIONLESS)


async def test_a_sticker_is_not_sent_again_when_its_words_have_to_be(table, monkeypatch):
    media = read(await table.bystander.say("", sticker=b"a wink")).media
    table.server.fail("sendMessage", 502, times=2)
    await show(table, monkeypatch, Card(["Listen"], media=media))
    await table.stage.skip(2)
    assert [bool(message.file) for message in table.messages[-3:]] == [False, True, False]


async def test_media_that_a_chat_refuses_is_named(table, monkeypatch):
    table.server.fail("sendVoice", 400, "VOICE_MESSAGES_FORBIDDEN")
    await show(table, monkeypatch, Card(["Listen"], media=Media("voice", "id")))
    assert table.last.text == "Listen\n🎤 Voice message\nTelegram wouldn't let me send that here."


async def test_a_rich_message_keeps_every_word_and_its_spoilers_covered(table):
    cell = {"align": "left", "valign": "top"}
    blocks = [
        {"type": "heading", "text": "The docks", "size": 1},
        paragraph(
            ["It is ", {"type": "spoiler", "text": [{"type": "italic", "text": "a trap"}]}],
            {"type": "custom_emoji", "custom_emoji_id": "1", "alternative_text": "🌧"},
            {"type": "url", "text": " map", "url": "https://example.org"},
        ),
        bullets("Rope", "Lamp"),
        {"type": "divider"},
        {
            "type": "table",
            "cells": [[cell | {"text": "Ale"}, cell | {"text": "2"}]],
            "caption": "Bill",
        },
        {"type": "blockquote", "blocks": [paragraph("Run")], "credit": "Sable"},
        {"type": "details", "summary": "More", "blocks": [paragraph("Fog")]},
        {"type": "mathematical_expression", "expression": "x^2"},
        {"type": "photo", "photo": PHOTO, "has_spoiler": True, "caption": {"text": "Pier"}},
    ]
    RichMessage.model_validate({"blocks": blocks})
    said = read(await table.bystander.say("", rich=[*blocks, {"type": "new", "text": "End"}]))
    assert render.html(said.text).split("\n") == [
        "<b>The docks</b>",
        'It is <tg-spoiler><i>a trap</i></tg-spoiler>🌧<a href="https://example.org"> map</a>',
        *("• Rope", "• Lamp", "———", "Ale | 2", "Bill"),
        *("<blockquote>Run", "Sable</blockquote>"),
        *("<blockquote expandable>More", "Fog</blockquote>"),
        *("x^2", "Pier", "End"),
    ]
    assert (said.media, said.unsupported) == (Media("photo", "map", spoiler=True), False)
    assert read(await table.bystander.say("", rich=blocks[-1:] * 2)).unsupported


async def test_a_rich_message_is_a_command_an_edit_an_answer_or_a_post(table):
    call = [
        command("action", " @lucas Assault"),
        paragraph("+ Take the knife"),
        paragraph("- Get cut"),
    ]
    message = await table.gm.say("", rich=call)
    card = table.with_button("Roll 3d")
    table.group.edit(message, rich=[*call, paragraph("-1d darkness")])
    await table.settle()
    assert any("Roll 2d" in label for label in labels(card))

    await table.lucas.say("/roll")
    await table.lucas.tap("Other…")
    table.dice.next(4)
    await table.lucas.answer("", rich=[{"type": "heading", "text": "d6", "size": 1}])
    assert "[4] = 4" in table.last.text

    await table.gm.say("/scene The docks")
    await table.lucas.say("", rich=[bullets("I hide", "I listen")], reply_to=table.last)
    assert "Posted: Lucas" in table.last.text
    await table.minerva.say("/recap")
    assert "• I listen" in table.last.text


@pytest.mark.parametrize("other", ["poll", "location", "contact", "dice"])
async def test_an_answer_that_cannot_be_carried_is_refused(table, other):
    await table.lucas.private.say("/start")
    await table.gm.private.say("/whisper @lucas")
    before = len(table.lucas.private.messages)
    await table.gm.private.answer("", other=other)
    assert "can't pass on" in table.gm.private.last.text
    assert len(table.lucas.private.messages) == before


async def test_the_parts_of_a_long_text_are_known_to_belong_together(table):
    first, second = map(read, table.group.say_long(table.bystander.user, "Rain falls. " * 400))
    assert second.continues(first)
    assert plain(first.text).split() + plain(second.text).split() == ["Rain", "falls."] * 400
    assert not read(await table.bystander.say("Hello")).continues(second)
    assert not read(await table.lucas.say("Hello")).continues(first)


async def test_a_time_too_long_to_format_is_sent_as_written(table, monkeypatch):
    for words, kinds in (("x" * 31, ["date_time"]), ("x" * 30 + "🌧", [])):
        await show(table, monkeypatch, Card([Mark("time", [words], "1800000000")]))
        assert (table.last.text, [each["type"] for each in table.last.entities]) == (words, kinds)
