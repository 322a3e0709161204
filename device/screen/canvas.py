"""Smooth shapes and fitted text on a pygame surface."""

from functools import lru_cache
from typing import Literal, NamedTuple

import cv2
import numpy as np
import pygame
from pygame import Rect, Surface

from device.screen import lettering
from device.screen.rects import inset, square, strip, trimmed
from device.screen.shapes import OUTLINES, Drawing, Point, Polygon, Stroke
from device.screen.theme import Colour, Theme
from vision.pictures import Picture

SUBPIXEL_BITS = 4  # OpenCV is given coordinates with so many bits after the point
SUPERSAMPLED_PIXELS = 200  # a small drawing is painted at about this size and then shrunk, which smooths its edges
LARGE_TYPE = 72  # pixels; few lines of larger type are cached, since they would fill the memory
BASELINE = 0.31  # the baseline lies this share of the type's size below the middle of the line


class TextLine(NamedTuple):
    """A line as it was drawn, by which tests check its place, size and contrast."""

    text: str
    inked: Rect
    size: int
    colour: Colour
    ground: Colour
    was_cut: bool


def _painted(drawing: Drawing, width: int, height: int) -> Surface:
    factor = min(max(SUPERSAMPLED_PIXELS // max(width, height), 2), 4)
    pixels = np.empty((factor * height, factor * width, 4), np.uint8)
    # The clear ground has the outermost colour, so that no other bleeds into the edge as it is shrunk.
    cv2.rectangle(pixels, (0, 0), pixels.shape[1::-1], (*drawing.strokes[0].colour, 0), cv2.FILLED)
    half = np.array([width, height]) * factor / 2
    for stroke in drawing.strokes:
        corners = [np.rint(((np.array(stroke.points) + 1) * half - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)]
        paint = (*stroke.colour, 255)
        if stroke.filled:
            cv2.fillPoly(pixels, corners, paint, cv2.LINE_8, SUBPIXEL_BITS)
        if stroke.width:
            thickness = max(round(stroke.width * half[1]), 1)
            cv2.polylines(pixels, corners, stroke.filled, paint, thickness, cv2.LINE_8, SUBPIXEL_BITS)
    smooth = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)
    # A surface in pygame's own order of channels is drawn several times faster.
    surface = Surface((width, height), pygame.SRCALPHA, 32)
    surface.get_buffer().write(cv2.cvtColor(smooth, cv2.COLOR_RGBA2BGRA).tobytes())
    return surface


_cached_drawing = lru_cache(maxsize=96)(_painted)


@lru_cache(maxsize=256)
def _symbol(name: str, width: int, height: int, colour: Colour) -> Surface:
    return _painted(Drawing(*(Stroke(colour, polygon) for polygon in OUTLINES[name])), width, height)


@lru_cache(maxsize=16)
def _line(points: tuple[Point, ...], thickness: float, colour: Colour) -> tuple[Surface, Rect]:
    xs, ys = zip(*points, strict=True)
    box = inset(Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1), -thickness)
    within = [(2 * (x - box.left) / box.width - 1, 2 * (y - box.top) / box.height - 1) for x, y in points]
    return _painted(Drawing(Stroke(colour, within, 2 * thickness / box.height, filled=False)), *box.size), box


def _rendered(line: str, size: int, colour: Colour) -> tuple[list[tuple[Surface, Point]], Rect]:
    """Return each run of a line with its place, and the inked part. Both are from the left end of the baseline."""
    runs: list[tuple[Surface, Point]] = []
    inked, left = [], 0
    for family, letters in lettering.runs(line):
        font = lettering.font(family, size)
        surface = font.render(letters if font.size(letters)[0] else " ", True, colour)  # pygame refuses no width
        top = -font.get_ascent()
        runs.append((surface, (left, top)))
        if ink := surface.get_bounding_rect():
            inked.append(ink.move(left, top))
        left += surface.get_width()
    return runs, inked[0].unionall(inked) if inked else Rect(0, 0, 0, 0)


_cached_small_line = lru_cache(maxsize=128)(_rendered)
_cached_large_line = lru_cache(maxsize=8)(_rendered)


class Canvas:
    def __init__(self, surface: Surface, theme: Theme) -> None:
        self.surface, self.theme = surface, theme
        self.lettered: list[TextLine] = []
        self.names: list[str] = []
        """The players' names, so that no two are shortened to the same letters."""

    def symbol(self, name: str, rect: Rect, colour: Colour) -> None:
        """Stretch one of the OUTLINES over a rectangle."""
        if rect.width > 0 and rect.height > 0:
            self.surface.blit(_symbol(name, rect.width, rect.height, colour), rect)

    def badge(self, name: str, centre: Point, side: float, colour: Colour) -> None:
        self.symbol(name, square(centre, side), colour)

    def drawing(self, drawing: Drawing, rect: Rect) -> None:
        """Draw it as large as fits in the middle of the rectangle."""
        if (side := min(rect.size)) > 0:
            self.surface.blit(_cached_drawing(drawing, side, side), square(rect.center, side))

    def line(self, points: Polygon, thickness: float, colour: Colour) -> None:
        self.surface.blit(*_line(tuple(points), thickness, colour))

    def disc(self, rect: Rect, colour: Colour, edge: Colour | None = None) -> None:
        if edge:
            self.symbol("circle", rect, edge)
            rect = inset(rect, max(min(rect.size) / 14, 1))
        self.symbol("circle", rect, colour)

    def panel(self, rect: Rect, colour: Colour, radius: float, edge: Colour | None = None, rim: float = 2) -> None:
        """Draw a rectangle with round corners, which pygame's own would leave jagged."""
        if edge:
            self.panel(rect, edge, radius)
            rect, radius = inset(rect, max(rim, 1)), radius - rim
        diameter = max(min(round(radius) * 2, *rect.size), 0)
        for row in (strip(rect, "top", diameter), strip(rect, "bottom", diameter)):
            self.disc(strip(row, "left", diameter), colour)
            self.disc(strip(row, "right", diameter), colour)
        self.surface.fill(colour, rect.inflate(-diameter, 0))
        self.surface.fill(colour, rect.inflate(0, -diameter))

    def block(self, rect: Rect, colour: Colour, radius: float, shade: Colour, depth: float) -> Rect:
        """Draw a panel whose lower side shows, like a wooden brick's, and return its face."""
        face = trimmed(rect, "bottom", max(depth, 1))
        self.panel(strip(rect, "bottom", min(2 * radius + depth + 2, rect.height)), shade, radius)
        self.panel(face, colour, radius)
        return face

    def tile(self, rect: Rect, is_lit: bool, is_quiet: bool) -> Rect:
        """Draw the ground of a player or an option, and return the room on it. A lit one also has a rim."""
        theme, side = self.theme, min(*rect.size, self.surface.get_height() / 4)
        if is_lit:
            self.panel(rect, theme.lit, side * 0.22, theme.accent, max(side / 22, 2))
        else:
            self.block(rect, theme.quiet if is_quiet else theme.tile, side * 0.22, theme.edge, side / 24)
        return inset(rect, max(side * 0.085, 3))

    def picture(self, picture: Picture, rect: Rect) -> None:
        while picture.shape[1] > 3 * rect.width:  # halving is quicker than averaging areas, and as smooth
            picture = np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5), np.uint8)
        rgb = cv2.cvtColor(cv2.resize(picture, rect.size), cv2.COLOR_BGR2RGB)
        self.surface.blit(pygame.image.frombuffer(rgb.tobytes(), rect.size, "RGB"), rect)

    def text(
        self,
        text: str,
        rect: Rect,
        size: float,
        colour: Colour | None = None,
        align: Literal["left", "centre", "right"] = "centre",
        is_name: bool = False,
    ) -> None:
        """Draw text as large as fits, up to the size. A name keeps to one line, and may be shortened."""
        if not (text := text.strip()):
            return
        colour = colour or self.theme.ink
        if is_name:
            fit = lettering.fitted_name(text, rect.width, rect.height, size, self.names)
        else:
            fit = lettering.fitted(text, rect.width, rect.height, size)
        pitch = fit.size * lettering.leading(text)
        render = _cached_small_line if fit.size <= LARGE_TYPE else _cached_large_line
        for number, line in enumerate(fit.lines):
            width = lettering.width_of(line, fit.size)
            left = {"left": rect.left, "centre": rect.centerx - width // 2, "right": rect.right - width}[align]
            baseline = round(rect.centery + (number - (len(fit.lines) - 1) / 2) * pitch + BASELINE * fit.size)
            runs, inked = render(line, fit.size, colour)
            inked = inked.move(left, baseline)
            under = self.surface.get_at(Rect(inked.center, (1, 1)).clamp(self.surface.get_rect()).topleft)
            self.lettered.append(TextLine(line, inked, fit.size, colour, (under.r, under.g, under.b), fit.was_cut))
            for surface, (across, down) in runs:
                self.surface.blit(surface, (left + across, baseline + down))
