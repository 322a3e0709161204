"""Smooth shapes and fitted text on a pygame surface."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
import pygame
from pygame import Rect, Surface

from device.screen import lettering
from device.screen.shapes import OUTLINES, Point
from device.screen.strokes import Drawing, Stroke, painted
from device.screen.theme import LIGHT, Colour, Theme
from vision.pictures import Picture

_LARGEST_KEPT = 72  # larger lines are few, and would fill the memory


@dataclass(frozen=True)
class Lettered:
    """Text as it was drawn, kept so that tests can check its place, size and contrast."""

    text: str
    inked: Rect
    size: int
    colour: Colour
    ground: Colour
    cut: bool
    whole: str
    """The text that this line is part of."""


@lru_cache(maxsize=256)
def _symbol(name: str, width: int, height: int, colour: Colour) -> Surface:
    stretch = 1 / 0.88 if name == "circle" else 1  # a circle fills its box, since much is built from it
    strokes = (Stroke(colour, tuple((x * stretch, y * stretch) for x, y in polygon)) for polygon in OUTLINES[name])
    return painted(Drawing(*strokes), width, height)


_drawing = lru_cache(maxsize=96)(painted)


@lru_cache(maxsize=16)
def _line(points: tuple[Point, ...], thickness: float, colour: Colour) -> tuple[Surface, Rect]:
    xs, ys = zip(*points, strict=True)
    box = inset(Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1), -thickness)
    within = tuple((2 * (x - box.left) / box.width - 1, 2 * (y - box.top) / box.height - 1) for x, y in points)
    return painted(Drawing(Stroke(colour, within, 2 * thickness / box.height, filled=False)), *box.size), box


def _rendered(line: str, size: int, colour: Colour) -> tuple[list[tuple[Surface, Point]], Rect]:
    """Return each stretch of a line with its place, and the inked part, from the left end of the baseline."""
    stretches, inked, left = [], [], 0
    for family, stretch in lettering.runs(line):
        font = lettering.font(family, size)
        drawn, top = font.render(stretch if font.size(stretch)[0] else " ", True, colour), -font.get_ascent()
        stretches.append((drawn, (float(left), float(top))))
        inked += [box.move(left, top)] if (box := drawn.get_bounding_rect()) else []
        left += drawn.get_width()
    return stretches, inked[0].unionall(inked) if inked else Rect(0, 0, 0, 0)


_small_rendered, _large_rendered = lru_cache(maxsize=128)(_rendered), lru_cache(maxsize=8)(_rendered)


def square(centre: Point, side: float) -> Rect:
    return Rect(round(centre[0] - side / 2), round(centre[1] - side / 2), max(round(side), 1), max(round(side), 1))


def offset(rect: Rect, across: float, down: float) -> Point:
    """Return the point so many pixels from a rectangle's centre."""
    return rect.centerx + across, rect.centery + down


def part(whole: Rect, left: float, top: float, right: float, bottom: float) -> Rect:
    """Return the part of a rectangle between some shares of its width and height."""
    x, y = whole.left + round(left * whole.width), whole.top + round(top * whole.height)
    return Rect(x, y, whole.left + round(right * whole.width) - x, whole.top + round(bottom * whole.height) - y)


def inset(rect: Rect, margin: float) -> Rect:
    return rect.inflate(-2 * round(margin), -2 * round(margin))


def cut(rect: Rect, side: str, pixels: float) -> tuple[Rect, Rect]:
    """Return a strip from the top, bottom, left or right of a rectangle, and the rest."""
    strip, rest, length = rect.copy(), rect.copy(), "height" if side in ("top", "bottom") else "width"
    setattr(strip, length, round(pixels))
    setattr(rest, length, getattr(rect, length) - round(pixels))
    setattr(strip, side, getattr(rect, side))
    opposite = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}[side]
    setattr(rest, opposite, getattr(rect, opposite))
    return strip, rest


def cells(rect: Rect, columns: int, rows: int, gap: float = 0) -> list[Rect]:
    """Return equal parts of a rectangle, row by row."""
    whole, gap = rect.inflate(round(gap), round(gap)), round(gap)
    return [
        part(whole, column / columns, row / rows, (column + 1) / columns, (row + 1) / rows).inflate(-gap, -gap)
        for row in range(rows)
        for column in range(columns)
    ]


def best_columns(count: int, rect: Rect, aspect: float = 1) -> int:
    """Return the number of columns in which things of one shape come out largest."""
    return max(range(1, count + 1), key=lambda n: min(rect.width / n / aspect, rect.height / -(-count // n)))


class Canvas:
    def __init__(self, surface: Surface, theme: Theme = LIGHT) -> None:
        self.surface, self.theme = surface, theme
        self.lettered: list[Lettered] = []

    def symbol(self, name: str, rect: Rect, colour: Colour) -> None:
        if rect.width > 0 and rect.height > 0:
            self.surface.blit(_symbol(name, rect.width, rect.height, colour), rect)

    def drawing(self, drawing: Drawing, rect: Rect) -> None:
        """Draw it as large as fits in the middle of the rectangle."""
        if (side := min(rect.size)) > 0:
            self.surface.blit(_drawing(drawing, side, side), square(rect.center, side))

    def line(self, points: Sequence[Point], thickness: float, colour: Colour) -> None:
        self.surface.blit(*_line(tuple(points), thickness, colour))

    def disc(self, rect: Rect, colour: Colour, edge: Colour | None = None) -> None:
        if edge:
            self.symbol("circle", rect, edge)
            rect = inset(rect, max(min(rect.size) / 14, 1))
        self.symbol("circle", rect, colour)

    def panel(
        self, rect: Rect, colour: Colour, radius: float, edge: Colour | None = None, thickness: float = 2
    ) -> None:
        if edge:
            self.panel(rect, edge, radius)
            rect, radius = inset(rect, max(thickness, 1)), radius - thickness
        across = max(min(round(radius) * 2, rect.width, rect.height), 0)
        for corner in ("topleft", "topright", "bottomleft", "bottomright"):
            disc = Rect(0, 0, across, across)
            setattr(disc, corner, getattr(rect, corner))
            self.symbol("circle", disc, colour)
        self.surface.fill(colour, rect.inflate(-across, 0))
        for side in ("left", "right"):
            self.surface.fill(colour, cut(rect.inflate(0, -across), side, (across + 1) // 2)[0])

    def block(self, rect: Rect, colour: Colour, radius: float, shade: Colour, lip: float) -> Rect:
        """Draw a panel with a thickness, like a wooden brick, and return its face."""
        face = cut(rect, "bottom", max(lip, 1))[1]
        self.panel(cut(rect, "bottom", min(2 * radius + lip + 2, rect.height))[0], shade, radius)
        self.panel(face, colour, radius)
        return face

    def tile(self, rect: Rect, is_lit: bool, ground: Colour | None = None) -> Rect:
        """Draw the ground of a player or an option, and return the room on it. A lit one also has a rim."""
        unit = min(*rect.size, self.surface.get_height() / 4)
        if is_lit:
            self.panel(rect, self.theme.lit, unit * 0.22, self.theme.accent, max(unit / 22, 2))
        else:
            self.block(rect, ground or self.theme.tile, unit * 0.22, self.theme.edge, unit / 24)
        return inset(rect, max(unit * 0.085, 3))

    def badge(self, name: str, centre: Point, side: float, colour: Colour) -> None:
        self.symbol(name, square(centre, side), colour)

    def picture(self, picture: Picture, rect: Rect) -> None:
        while picture.shape[1] > 3 * rect.width:
            picture = np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5), np.uint8)
        rgb = cv2.cvtColor(cv2.resize(picture, rect.size), cv2.COLOR_BGR2RGB)
        self.surface.blit(pygame.image.frombuffer(rgb.tobytes(), rect.size, "RGB"), rect)

    def text(
        self,
        text: str,
        rect: Rect,
        size: float,
        colour: Colour | None = None,
        align: str = "centre",
        is_name: bool = False,
    ) -> None:
        """Draw text as large as fits, up to the size. A name keeps to one line, and may be shortened."""
        text, colour = lettering.printable(text).strip(), colour or self.theme.ink
        if not text:
            return
        if is_name:
            largest = min(size, rect.height / lettering.leading(text))
            chosen, was_cut = lettering.size_for_name(text, rect.width, largest), False
            lines: tuple[str, ...] = (lettering.shortened(text, chosen, rect.width),)
        else:
            chosen, lines, was_cut = lettering.fitted(text, rect.width, rect.height, round(size))
        pitch, screen = chosen * lettering.leading(text), self.surface.get_rect()
        for number, line in enumerate(lines):
            stretches, inked = (_small_rendered if chosen <= _LARGEST_KEPT else _large_rendered)(line, chosen, colour)
            width = lettering.width_of(line, chosen)
            left = {"left": rect.left, "centre": rect.centerx - width // 2, "right": rect.right - width}[align]
            baseline = round(rect.centery + (number - (len(lines) - 1) / 2) * pitch + 0.31 * chosen)
            inked = inked.move(left, baseline)
            under = self.surface.get_at(Rect(inked.center, (1, 1)).clamp(screen).topleft)
            for drawn, (across, down) in stretches:
                self.surface.blit(drawn, (left + across, baseline + down))
            self.lettered.append(Lettered(line, inked, chosen, colour, (under.r, under.g, under.b), was_cut, text))
