from contextlib import suppress
from gettext import NullTranslations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.i18n import Language, using
from core.refusal import Refusal
from core.timing.durations import (
    DAY,
    HOUR,
    MINUTE,
    WEEK,
    YEAR,
    read_duration,
    say_age,
    say_duration,
)
from core.timing.hours import read_quiet_hours
from core.timing.moments import read_moment, read_time_of_day, say_moment, say_time_of_day
from core.timing.schedules import Schedule, read_schedule
from tests.timing.moments import BERLIN, at, spellings

NOW = at("2027-01-06 14:00")  # A Wednesday.


@pytest.mark.parametrize(
    ("words", "seconds"),
    spellings(
        {
            "12h|12 Hours|12 hrs.|twice a day|half a day|twelve hours|12-hour": 12 * HOUR,
            "1d 6h|1d6h|1 day and 6 hours|1 day, 6 hours|1.25d": 30 * HOUR,
            "1.5 days|1,5 days|a day and a half|one and a half days": 36 * HOUR,
            "90 min|1h30|1h 30m|an hour and a half": 90 * MINUTE,
            "daily|day|once a day|twenty-four hours|1,440 minutes": DAY,
            "hourly|an hour": HOUR,
            "weekly|for a week": WEEK,
            "two days|every other day|a couple of days": 2 * DAY,
            "1m|60s": MINUTE,
            "1 year": YEAR,
        }
    ),
)
def test_durations(words, seconds):
    assert read_duration(words) == seconds


@pytest.mark.parametrize(
    ("words", "reason"),
    spellings(
        {
            "12|1.5|every 3": "Add a unit",
            "0h|30s|366 days|99999999999999999999 weeks": "1 minute to 1 year",
            "|soon|-3h|2 dogs|3 days maybe|1-2 days|1d 6|1e9h|1d6 hours": "12h",
        }
    ),
)
def test_refused_durations(words, reason):
    with pytest.raises(Refusal, match=reason):
        read_duration(words)


def test_saying_lengths_of_time():
    said = [say_duration(s) for s in (30 * HOUR, 2 * WEEK, HOUR - 1, 5)]
    assert said == ["1 day 6 hours", "2 weeks", "1 hour", "less than a minute"]
    assert [say_age(s) for s in (-1, 359, 3.9 * HOUR, 2 * DAY)] == ["<1m", "5m", "3h", "2d"]


@pytest.mark.parametrize(
    ("words", "meant"),
    spellings(
        {
            "9am|9 A.M.|0900|900|9|9h|at 9 o'clock|09:00:00": "09:00",
            "9 PM|21|9 in the evening": "21:00",
            "21.30|21:30|21h30|2130|9.30pm|21:30 pm": "21:30",
            "noon|12pm|12 noon": "12:00",
            "midnight|12am|24:00|0": "00:00",
        }
    ),
)
def test_times_of_day(words, meant):
    assert say_time_of_day(read_time_of_day(words)) == meant


@pytest.mark.parametrize("words", ["", "25", "9:60", "24:30", "13am", "9.5", "teatime"])
def test_refused_times_of_day(words):
    with pytest.raises(Refusal, match="9am"):
        read_time_of_day(words)


@pytest.mark.parametrize(
    ("words", "meant"),
    spellings(
        {
            "3d|in 3 days|for three days|3 days from now": ["01-09 14:00"],
            "12h": ["01-07 02:00"],
            "until friday|Fri 9am|9am on Friday|friday morning|the 8th": ["01-08 09:00"],
            "Fri 8 Jan, 09:00 CET|friday 8am UTC|friday 3am EST": ["01-08 09:00"],
            "tomorrow|9am|till tmrw": ["01-07 09:00"],
            "at 21.30|21.30|until 21h30|today 9:30pm|tonight at 9:30": ["01-06 21:30"],
            "2027-03-04|4 March|March 4th|4.3.2027|4th of March, 2027|4.3.|4.3.27": ["03-04 09:00"],
            "2027-03-04T18:00|4 mar 18:00|March 4 at 6pm|6pm 4 March": ["03-04 18:00"],
            "13/04|04/13|4.13.2027": ["04-13 09:00"],
            "wednesday|next wednesday|wed next week": ["01-13 09:00"],
            "next week|next monday": ["01-11 09:00"],
            "friday midnight": ["01-09 00:00"],
            "tonight at 1": ["01-07 01:00"],
            "today at 8:15": ["01-06 20:15"],
            "Monday 8 Jan": ["01-08 09:00", "01-11 09:00"],
            "03/04|3/4/27": ["03-04 09:00", "04-03 09:00"],
            "next friday": ["01-08 09:00", "01-15 09:00"],
            "wed 6pm": ["01-06 18:00", "01-13 18:00"],
            "friday at 7": ["01-08 07:00", "01-08 19:00"],
            "21h30": ["01-06 21:30", "01-07 11:30"],
            "10.03": ["01-07 10:03", "03-10 09:00"],
        }
    ),
)
def test_moments(words, meant):
    assert read_moment(words, NOW, BERLIN) == [at(f"2027-{wall}") for wall in meant]


def test_a_date_with_no_year_is_the_next_one():
    assert read_moment("2 Jan", NOW, BERLIN) == [at("2028-01-02 09:00")]


@pytest.mark.parametrize(
    ("words", "reason"),
    spellings(
        {
            "yesterday|today 9am|6 Jan|2026-12-01|0001-01-01": "has passed",
            "2029-01-01|29 Feb|9999-12-31 midnight|2 years": "year",
            "3|in 3": "Add a unit",
            "|whenever|31 Feb|13/13|Monday 6 Jan|friday 25:00"
            "|friday morning 9pm|every 3 days|daily": "Try",
        }
    ),
)
def test_refused_moments(words, reason):
    with pytest.raises(Refusal, match=reason):
        read_moment(words, NOW, BERLIN)


@pytest.mark.parametrize("words", ["23:00-07:30", "11pm TO 7:30am", "from 23 until 0730"])
def test_quiet_hours(words):
    assert read_quiet_hours(words) == (23 * 60, 7 * 60 + 30)


@pytest.mark.parametrize("words", ["", "23:00", "11-7", "11:00-7:00", "23-23", "9-8", "22-7-9"])
def test_refused_quiet_hours(words):
    with pytest.raises(Refusal, match=r"2[23]:00-0"):
        read_quiet_hours(words)


def test_dates_and_lengths_follow_the_language():
    september = at("2027-09-08 09:00")
    assert say_moment(september, BERLIN) == "Wed 8 Sep, 09:00 CEST"
    with using(Language("de", NullTranslations())):
        assert say_moment(september, BERLIN) == "Mi. 8 Sept., 09:00 CEST"
        assert say_duration(2 * WEEK) == "2 Wochen"


def test_saying_a_moment():
    moment = at("2027-01-08 09:00")
    assert [say_moment(moment, z) for z in (BERLIN, "", "Asia/Kathmandu", "Etc/GMT+10")] == [
        "Fri 8 Jan, 09:00 CET",
        "Fri 8 Jan, 08:00 UTC",
        "Fri 8 Jan, 13:45 UTC+5:45",
        "Thu 7 Jan, 22:00 UTC-10",
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    spellings(
        {
            "every 12h|12h": "every 12 hours",
            "daily|every day": "daily",
            "daily at 9am|daily 9am|9am every day|daily, at 0900": "daily at 09:00",
            "at 9|every morning": "daily at 09:00",
            "at 21.30|21:30": "daily at 21:30",
            "every 2 days at 09:00": "every 2 days at 09:00",
            "each week": "weekly",
            "every 6h at noon|every 6h starting at 12": "every 6 hours from 12:00",
        }
    ),
)
def test_schedules(words, said):
    assert read_schedule(words).say() == said


@pytest.mark.parametrize(
    "words", ["", "12", "every 5", "every 10s", "daily at 25", "2 days 6", "for 3 days"]
)
def test_refused_schedules(words):
    with pytest.raises(Refusal):
        read_schedule(words)


@settings(derandomize=True)
@given(st.integers(1, 365 * 1440), st.none() | st.integers(0, 1439))
def test_a_schedule_reads_back_as_it_is_said(minutes, time):
    schedule = Schedule(minutes * MINUTE, time)
    assert read_schedule(schedule.say()) == schedule


PIECES = "0|1|9|12|31|2027|9999|٣|²| | |.|,|:|/|-|h|d|pm|at |fri|march|next |every |th| utc|half"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map("".join))
def test_any_words_are_read_within_the_limits_or_refused(words):
    with suppress(Refusal):
        assert MINUTE <= read_schedule(words).every <= YEAR
    with suppress(Refusal):
        assert 0 <= read_time_of_day(words) < 1440
    with suppress(Refusal):
        assert all(NOW < moment <= NOW + YEAR for moment in read_moment(words, NOW, BERLIN))
