"""Progress clocks as a picture of segmented wheels."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, cos, radians, sin

from PIL import Image, ImageDraw

from core.cards import Wheel
from tgbot.pictures import lettering
from tgbot.pictures.lettering import drawable, font, wrapped

WIDTH = 960

NIGHT = "#161a24"
EMPTY = "#394156"
CALM = "#4cc2d9"
CLOSE = "#f7b23b"
FULL = "#f0443e"
CHALK = "#f4f1ea"

_MARGIN = 24
# Pillow's shapes have hard edges, so they are drawn this much larger and then reduced.
_OVERSAMPLE = 3
# By the number of columns: a wheel's diameter, and the size of its name.
_SIZES = {1: (440, 60), 2: (320, 46), 3: (228, 36)}


def draw(wheels: Sequence[Wheel]) -> bytes:
    """A PNG of one or more wheels. Several are numbered, to match a caption that lists them."""
    columns = 1 if len(wheels) == 1 else 2 if len(wheels) in (2, 4) else 3
    diameter, size = _SIZES[columns]
    cell, leading = (WIDTH - 2 * _MARGIN) // columns, round(size * 1.2)
    face = font(size, lettering.SHAPING)
    names = [wrapped(drawable(w.name, lettering.SHAPING), face, cell - 20) for w in wheels]
    rows = [range(len(wheels))[i : i + columns] for i in range(0, len(wheels), columns)]
    heights = [diameter + size + leading * max(len(names[i]) for i in row) for row in rows]

    picture = Image.new("RGB", (WIDTH, sum(heights) + 2 * _MARGIN), NIGHT)
    pen = ImageDraw.Draw(picture)
    top = _MARGIN + size // 2
    for row, height in zip(rows, heights, strict=True):
        for column, i in enumerate(row):
            middle = (WIDTH + cell * (2 * column + 1 - len(row))) // 2
            left = middle - diameter // 2
            picture.paste(_wheel(wheels[i], diameter), (left, top))
            if len(wheels) > 1:
                picture.paste(
                    badge := _badge(i + 1, size), (left - size // 2, top - size // 3), badge
                )
            for line, words in enumerate(names[i], 1):
                pen.text((middle, top + diameter + line * leading), words, CHALK, face, "ms")
        top += height

    png = BytesIO()
    picture.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _wheel(wheel: Wheel, diameter: int) -> Image.Image:
    side = diameter * _OVERSAMPLE
    radius, step = side / 2, 360 / wheel.size
    full = wheel.filled >= wheel.size
    close = wheel.filled >= min(wheel.size - 1, ceil(wheel.size * 0.75))
    large = Image.new("RGB", (side, side), NIGHT)
    pen = ImageDraw.Draw(large)
    centre = (radius, radius)

    pen.circle(centre, radius - 1, FULL if full else EMPTY)
    if wheel.filled > 0 and not full:
        pen.pieslice(
            (1, 1, side - 1, side - 1), -90, wheel.filled * step - 90, CLOSE if close else CALM
        )
    gap = round(side * (0.028 if wheel.size <= 12 else 0.018))
    for segment in range(wheel.size):
        angle = radians(segment * step)
        pen.line([centre, (radius + side * sin(angle), radius - side * cos(angle))], NIGHT, gap)
    pen.circle(centre, radius * 0.6, NIGHT)
    if full:
        pen.circle(centre, radius * 0.6 - gap, FULL)

    image = large.reduce(_OVERSAMPLE)
    count = f"{wheel.filled}/{wheel.size}"
    face = font(round(diameter * (0.24 if len(count) == 3 else 0.17)))
    ImageDraw.Draw(image).text(_on_centre(diameter, face.size), count, CHALK, face, "ms")
    return image


def _badge(number: int, size: int) -> Image.Image:
    diameter = round(size * 1.45)
    radius = diameter * _OVERSAMPLE / 2
    large = Image.new("RGBA", (diameter * _OVERSAMPLE,) * 2)
    ImageDraw.Draw(large).circle((radius, radius), radius - 1, CHALK)
    image = large.reduce(_OVERSAMPLE)
    face = font(round(size * 0.95))
    ImageDraw.Draw(image).text(_on_centre(diameter, face.size), str(number), NIGHT, face, "ms")
    return image


def _on_centre(diameter: int, size: float) -> tuple[float, float]:
    """The baseline that puts digits in the middle of a circle."""
    return diameter / 2, diameter / 2 + size * 0.34
