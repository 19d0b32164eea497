import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.timing.durations import DAY, HOUR
from core.timing.hours import Quiet, after_weekdays
from core.timing.schedules import Schedule
from core.timing.wall import local
from tests.timing.moments import BERLIN, at

NIGHT = Quiet(BERLIN, 22 * 60, 8 * 60)
# The day before the clocks change: by an hour, by half of one, and across midnight.
EVES = [
    (BERLIN, "2027-03-27"),
    (BERLIN, "2027-10-30"),
    ("Australia/Lord_Howe", "2027-04-03"),
    ("America/Santiago", "2027-09-04"),
    ("America/Nuuk", "2027-03-27"),
]


def test_waking():
    assert NIGHT.wakes(at("2027-01-06 21:59:59.5")) == at("2027-01-06 21:59:59.5")
    assert NIGHT.wakes(at("2027-01-06 22:00")) == at("2027-01-07 08:00")
    assert NIGHT.wakes(at("2027-03-27 23:00")) == at("2027-03-28 08:00")
    assert Quiet("", 60, 60).after(3600.5, 10) == 3610.5


def test_waking_time_skips_the_night():
    assert NIGHT.after(at("2027-01-06 21:00"), 2 * HOUR) == at("2027-01-07 09:00")
    assert NIGHT.after(at("2027-01-06 21:00"), HOUR) == at("2027-01-07 08:00")


@settings(derandomize=True, max_examples=200)
@given(st.sampled_from(EVES), *[st.integers(0, 95)] * 4)
def test_waking_time_agrees_with_watching_the_clock(eve, start, end, begin, length):
    zone, day = eve
    now = at(day, zone) + begin * 900
    quiet = range(start, end) if start <= end else [*range(start, 96), *range(end)]
    moment, left = now - 900, length
    while left >= 0:
        moment += 900
        wall = local(moment, zone)
        left -= wall.hour * 4 + wall.minute // 15 not in quiet
    assert Quiet(zone, start * 15, end * 15).after(now, length * 900) == moment


@pytest.mark.parametrize(
    ("now", "hours", "then"),
    [
        ("01-06 10:00", 24, "01-07 10:00"),
        ("01-08 10:00", 24, "01-11 10:00"),
        ("01-09 10:00", 1, "01-11 01:00"),
        ("03-26 10:00", 24, "03-29 10:00"),
        ("10-29 10:00", 240, "11-12 10:00"),
    ],
)
def test_weekends_do_not_count(now, hours, then):
    assert after_weekdays(at(f"2027-{now}"), hours * HOUR, BERLIN) == at(f"2027-{then}")


def test_the_first_tick():
    now = at("2027-01-06 09:00")
    assert Schedule(HOUR).first(now, BERLIN) == now + HOUR
    assert Schedule(DAY, 540).first(now, BERLIN) == now + DAY
    assert Schedule(2 * DAY, 600).first(now, BERLIN) == now + HOUR


def test_a_late_tick_does_not_delay_the_next():
    assert Schedule(HOUR).catch_up(100, 99, "") == (0, 100)
    assert Schedule(HOUR).catch_up(100, 100, "") == (1, 100 + HOUR)
    assert Schedule(60).catch_up(100, 130 + 6e9, "") == (10**8 + 1, 160 + 6e9)


@pytest.mark.parametrize(("zone", "day"), EVES)
@pytest.mark.parametrize("time", [0, 105, 150, 1410])
def test_a_daily_tick_comes_once_a_day_as_the_clocks_change(zone, day, time):
    schedule, start = Schedule(DAY, time), at(day, zone) - DAY - 1
    due = first = schedule.first(start, zone)
    end, ticks = first + 4.5 * DAY, 0
    for now in range(int(start), int(end), 600):
        owed, due = schedule.catch_up(due, now, zone)
        ticks += owed
    assert (ticks, due) == schedule.catch_up(first, end, zone)
    assert ticks == 5
    assert local(due, zone).hour * 60 + local(due, zone).minute == time


def test_a_long_outage_keeps_the_days_and_the_hour():
    caught = Schedule(2 * DAY, 540).catch_up(at("2027-01-01 09:00"), at("2027-07-02 08:59"), BERLIN)
    assert caught == (91, at("2027-07-02 09:00"))
