"""Divides rectangles, which is how every screen is laid out."""

import math
from typing import Literal

from pygame import Rect

from device.screen.shapes import Point

Side = Literal["top", "bottom", "left", "right"]
OPPOSITE: dict[Side, Side] = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}


def square(centre: Point, side: float) -> Rect:
    pixels = max(round(side), 1)
    return Rect(round(centre[0] - side / 2), round(centre[1] - side / 2), pixels, pixels)


def offset(rect: Rect, across: float, down: float) -> Point:
    """Return the point so many pixels from a rectangle's centre."""
    return rect.centerx + across, rect.centery + down


def part(whole: Rect, left: float, top: float, right: float, bottom: float) -> Rect:
    """Return the part of a rectangle between some shares of its width and height."""
    x, y = round(left * whole.width), round(top * whole.height)
    return Rect(x, y, round(right * whole.width) - x, round(bottom * whole.height) - y).move(whole.topleft)


def inset(rect: Rect, margin: float) -> Rect:
    return rect.inflate(-2 * round(margin), -2 * round(margin))


def at_most(rect: Rect, width: float = math.inf, height: float = math.inf) -> Rect:
    """Return the rectangle, shrunk about its centre where it is larger than that."""
    return rect.inflate(round(min(width, rect.width)) - rect.width, round(min(height, rect.height)) - rect.height)


def strip(rect: Rect, side: Side, pixels: float) -> Rect:
    """Return so many pixels along one side of a rectangle."""
    size = (rect.width, round(pixels)) if side in ("top", "bottom") else (round(pixels), rect.height)
    along = Rect(rect.topleft, size)
    setattr(along, side, getattr(rect, side))
    return along


def trimmed(rect: Rect, side: Side, pixels: float) -> Rect:
    """Return the rectangle without that strip."""
    length = rect.height if side in ("top", "bottom") else rect.width
    return strip(rect, OPPOSITE[side], length - round(pixels))


def cut(rect: Rect, side: Side, pixels: float) -> tuple[Rect, Rect]:
    """Return a strip, and the rest."""
    return strip(rect, side, pixels), trimmed(rect, side, pixels)


def cells(rect: Rect, columns: int, rows: int, gap: float = 0) -> list[Rect]:
    """Return equal parts of a rectangle, row by row."""
    gap = round(gap)
    whole = rect.inflate(gap, gap)
    return [
        part(whole, column / columns, row / rows, (column + 1) / columns, (row + 1) / rows).inflate(-gap, -gap)
        for row in range(rows)
        for column in range(columns)
    ]


def best_columns(count: int, rect: Rect, aspect: float = 1) -> int:
    """Return the number of columns in which so many things come out largest. `aspect` is their width for height."""
    return max(range(1, count + 1), key=lambda n: min(rect.width / n / aspect, rect.height / math.ceil(count / n)))


def even_grid(count: int, rect: Rect, aspect: float, gap: float) -> list[Rect]:
    """Return places for so many things, with the last row as full as it can be."""
    rows = math.ceil(count / best_columns(count, rect, aspect))
    return cells(rect, math.ceil(count / rows), rows, gap)[:count]
