"""A roll reads the same in the table's language as in English."""

import re
from pathlib import Path

import pytest

from core import systems
from core.engine.traits import Traits
from core.i18n import using
from core.keywords import subjects
from core.store.values import GameSettings
from core.systems.words import forms
from tests.locales.pseudo import disguised, pseudo
from tests.systems.test_whole_input import read

# The words in braces are translated.
ROLLS = [
    ("action", "{Assault} ({forced}, {great} {effect})\n+ Door ({auto})\n+ Run\n-1{d} fog"),
    ("action", "{Assault}\n- Cut ({harm} 2: cut hand, {optional})\n+2 {dice} tools"),
    ("action", "{Assault}\n- Seen ({limited}, {clock}: Alarm)\n- Cut, {level} 3 {harm}"),
    ("action", "{Assault}\n= Story\n{Success}: good\n{Partial}: fair\n{Failure}: bad"),
    ("encounter", "{Exploit} Crack it ({risk} {high}, -1{d} rain, {consequence}: burnt, bent)"),
    ("encounter", "{Exploit} Crack it ({low} {risk}, {two} {assets}, {with} {edge})"),
    ("encounter", "{Exploit} Crack it ({consequence}: {none}, {variables} +1)"),
    ("organize", "{Culture} Sing ({no} {trouble}, {assets}: Deck)"),
    ("downtime", "{Exploit} Build ({project}: Alarm)"),
    ("check", "{Diplomacy} {very difficult} {with} {advantage} +{d}4 {proficiency} Talk"),
    ("check", "{Diplomacy} Talk {dc} 12 {with} {disadvantage}"),
    ("check", "{Diplomacy} {vs} Bouncer {d}8+2 Talk"),
    ("call", "d20 {vs} 15 Slip by ({advantage})"),
    ("call", "d100 {under} 45 Slip by"),
]


def translated(words):
    return re.sub(r"\{(.*?)\}", lambda word: disguised(word[1]), words)


@pytest.mark.parametrize(("command", "words"), ROLLS)
def test_keywords_and_traits_work_translated_and_in_english(command, words):
    english = re.sub("[{}]", "", words)
    expected = read(command, english)
    assert not expected.unclear() and not expected.drafting()
    with using(pseudo()):
        assert read(command, translated(words)).state == expected.state
        assert read(command, english).state == expected.state


def test_a_near_miss_is_asked_about_in_the_tables_words():
    with using(pseudo()):
        roll = read("action", translated("Assault\n- Cut ({harn} 2)\n- Seen (Alarm)"))
    meant = [asked.readings[0].words for asked in roll.unclear()]
    assert meant == [translated("{harm} 2"), translated("{clock}: Alarm")]


def test_a_renamed_or_dropped_trait_loses_its_english_name():
    settings = GameSettings(traits={"stats.research": "Lore"}, dropped=["stats.anomaly"])
    with using(pseudo()):
        typed = Traits(settings).typed("stats")
    assert typed["Lore"] == "stats.research" and not {"Research", "Anomaly"} & typed.keys()
    assert typed["Diplomacy"] == typed[disguised("Diplomacy")] == "stats.diplomacy"
    assert forms("Daño") == ["daño", "dano"]


def test_every_keyword_in_a_pattern_is_listed_for_translators():
    source = "".join(each.read_text("utf-8") for each in Path(*systems.__path__).rglob("*.py"))
    assert set(re.findall(r"(?<!\?P)<([a-z ]+)>", source)) <= subjects()["rolls"].keys()
