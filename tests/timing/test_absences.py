from math import inf

import pytest

from core.refusal import Refusal
from core.timing.absences import Absence, read_absence
from tests.timing.moments import BERLIN, at, spellings

NOW = at("2027-01-05 17:45")  # A Tuesday.


def absence(written):
    """From "01-08 00:00 > 01-15 09:00", where either side may be left out."""
    start, until = (side.strip() for side in written.split(">"))
    return Absence(at(f"2027-{start}") if start else 0, at(f"2027-{until}") if until else inf)


@pytest.mark.parametrize(
    ("words", "meant"),
    spellings(
        {
            "Jan 8 - Jan 15|8-15 jan|Jan 8-15|8th to the 15th|8.1.-15.1.|friday - friday"
            "|2027-01-08 - 2027-01-15|from Fri 8 Jan until Fri 15 Jan|between 8 Jan and 15 Jan"
            "|Jan 8 through Jan 14|Jan 8 until Jan 14 inclusive|a week from friday": [
                "01-08 00:00 > 01-15 09:00"
            ],
            "monday - friday": ["01-11 00:00 > 01-15 09:00"],
            "wed, back on sunday|leaving tomorrow, back sunday": ["01-06 00:00 > 01-10 09:00"],
            "tomorrow, for 5 days|for 5 days from tomorrow": ["01-06 00:00 > 01-11 09:00"],
            "Friday to Monday|friday through sunday": ["01-08 00:00 > 01-11 09:00"],
            "10 - 22 August|August 10-22|10.-22.8.": ["08-10 00:00 > 08-22 09:00"],
            "28 - 3 Feb": ["01-28 00:00 > 02-03 09:00"],
            "friday 9am - 5pm|friday 9am for 8h": ["01-08 09:00 > 01-08 17:00"],
            "8 jan - 8 jan": ["01-08 00:00 > 01-09 09:00"],
            "this weekend|over the weekend|saturday and sunday": ["01-09 00:00 > 01-11 09:00"],
            "next week": ["01-11 00:00 > 01-18 09:00"],
            "this week|rest of the week|until next week|monday|back on monday": ["> 01-11 09:00"],
            "Dec 28 - Jan 11|from now until monday|through sunday": ["> 01-11 09:00"],
            "next 2 weeks|for the next two weeks|back in 2 weeks|a fortnight": ["> 01-19 17:45"],
            "today at 8:15|tonight at 8:15": ["> 01-05 20:15"],
            "today|tomorrow": ["> 01-06 09:00"],
            "until further notice|indefinitely": [">"],
            "from friday|friday onwards": ["01-08 00:00 >"],
            "Tuesday, 17 January": ["> 01-12 09:00", "> 01-17 09:00", "> 01-19 09:00"],
            "Tuesday, 10 January": ["> 01-10 09:00", "> 01-12 09:00"],
            "tuesday - friday": ["> 01-08 09:00", "01-12 00:00 > 01-15 09:00"],
        }
    ),
)
def test_absences(words, meant):
    assert read_absence(words, NOW, BERLIN) == ([absence(each) for each in meant], "")


@pytest.mark.parametrize(
    ("words", "reason"),
    spellings(
        {
            "3d, Flu|3d Flu|3 days (Flu)|3d - Flu|Flu: 3d|Flu for 3 days|3d\nFlu": "Flu",
            "3d may be slow": "may be slow",
            '3d "2 exams on friday"': "2 exams on friday",
            "Sick for 3 days, sorry": "Sick, sorry",
            "3d 🏖": "🏖",
            "3d :(": ":(",
        }
    ),
)
def test_reasons(words, reason):
    assert read_absence(words, NOW, BERLIN) == ([absence("> 01-08 17:45")], reason)


def test_a_reason_alone_is_kept_for_the_question():
    assert read_absence("moving house", NOW, BERLIN) == ([], "moving house")


@pytest.mark.parametrize(
    ("words", "why"),
    spellings(
        {
            "monday - fridy|friday or saturday|friday, monday|Jan 8 Jan 15|friday, 2 exams|1-2 days"
            "|every friday|every 3 days|3 days until friday|friday - tomorrow|not until friday"
            "|tomorrow, back after easter|friday until easter|until easter"
            "|3d, maybe a week|+3d|-3 days": "all of",
            "yesterday|2026-12-01 - 2026-12-09": "has passed",
            "Jan 15 - Jan 8|from 2029-01-01|9999-12-31 for 3 days": "year",
            "3": "Add a unit",
            "3d " + "a" * 301: "300",
        }
    ),
)
def test_refused_absences(words, why):
    with pytest.raises(Refusal, match=why):
        read_absence(words, NOW, BERLIN)
