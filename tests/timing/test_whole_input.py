"""Add something to valid words, and each reader accounts for it, asks or refuses."""

import re
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusal import Refusal
from core.timing.absences import read_absence
from core.timing.durations import YEAR, read_duration
from core.timing.hours import read_quiet_hours
from core.timing.moments import read_moment, read_time_of_day
from core.timing.schedules import read_schedule
from core.timing.zones import find_zones
from tests.timing.moments import BERLIN, at

NOW = at("2027-01-06 14:00")
READERS = {
    "duration": (read_duration, "12h|1d 6h|two weeks|a day and a half"),
    "time": (read_time_of_day, "9am|at 21:30|noon"),
    "moment": (partial(read_moment, now=NOW, zone=BERLIN), "in 3 days|fri 9am|4 March|21:30 CET"),
    "schedule": (read_schedule, "every 12h|daily at 9am|every 6h from 09:00"),
    "quiet hours": (read_quiet_hours, "23:00-07:30|10pm to 8am|off"),
    "zone": (find_zones, "Berlin|UTC+2|Portland, Oregon"),
}
ABSENCES = "3d|until friday|Jan 8 - Jan 15|tomorrow, for 5 days|this week|2 weeks, holiday"

signed = st.builds("{:+}".format, st.integers(-59, 59).filter(bool))
dice = st.sampled_from(["d6", "2d6", "1d20+4"])
dates = st.sampled_from(["20 Feb", "March 3", "saturday", "2027-05-06", "13/04", "5 weeks"])
words = st.text("bcgjkqvxé", min_size=4, max_size=8)


def added(valid, extra):
    """Each valid input, and the same with the extra put in at a space or an end."""
    for each in valid.split("|"):
        for gap in re.finditer(r"^| |$", each):
            for comma in ("", ","):
                yield each, f"{each[: gap.start()]}{comma} {extra} {each[gap.end() :]}".strip(" ,")


@pytest.mark.parametrize("reader", READERS)
@settings(max_examples=30)
@given(extra=signed | dice | dates | words)
def test_nothing_added_is_passed_over(reader, extra):
    read, valid = READERS[reader]
    for before, after in added(valid, extra):
        unchanged = read(before)
        with suppress(Refusal):
            assert read(after) != unchanged, after


@settings(max_examples=15)
@given(signed | dice | dates)
def test_a_number_or_a_date_is_never_a_reason(extra):
    for before, after in added(ABSENCES, extra):
        absences, reason = read_absence(before, NOW, BERLIN)
        with suppress(Refusal):
            found, why = read_absence(after, NOW, BERLIN)
            assert found != absences, after
            assert why == reason, after


@settings(max_examples=10)
@given(words)
def test_an_added_word_is_in_the_reason(word):
    for before, after in added(ABSENCES, word):
        absences = read_absence(before, NOW, BERLIN)[0]
        with suppress(Refusal):
            found, why = read_absence(after, NOW, BERLIN)
            assert found == absences, after
            assert word in why, after


PIECES = "0|1|9|31|2027|9999|٣|²| | | |.|,|/|-|h|d|pm|fri|march|next |th| utc| to | for |from |now"


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES.split("|")), max_size=10).map("".join))
def test_any_absence_is_in_order_and_within_the_limit(typed):
    with suppress(Refusal):
        for absence in read_absence(typed, NOW, BERLIN)[0]:
            assert absence.start == 0 or NOW < absence.start <= NOW + YEAR
            assert max(NOW, absence.start) < absence.until
