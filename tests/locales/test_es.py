"""What people type in Spanish."""

from datetime import UTC, datetime

import pytest

from core import languages
from core.i18n import using
from core.refusal import Refusal
from core.timing.absences import Absence, read_absence
from core.timing.durations import DAY, HOUR, MINUTE, WEEK, read_duration
from core.timing.hours import read_quiet_hours
from core.timing.moments import read_moment
from core.timing.schedules import Schedule, read_schedule
from tests.table import MONDAY_NOON, Table, labels


def at(month, day, hour=9):
    return datetime(2027, month, day, hour, tzinfo=UTC).timestamp()


@pytest.fixture
def spanish():
    with using(languages.load("es")):
        yield


async def seated(stage, system):
    """A game whose language comes only from its people's apps."""
    names = ("Greta", "Lucas", "Minerva", "Goyo", "Bo")
    table = Table(stage, users=[stage.server.user(name, name.lower(), "es") for name in names])
    await table.add_bot()
    await table.gm.say(f"/newgame {system}")
    for player in table.players:
        await player.tap("Unirme")
    return table


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("90 min", 90 * MINUTE),
        ("media hora", 30 * MINUTE),
        ("1 día y 6 h", 30 * HOUR),
        ("1,5 días", 36 * HOUR),
        ("TRES DIAS", 3 * DAY),
        ("un par de días", 2 * DAY),
        ("una semana", WEEK),
        ("hora y media", 90 * MINUTE),
        ("once días", 11 * DAY),
        ("quince días", 15 * DAY),
        ("2 meses", 60 * DAY),
    ],
)
def test_durations(spanish, words, seconds):
    assert read_duration(words) == seconds


@pytest.mark.parametrize(
    ("words", "start", "until", "reason"),
    [
        ("3 días", 0, at(1, 7, 12), ""),
        ("3 días por trabajo", 0, at(1, 7, 12), "por trabajo"),
        ("3 días, tengo un examen", 0, at(1, 7, 12), "tengo un examen"),
        ("hasta el 15", 0, at(1, 15), ""),
        ("hasta el día 15", 0, at(1, 15), ""),
        ("hasta el viernes 15", 0, at(1, 15), ""),
        ("hasta el viernes", 0, at(1, 8), ""),
        ("hasta el miercoles", 0, at(1, 6), ""),
        ("hasta el martes", 0, at(1, 5), ""),
        ("hasta el viernes inclusive", 0, at(1, 9), ""),
        ("de viaje hasta el viernes", 0, at(1, 8), "de viaje"),
        ("vuelvo el lunes que viene", 0, at(1, 11), ""),
        ("hasta pasado mañana", 0, at(1, 6), ""),
        ("hasta el 5 de marzo", 0, at(3, 5), ""),
        ("hasta el primero de agosto", 0, at(8, 1), ""),
        ("hasta las 17:00", 0, at(1, 4, 17), ""),
        ("del 8 al 15 de enero", at(1, 8, 0), at(1, 15), ""),
        ("de martes a viernes", at(1, 5, 0), at(1, 8), ""),
        ("este finde", at(1, 9, 0), at(1, 11), ""),
        ("la semana que viene", at(1, 11, 0), at(1, 18), ""),
        ("hasta nuevo aviso", 0, float("inf"), ""),
        ("until friday", 0, at(1, 8), ""),
    ],
)
def test_absences(spanish, words, start, until, reason):
    assert read_absence(words, MONDAY_NOON, "UTC") == ([Absence(start, until)], reason)


def test_a_misspelt_month_is_not_taken_for_a_reason(spanish):
    with pytest.raises(Refusal, match="No entiendo"):
        read_absence("hasta el 5 de marso", MONDAY_NOON, "UTC")


@pytest.mark.parametrize(
    ("words", "moment"),
    [
        ("mañana por la mañana", at(1, 5)),
        ("mañana a las 8 de la mañana", at(1, 5, 8)),
        ("el sábado a las 9 de la noche", at(1, 9, 21)),
        ("el viernes a las 12 de la noche", at(1, 9, 0)),
        ("el viernes a mediodía", at(1, 8, 12)),
        ("4 de marzo 21:00", at(3, 4, 21)),
        ("dentro de 2 horas", at(1, 4, 14)),
        ("esta noche a las diez", at(1, 4, 22)),
        ("a las 21 horas", at(1, 4, 21)),
    ],
)
def test_moments(spanish, words, moment):
    assert read_moment(words, MONDAY_NOON, "UTC") == [moment]


@pytest.mark.parametrize(
    ("words", "schedule"),
    [
        ("cada 12 h", Schedule(12 * HOUR)),
        ("cada semana", Schedule(WEEK)),
        ("todos los días a las 9", Schedule(DAY, 9 * 60)),
        ("cada 2 días a las 21:30", Schedule(2 * DAY, 21 * 60 + 30)),
        ("cada 6 h desde las 9:00", Schedule(6 * HOUR, 9 * 60)),
    ],
)
def test_a_schedule_is_read_as_typed_and_as_its_card_says_it(spanish, words, schedule):
    assert read_schedule(words) == schedule
    assert read_schedule(schedule.say()) == schedule


@pytest.mark.parametrize("words", ["de 23 a 7", "de 23:00 a 07:00", "entre las 23 y las 7"])
def test_quiet_hours(spanish, words):
    assert read_quiet_hours(words) == (23 * 60, 7 * 60)


async def test_absences_clocks_and_votes_at_the_table(stage):
    table = await seated(stage, "outcomes")
    await table.lucas.say("/away hasta el 5 de marzo")
    assert "Lucas está ausente hasta el vie 5 mar, 09:00 UTC" in table.text
    await table.gm.say("/clock Alarma 6 cada 12 h")
    assert "Alarma 0/6 ○○○○○○ · cada 12 horas" in table.text
    await table.gm.say("/clock Guardia de la noche 4 regresivo")
    assert "Guardia de la noche 4/4" in table.text
    await table.gm.say("/vote ¿Por dónde? tejado o río (plazo 12 h)")
    assert labels(table.last)[:2] == ["tejado", "río"]
    assert "Plazo: mar 5 ene, 00:00 UTC" in table.last.text


async def test_outcomes_and_sheets(stage):
    table = await seated(stage, "desenlaces")
    await table.lucas.say("/sheet engano 2 puntos, objeto: Cuerda, monedas 20")
    await table.lucas.say("/give 5 monedas al grupo")
    assert "Lucas → El grupo: monedas ×5" in table.text
    await table.gm.say(
        "/action @lucas Engaño (obligada, efecto grande)\n+ Entrar (automático)\n"
        "- Ruido (limitada)\n- Cortarse (opcional, daño de nivel 2)"
    )
    for line in (
        "Efecto: grande",
        "Obligada",
        "+ Entrar · automático",
        "− Ruido · limitado",
        "− Cortarse · daño 2 · opcional",
        "2 desenlaces + 2 puntos = 4d",
    ):
        assert line in table.last.text


async def test_checks_and_a_fight(stage):
    table = await seated(stage, "pruebas")
    await table.lucas.say("/sheet investigacion d8, arma: Sable d12")
    await table.lucas.say("/sheet")
    assert "Armas: Sable (d12)" in table.lucas.last.text
    await table.gm.say("/check @lucas Investigación muy difícil con ventaja")
    for line in ("Dificultad 18 · muy difícil", "Investigación d8", "Ventaja"):
        assert line in table.last.text
    await table.gm.say("/fight Portero 20 de vida d8 armadura 4")
    assert "Portero · 20/20 · d8 · armadura 4" in table.last.text


async def test_glitch(stage):
    table = await seated(stage, "glitch")
    await table.lucas.say("/sheet Vulnerar 2")
    await table.gm.say("/encounter @lucas Vulnerar (riesgo alto, dos activos, con pericia)")
    for line in ("Riesgo: alto", "Vulnerar 2 + 2 activos = 4d", "Pericia"):
        assert line in table.last.text


async def test_any_game(stage):
    table = await seated(stage, "cualquier juego")
    await table.gm.say("/call @lucas d100 bajo 45")
    assert "Objetivo: 45 o menos" in table.last.text
    table.dice.next(3, 17)
    await table.minerva.say("/roll d20+4 con desventaja")
    assert "[3] (descarte: 17) + 4 = 7" in table.last.text


async def test_a_slip_in_english_is_asked_about_in_spanish(stage):
    table = await seated(stage, "pruebas")
    await table.lucas.say("/sheet Diplomaccy d8")
    await table.lucas.tap("Diplomacia")
    await table.lucas.say("/sheet")
    assert "Diplomacia d8" in table.lucas.last.text
    await table.lucas.say("/sheet hellp dice 2")
    assert "dados de ayuda" in labels(table.lucas.last)
