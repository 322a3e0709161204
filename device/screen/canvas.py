"""Smooth shapes and fitted text on a pygame surface."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
import pygame
from pygame import Rect, Surface

from device.screen import lettering
from device.screen.shapes import OUTLINES, Point, Polygon
from device.screen.theme import INK, Colour
from vision.pictures import Picture

_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Lettered:
    """Text as it was drawn, kept so that tests can check its place, size and contrast."""

    text: str
    inked: Rect
    size: int
    colour: Colour
    ground: Colour
    cut: bool


def _stencilled(stencil: Picture, colour: Colour) -> Surface:
    pixels = np.empty((*stencil.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = colour, stencil
    return pygame.image.frombuffer(pixels.tobytes(), (stencil.shape[1], stencil.shape[0]), "RGBA")


def _filled(polygons: list[Polygon], width: int, height: int, colour: Colour) -> Surface:
    stencil = np.zeros((2 * height, 2 * width), np.uint8)
    for polygon in polygons:
        corners = np.rint((2 * np.array(polygon) - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.fillPoly(stencil, [corners], (255,), cv2.LINE_8, _SUBPIXEL_BITS)
    return _stencilled(np.asarray(cv2.resize(stencil, (width, height), interpolation=cv2.INTER_AREA), np.uint8), colour)


@lru_cache(maxsize=256)
def _symbol(name: str, width: int, height: int, colour: Colour) -> Surface:
    stretch = 1 / 0.88 if name == "circle" else 1  # a circle fills its box, since much is built from it
    polygons = [
        [((x * stretch + 1) * width / 2, (y * stretch + 1) * height / 2) for x, y in polygon]
        for polygon in OUTLINES[name]
    ]
    return _filled(polygons, width, height, colour)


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


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.lettered: list[Lettered] = []

    def symbol(self, name: str, rect: Rect, colour: Colour) -> None:
        if rect.width > 0 and rect.height > 0:
            self.surface.blit(_symbol(name, rect.width, rect.height, colour), rect)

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
        self.surface.fill(colour, rect.inflate(0, -across))

    def badge(self, name: str, centre: Point, side: float, colour: Colour) -> None:
        self.symbol(name, square(centre, side), colour)

    def picture(self, picture: Picture, rect: Rect) -> None:
        while picture.shape[1] > 3 * rect.width:
            picture = np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5), np.uint8)
        rgb = cv2.cvtColor(cv2.resize(picture, rect.size), cv2.COLOR_BGR2RGB)
        self.surface.blit(pygame.image.frombuffer(rgb.tobytes(), rect.size, "RGB"), rect)

    def text(
        self, text: str, rect: Rect, size: float, colour: Colour = INK, align: str = "centre", is_name: bool = False
    ) -> None:
        """Draw text as large as fits, up to the size. A name keeps its size and is shortened."""
        text, largest = lettering.printable(text), max(round(size), lettering.SMALLEST)
        if not text.strip():
            return
        if is_name:
            chosen = max(min(largest, int(rect.height / lettering.LEADING)), lettering.SMALLEST)
            lines: tuple[str, ...] = (lettering.shortened(text, lettering.font_for(text, chosen), rect.width),)
            cut = False
        else:
            chosen, lines, cut = lettering.fitted(text, rect.width, rect.height, largest)
        font, pitch = lettering.font_for(text, chosen), chosen * lettering.leading(text)
        for number, line in enumerate(lines):
            drawn = font.render(line, True, colour)
            width = drawn.get_width()
            left = {"left": rect.left, "centre": rect.centerx - width // 2, "right": rect.right - width}[align]
            baseline = rect.centery + (number - (len(lines) - 1) / 2) * pitch + 0.3 * chosen
            top = round(baseline - font.get_ascent())
            inked = drawn.get_bounding_rect().move(left, top)
            under = self.surface.get_at(inked.clamp(self.surface.get_rect()).clip(self.surface.get_rect()).center)
            self.surface.blit(drawn, (left, top))
            self.lettered.append(Lettered(line, inked, chosen, colour, (under.r, under.g, under.b), cut))
