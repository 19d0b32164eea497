"""What people type in Brazilian Portuguese. The day is Monday 4 January 2027, at noon."""

from datetime import UTC, datetime

import pytest

from core.i18n import using
from core.languages import load
from core.timing.absences import Absence, read_absence
from core.timing.durations import DAY, HOUR, MINUTE, WEEK, read_duration
from core.timing.hours import read_quiet_hours
from core.timing.moments import read_moment
from core.timing.schedules import Schedule, read_schedule
from tests.table import MONDAY_NOON, Table, labels


@pytest.fixture
def portuguese():
    with using(load("pt_BR")):
        yield


def at(month, day, hour=9, minute=0):
    return datetime(2027, month, day, hour, minute, tzinfo=UTC).timestamp()


async def start(stage, system):
    """The GM's app is in Portuguese, so the game is too."""
    names = ("Greta", "Lucas", "Minerva", "Greg", "Bo")
    table = Table(stage, users=[stage.server.user(name, name.lower(), "pt-br") for name in names])
    await table.add_bot()
    await table.gm.say(f"/newgame {system}")
    for player in (table.lucas, table.minerva):
        await player.tap("Entrar")
    return table


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("3 dias", 3 * DAY),
        ("duas semanas", 2 * WEEK),
        ("um mês", 30 * DAY),
        ("meia hora", 30 * MINUTE),
        ("1 dia e 6 horas", 30 * HOUR),
        ("1,5 hora", 90 * MINUTE),
        ("dez dias", 10 * DAY),
        ("vinte e cinco minutos", 25 * MINUTE),
        ("hora e meia", 90 * MINUTE),
        ("12hs", 12 * HOUR),
    ],
)
def test_durations(portuguese, words, seconds):
    assert read_duration(words) == seconds


@pytest.mark.parametrize(
    ("words", "leaves", "back", "reason"),
    [
        ("3 dias de folga", 0, at(1, 7, 12), "de folga"),
        ("até sexta", 0, at(1, 8), ""),
        ("Ate Sexta-feira, viagem a trabalho", 0, at(1, 8), "viagem a trabalho"),
        ("estou de férias até sábado", 0, at(1, 9), "estou de férias"),
        ("até sexta inclusive", 0, at(1, 9), ""),
        ("até 5 de março", 0, at(3, 5), ""),
        ("até o dia 1º de marco", 0, at(3, 1), ""),
        ("uma semana e meia", 0, at(1, 15, 0), ""),
        ("quinze dias, tenho uma prova", 0, at(1, 19, 12), "tenho uma prova"),
        ("até 5 de dez", 0, at(12, 5), ""),
        ("volto dia 20", 0, at(1, 20), ""),
        ("até o fim de semana", 0, at(1, 9), ""),
        ("no fim de semana", at(1, 9, 0), at(1, 11), ""),
        ("semana que vem", at(1, 11, 0), at(1, 18), ""),
        ("de 8 a 15 de janeiro", at(1, 8, 0), at(1, 15), ""),
        ("do dia 8 ao dia 15", at(1, 8, 0), at(1, 15), ""),
    ],
)
def test_absences(portuguese, words, leaves, back, reason):
    assert read_absence(words, MONDAY_NOON, "UTC") == ([Absence(leaves, back)], reason)


@pytest.mark.parametrize(
    ("words", "moment"),
    [
        ("sexta às 9h", at(1, 8)),
        ("amanhã às 9h da noite", at(1, 5, 21)),
        ("amanhã ao meio-dia", at(1, 5, 12)),
        ("12 da noite", at(1, 5, 0)),
        ("amanhã às dez da noite", at(1, 5, 22)),
        ("sexta às nove e meia da manhã", at(1, 8, 9, 30)),
        ("às 21h30", at(1, 4, 21, 30)),
        ("daqui a 2 horas", at(1, 4, 14)),
        ("4 de março às 21:00", at(3, 4, 21)),
    ],
)
def test_moments(portuguese, words, moment):
    assert read_moment(words, MONDAY_NOON, "UTC") == [moment]


@pytest.mark.parametrize(
    ("words", "schedule"),
    [
        ("de 12 em 12 horas", Schedule(12 * HOUR)),
        ("toda semana", Schedule(WEEK)),
        ("todo dia às 9h", Schedule(DAY, 9 * 60)),
        ("a cada 2 dias às 21:30", Schedule(2 * DAY, 21 * 60 + 30)),
    ],
)
def test_schedules_are_read_as_typed_and_as_shown(portuguese, words, schedule):
    assert read_schedule(words) == read_schedule(schedule.say()) == schedule


def test_quiet_hours(portuguese):
    assert read_quiet_hours("das 22h às 8h") == (22 * 60, 8 * 60)
    assert read_quiet_hours("desligar") == (0, 0)


async def test_an_action_with_a_clock_and_an_absence(stage):
    table = await start(stage, "desfechos")
    await table.gm.say("/clock Alarme 6 a cada 12h")
    assert "Alarme 0/6 ○○○○○○ · a cada 12 horas" in table.last.text
    await table.lucas.say("/sheet Lutar 2 pontos")
    await table.gm.say(
        "/action @lucas lutar\n+ Tomar a faca (efeito grande)\n"
        "- Corte (ferimento 2: mão cortada)\n- Gritos (relogio: Alarme, opcional)"
    )
    assert table.card("Tomar a faca").text.splitlines()[:5] == [
        "Lucas · Lutar",
        "+ Tomar a faca · grande",
        "− Corte · ferimento 2",
        "− Gritos · ⏱ Alarme · opcional",
        "3 desfechos + 2 pontos = 5d",
    ]
    await table.minerva.say("/away até 5 de março")
    assert "Minerva está ausente até sex. 5 de mar., 09:00" in table.minerva.last.text


async def test_a_check_and_a_fight(stage):
    table = await start(stage, "testes")
    await table.lucas.say("/sheet Contencao d10, arma: d8 Faca")
    assert "arma d8: Faca" in table.lucas.last.text
    await table.gm.say("/check @lucas Contenção CD 12 com vantagem Segurar a porta")
    assert table.card("Segurar a porta").text.splitlines()[1:5] == [
        "Segurar a porta",
        "Dificuldade 12 · acima da média",
        "Contenção d10",
        "Vantagem",
    ]
    await table.gm.say("/fight Capanga 20 de vida d8 armadura 4")
    assert "Capanga · 20/20 · d8 · armadura 4" in table.card("⚔").text


async def test_an_encounter(stage):
    table = await start(stage, "glitch")
    await table.lucas.say("/sheet Invadir 2")
    await table.gm.say("/encounter @lucas Invadir A antena (risco alto, 1 recurso, com trunfo)")
    card = table.card("A antena")
    assert "Risco: alto" in card.text
    assert "Invadir 2 + 1 recurso = 3d" in card.text
    assert "✓ Trunfo" in labels(card)


async def test_a_target_a_gift_and_a_vote(stage):
    table = await start(stage, "qualquer jogo")
    await table.gm.say("/call @lucas d100 até 45")
    assert "Alvo: 45 ou menos" in table.last.text
    await table.lucas.say("/sheet moedas 20")
    await table.lucas.say("/give 5 moedas pro grupo")
    assert "Lucas → O grupo: moedas ×5" in table.text
    await table.gm.say("/vote Por onde? telhado ou rio")
    assert labels(table.card("Por onde?"))[:2] == ["telhado", "rio"]
