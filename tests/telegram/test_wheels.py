from io import BytesIO
from math import cos, radians, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from core.cards import Wheel
from tgbot.pictures import lettering
from tgbot.pictures.lettering import drawable, font, wrapped
from tgbot.pictures.wheels import CALM, CLOSE, EMPTY, FULL, NIGHT, WIDTH, draw


def picture(*wheels):
    return Image.open(BytesIO(draw([Wheel(*wheel) for wheel in wheels])))


@pytest.mark.parametrize(
    ("filled", "size", "colour"),
    [(0, 2, CALM), (1, 2, CLOSE), (3, 8, CALM), (6, 8, CLOSE), (1, 24, CALM), (6, 6, FULL)],
)
def test_segments_fill_clockwise_from_the_top(filled, size, colour):
    image = picture(("", filled, size))
    top = next(y for y in range(WIDTH) if image.getpixel((WIDTH // 2 + 12, y)) != rgb(NIGHT))
    angles = [radians((segment + 0.5) * 360 / size) for segment in range(size)]
    seen = [image.getpixel((WIDTH / 2 + 180 * sin(a), top + 220 - 180 * cos(a))) for a in angles]
    assert seen == [rgb(colour)] * filled + [rgb(EMPTY)] * (size - filled)


def rgb(colour):
    return ImageColor.getrgb(colour)


@pytest.mark.parametrize("count", range(1, 13))
def test_the_longest_names_stay_inside_the_picture(count):
    image = picture(*[("W" * 64, 23, 24)] * count)
    ink = image.point(lambda value: value if value > max(rgb(NIGHT)) else 0)
    left, top, right, bottom = ink.getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 16
    assert (image.format, image.width) == ("PNG", WIDTH)
    assert image.height < 1.6 * WIDTH


def test_a_name_is_drawn_only_if_the_font_has_all_of_it():
    assert picture(("Тревога", 1, 4)).tobytes() != picture(("", 1, 4)).tobytes()
    assert picture(("Alarm 警报", 1, 4)).tobytes() == picture(("", 1, 4)).tobytes()


@pytest.mark.parametrize("name", ["إنذار", "שעון", "क्रांति", "นาฬิกา"])
def test_scripts_that_need_shaping_are_left_out_without_it(name, monkeypatch):
    assert drawable(name, shaping=True) == name
    monkeypatch.setattr(lettering, "SHAPING", False)
    assert picture((name, 1, 4)).tobytes() == picture(("", 1, 4)).tobytes()


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("🔥 Alarm 👩🏽‍🚒", "Alarm"), ("Cafe\u0301", "Café"), ("<b>a_b*", "<b>a_b*"), ("a\x00", "")],
)
def test_names_as_drawn(name, drawn):
    assert drawable(name, shaping=False) == drawn


def test_long_names_wrap_between_words_and_end_in_an_ellipsis():
    first, second = wrapped("The Duke's patience runs out at long last", font(36), 284)
    assert first == "The Duke's"
    assert second.startswith("patience runs")
    assert second.endswith("…")


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text(max_size=64))
def test_any_name_gives_a_picture(name):
    assert picture((name, 1, 4), ("Alarm", 2, 4)).width == WIDTH
