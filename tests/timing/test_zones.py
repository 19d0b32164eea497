from zoneinfo import available_timezones

import pytest

from core.refusal import Refusal
from core.timing.places import ABBREVIATIONS, PLACES, WELL_KNOWN
from core.timing.wall import local, offset
from core.timing.zones import alike_zones, find_zones, local_times, say_zone
from tests.timing.moments import at

SURE = {
    "Europe/Berlin": "europe/BERLIN|Berlin|Munich|München|CET|Germany|Berlin, Germany|berlin time",
    "America/Los_Angeles": "los angeles|San Francisco|PST|Pacific Standard Time|Portland, Oregon",
    "America/Sao_Paulo": "São Paulo",
    "America/Argentina/Buenos_Aires": "buenos aires",
    "Asia/Kolkata": "Mumbai|India|+5:30|UTC+0530|gmt +5.5",
    "Etc/GMT-2": "UTC+2|+02:00|GMT+2|Etc/GMT-2",
    "Etc/GMT+8": "utc - 8",
    "UTC": "utc|UTC+0",
}


@pytest.mark.parametrize(("zone", "names"), SURE.items())
def test_sure_zones(zone, names):
    for words in names.split("|"):
        assert find_zones(words) == [zone], words


@pytest.mark.parametrize("words", ["IST", "CST", "Portland", "USA", "Brazil", "Paris, Texas"])
def test_shared_names_are_asked_about(words):
    assert 2 <= len(set(find_zones(words))) <= 8


@pytest.mark.parametrize("words", ["", ",", "Mordor", "UTC+15", "+5:10", "../etc", "x" * 4000])
def test_unknown_zones(words):
    with pytest.raises(Refusal, match="Europe/Berlin"):
        find_zones(words)


def test_a_near_miss_is_only_suggested():
    assert alike_zones("Berlni")[0] == "Europe/Berlin"
    with pytest.raises(Refusal, match="Did you mean Berlin"):
        find_zones("Berlni")


def test_every_listed_zone_exists():
    assert {*WELL_KNOWN, *PLACES, *ABBREVIATIONS} <= available_timezones()


@pytest.mark.parametrize("month", ["01", "03", "07", "10"])
def test_everyone_can_tap_their_local_time(month):
    now = at(f"2027-{month}-20 13:30", "UTC")
    times = local_times(now)
    offsets = [offset(now, zones[0]) for zones in times.values()]
    places = [zone for zone in available_timezones() if not zone.startswith("Etc/")]
    assert offsets == sorted({offset(now, zone) for zone in places})
    assert len(times) <= 40
    assert "13:30" in times
    for label, zones in times.items():
        assert len(zones) <= 6
        assert all(f"{local(now, zone):%a %H:%M}".endswith(label) for zone in zones)


def test_saying_zones():
    zones = ["", "America/Argentina/Buenos_Aires", "Etc/GMT-2"]
    assert [say_zone(zone) for zone in zones] == ["UTC", "Buenos Aires", "UTC+2"]
