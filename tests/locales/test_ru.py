"""What people type at a Russian table."""

import pytest

from core import languages
from core.i18n import using
from core.store.models import Clock
from core.timing.absences import read_absence
from core.timing.durations import DAY, HOUR, MINUTE, WEEK, read_duration
from core.timing.hours import read_quiet_hours
from core.timing.moments import read_moment
from core.timing.schedules import Schedule, read_schedule
from core.timing.wall import local
from tests.table import MONDAY_NOON, Table

RUSSIAN = languages.load("ru")


def in_russian(read, *args):
    with using(RUSSIAN):
        return read(*args)


def shown(at):
    return f"{local(at, 'UTC'):%d.%m %H:%M}" if at else ""


@pytest.fixture
async def table(stage, system):
    names = {"Галя": "galya", "Лука": "lucas", "Маша": "masha", "Рома": None, "Боря": "bo"}
    users = [stage.server.user(name, username, "ru") for name, username in names.items()]
    with using(RUSSIAN):
        return await Table(stage, users=users).start(system)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("90 мин", 90 * MINUTE),
        ("полчаса", 30 * MINUTE),
        ("12ч", 12 * HOUR),
        ("1,5 часа", 90 * MINUTE),
        ("полтора часа", 90 * MINUTE),
        ("два с половиной часа", 150 * MINUTE),
        ("1 день 6 ч", 30 * HOUR),
        ("3 дн.", 3 * DAY),
        ("трое суток", 3 * DAY),
        ("Две недели", 2 * WEEK),
    ],
)
def test_a_length_of_time(words, seconds):
    assert in_russian(read_duration, words) == seconds


@pytest.mark.parametrize(
    ("words", "start", "until", "reason"),
    [
        ("3 дня", "", "07.01 12:00", ""),
        ("на неделю", "", "11.01 12:00", ""),
        ("на пару дней", "", "06.01 12:00", ""),
        ("до пятницы", "", "08.01 09:00", ""),
        ("по пятницу", "", "09.01 09:00", ""),
        ("до конца недели", "", "11.01 09:00", ""),
        ("до 8 марта", "", "08.03 09:00", ""),
        ("до 15-го", "", "15.01 09:00", ""),
        ("до 15 числа", "", "15.01 09:00", ""),
        ("на десять дней", "", "14.01 12:00", ""),
        ("вернусь в пятницу", "", "08.01 09:00", ""),
        ("на выходных", "09.01 00:00", "11.01 09:00", ""),
        ("со вторника до четверга", "05.01 00:00", "07.01 09:00", ""),
        ("с 8 по 15 января", "08.01 00:00", "16.01 09:00", ""),
        ("болею до среды", "", "06.01 09:00", "болею"),
        ("3 дня, еду в отпуск", "", "07.01 12:00", "еду в отпуск"),
    ],
)
def test_an_absence(words, start, until, reason):
    (absence,), given = in_russian(read_absence, words, MONDAY_NOON, "UTC")
    assert (shown(absence.start), shown(absence.until), given) == (start, until, reason)


@pytest.mark.parametrize(
    ("words", "moment"),
    [
        ("завтра в 9:00", "05.01 09:00"),
        ("через 36 ч", "06.01 00:00"),
        ("пт 9:00", "08.01 09:00"),
        ("9 утра", "05.01 09:00"),
        ("завтра в 9 вечера", "05.01 21:00"),
        ("завтра в 3 часа дня", "05.01 15:00"),
        ("в пятницу вечером", "08.01 19:00"),
        ("4 марта 21:00", "04.03 21:00"),
    ],
)
def test_a_moment(words, moment):
    assert [shown(at) for at in in_russian(read_moment, words, MONDAY_NOON, "UTC")] == [moment]


@pytest.mark.parametrize(
    ("words", "schedule"),
    [
        ("раз в неделю", Schedule(WEEK)),
        ("каждый час", Schedule(HOUR)),
        ("ежедневно в 9:00", Schedule(DAY, 9 * 60)),
        ("каждые 2 дня в 21:30", Schedule(2 * DAY, 21 * 60 + 30)),
    ],
)
def test_a_schedule(words, schedule):
    assert in_russian(read_schedule, words) == schedule


@pytest.mark.parametrize("words", ["с 22 до 8", "с 10 вечера до 8 утра"])
def test_quiet_hours(words):
    assert in_russian(read_quiet_hours, words) == (22 * 60, 8 * 60)


async def test_an_absence_and_a_clock_that_ticks_meanwhile(table):
    await table.minerva.say("/away до пятницы")
    assert "Маша в отлучке до пт 8 янв., 09:00" in table.text
    await table.gm.say("/clock Тревога 6 каждые 12 ч")
    await table.skip(hours=25)
    clock = Clock.get()
    assert (clock.name, clock.filled, clock.size) == ("Тревога", 2, 6)


async def test_an_action_with_its_notes(table):
    await table.gm.say("/clock Тревога 6")
    await table.lucas.say("/sheet натиск 1 точка")
    await table.gm.say(
        "/action @lucas Натиск (сильный)\n+ Отнять нож\n- Порезаться (рана 2: порез руки)\n"
        "- Шум (слабый, часы: Тревога)\n+1к внезапность"
    )
    card = table.card("Отнять нож").text
    assert "Эффект: сильный" in card
    assert "Порезаться · рана 2" in card
    assert "Шум · слабый · ⏱ Тревога" in card
    assert "3 исхода + 1 точка + 1d = 5d" in card


@pytest.mark.parametrize("system", ["checks"])
async def test_a_check_with_its_difficulty_in_words(table):
    await table.lucas.say("/sheet Дипломатия к8")
    await table.gm.say("/check @lucas Дипломатия очень трудно с преимуществом Припугнуть")
    table.dice.next(3, 7)
    await table.lucas.tap("Бросить d8")
    assert "Тяжёлый провал, не хватило 11" in table.card("Припугнуть").text


@pytest.mark.parametrize("system", ["checks"])
async def test_foes(table):
    await table.gm.say("/fight Докер х2 хиты 12 d6, Вышибала 20 хп к8 броня 4")
    card = table.card("Вышибала").text
    assert "Докер 2 · 12/12 · d6" in card
    assert "Вышибала · 20/20 · d8 · броня 4" in card


@pytest.mark.parametrize("system", ["glitch"])
async def test_an_encounter_with_its_notes(table):
    await table.lucas.say("/sheet Взлом 2")
    await table.gm.say("/encounter @lucas Взлом Вскрыть (риск высокий, 2 актива, козырь, -1к жара)")
    card = table.card("Вскрыть").text
    assert "Риск: высокий" in card
    assert "Козырь: успех станет критом" in card
    assert "Взлом 2 + 2 актива − 1d = 3d" in card


@pytest.mark.parametrize("system", ["any"])
@pytest.mark.parametrize(
    ("call", "odds"), [("d20+Скрытность против 15", "45%"), ("к100 не выше 30", "30%")]
)
async def test_a_target(table, call, odds):
    await table.lucas.say("/sheet Скрытность +3")
    await table.gm.say(f"/call @lucas {call}")
    assert f"Шанс успеха: {odds}" in table.card("Цель").text


async def test_export_and_help_take_russian_words(table):
    await table.gm.say("/help любая игра")
    assert table.gm.last.text.startswith("Любая игра")
    mark = table.mark()
    await table.gm.private.say("/export как веб страница")
    assert "sendDocument" in [call.method for call in table.server.calls[mark:]]
