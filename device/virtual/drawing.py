"""Draws the virtual table's pieces as a camera above them would see them. Places are in pixels, angles in degrees."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from device.screen.shapes import PIPS
from vision.pictures import Box, Floats, Picture

WIDTH = 960
HEIGHT = 720
DIE_PX = 56
SPINNER_PX = 220
MARBLE_PX = 30
CARD_PX = 160
COUNTER_PX = 36
# The colours are blue, green and red, as OpenCV has them.
PAINTS = {
    "red": (40, 35, 205),
    "orange": (20, 125, 245),
    "yellow": (40, 215, 240),
    "green": (70, 160, 35),
    "blue": (200, 90, 35),
    "purple": (160, 50, 120),
    "pink": (190, 150, 250),
    "brown": (30, 55, 95),
    "black": (30, 28, 28),
    "white": (240, 242, 242),
}
CLOTH = (128, 132, 124)
IVORY = (232, 240, 243)
INK = (35, 32, 32)
SKIN = (125, 155, 215)
SECTORS = ("yellow", "blue", "red", "green")  # of the spinner, clockwise from the lower right
SHADOW = np.array([0.12, 0.15])  # how far it falls to the right and down, in widths of the piece


def cloth() -> Picture:
    return _woven().copy()


@cache
def _woven() -> Picture:
    weave = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 5, (HEIGHT, WIDTH)), (0, 0), 0.8)
    rows, columns = np.ogrid[:HEIGHT, :WIDTH]
    vignette = 1.06 - 0.2 * np.hypot(columns / WIDTH - 0.5, rows / HEIGHT - 0.5)
    return np.asarray(np.clip(np.array(CLOTH) * vignette[..., None] + weave[..., None], 0, 255), np.uint8)


def _paint(part: Picture, inside: Floats, colour: object, softness: float) -> None:
    """Paint where `inside`, a signed distance, is positive."""
    cover = np.clip(inside / softness + 0.5, 0, 1)[..., None]
    part[:] = np.clip(part * (1 - cover) + np.asarray(colour) * cover, 0, 255)


def _turned(x: Floats, y: Floats, degrees: float) -> tuple[Floats, Floats]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, y * cos - x * sin


@dataclass(frozen=True, eq=False)
class Thing:
    x: float
    y: float

    def _grid(self, picture: Picture, size: float) -> tuple[Picture, Floats, Floats]:
        """Return the part of the picture around it, and each pixel's offset from it in widths of the piece."""
        box = Box.around(self.x, self.y, size) & Box.of(picture)
        rows, columns = np.mgrid[box.top : box.bottom, box.left : box.right].astype(np.float32)
        return picture[box.slices][: len(rows), : rows.shape[1]], (columns - self.x) / size, (rows - self.y) / size

    def draw(self, picture: Picture) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Cube(Thing):
    """A die, which shows a number or a colour."""

    angle: float
    face: int | str

    def _rounded_square(self, x: Floats, y: Floats) -> Floats:
        u, v = (np.maximum(np.abs(side) - 0.38, 0) for side in _turned(x, y, self.angle))
        return np.asarray(0.12 - np.hypot(u, v), np.float32)

    def draw(self, picture: Picture) -> None:
        part, x, y = self._grid(picture, DIE_PX)
        _paint(part, self._rounded_square(x - SHADOW[0], y - SHADOW[1]), part * 0.55, 0.2)
        # Away from the middle, the camera sees the sides that face it.
        sides = self._rounded_square(x - (WIDTH / 2 - self.x) / WIDTH * 0.3, y - (HEIGHT / 2 - self.y) / WIDTH * 0.3)
        _paint(part, sides, np.array(IVORY) * 0.68, 0.03)
        top = self._rounded_square(x, y)
        _paint(part, top, np.array(IVORY) * np.clip(0.82 + 3 * top, 0, 1)[..., None], 0.03)
        u, v = _turned(x, y, self.angle)
        if isinstance(self.face, str):
            _paint(part, 0.33 - np.hypot(u, v), PAINTS[self.face], 0.03)
        else:
            for across, down in PIPS[self.face]:
                _paint(part, 0.09 - np.hypot(u - across * 0.25, v - down * 0.25), INK, 0.03)


@dataclass(frozen=True)
class Dial(Thing):
    """A spinner."""

    heading: float

    @property
    def colour(self) -> str:
        return SECTORS[int(self.heading % 360 // 90)]

    def draw(self, picture: Picture) -> None:
        centre, radius = (round(self.x), round(self.y)), SPINNER_PX // 2
        cv2.circle(picture, centre, radius + 10, IVORY, cv2.FILLED, cv2.LINE_AA)
        for index, colour in enumerate(SECTORS):
            cv2.ellipse(picture, centre, (radius, radius), 90 * index, 0, 90, PAINTS[colour], cv2.FILLED, cv2.LINE_AA)
        half = np.array([-0.55 + 0.05j, 0.42 + 0.05j, 0.38 + 0.17j, 0.82])
        arrow = np.r_[half, half[::-1].conj()] * radius * np.exp(1j * math.radians(self.heading)) + complex(*centre)
        cv2.fillPoly(picture, [np.rint(np.c_[arrow.real, arrow.imag]).astype(np.int32)], INK, cv2.LINE_AA)


@dataclass(frozen=True)
class Ball(Thing):
    """A marble."""

    colour: str

    def draw_shadow(self, picture: Picture) -> None:
        part, x, y = self._grid(picture, MARBLE_PX)
        _paint(part, 0.5 - np.hypot(x - SHADOW[0], y - SHADOW[1]), part * 0.55, 0.3)

    def draw(self, picture: Picture) -> None:
        part, x, y = self._grid(picture, MARBLE_PX)
        lit = 0.55 + 0.45 * np.clip(1.8 * np.sqrt(np.maximum(0.25 - x * x - y * y, 0)) - 0.5 * (x + y), 0, 1)
        glint = 200 * np.exp(-((x + 0.13) ** 2 + (y + 0.15) ** 2) / 0.006)
        _paint(part, 0.5 - np.hypot(x, y), np.array(PAINTS[self.colour]) * lit[..., None] + glint[..., None], 0.04)


@dataclass(frozen=True)
class Disc(Thing):
    """A plastic counter."""

    colour: str

    def draw(self, picture: Picture) -> None:
        part, x, y = self._grid(picture, COUNTER_PX)
        _paint(part, 0.5 - np.hypot(x - SHADOW[0] / 3, y - SHADOW[1] / 3), part * 0.6, 0.08)
        _paint(part, 0.5 - np.hypot(x, y), PAINTS[self.colour], 0.04)


@dataclass(frozen=True, eq=False)
class PlayingCard(Thing):
    angle: float
    face: Picture
    width: float = CARD_PX

    def draw(self, picture: Picture) -> None:
        box = Box.around(self.x, self.y, self.width) & Box.of(picture)
        if not box.area:
            return
        middle = np.array(self.face.shape[1::-1]) / 2
        warp = cv2.getRotationMatrix2D(middle.tolist(), -self.angle, self.width / self.face.shape[1])
        warp[:, 2] += (self.x - box.left, self.y - box.top) - middle
        part, size = picture[box.slices], (box.width, box.height)
        face = cv2.warpAffine(self.face, warp, size, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpAffine(np.ones(self.face.shape[:2], np.float32), warp, size)
        shaded = cv2.multiply(part, cv2.merge([1 - 0.4 * cv2.blur(cover, (5, 5))] * 3), dtype=cv2.CV_8U)
        part[:] = cv2.blendLinear(face, shaded, cover, 1 - cover)


class Hand(Thing):
    def draw(self, picture: Picture) -> None:
        x, y = round(self.x), round(self.y)
        cv2.line(picture, (x, y + 60), (x + 60, y + 2 * HEIGHT), SKIN, 130, cv2.LINE_AA)  # the arm
        cv2.circle(picture, (x, y + 20), 95, SKIN, cv2.FILLED, cv2.LINE_AA)
        for across, length in ((-72, 120), (-26, 160), (22, 165), (68, 135), (120, 30)):
            cv2.line(picture, (x + across * 3 // 4, y + 20), (x + across * 5 // 4, y - length), SKIN, 40, cv2.LINE_AA)


def photograph(bare: Picture, things: Iterable[Thing]) -> Picture:
    picture, things = bare.copy(), list(things)
    for thing in things:
        if isinstance(thing, Ball):  # first, since no marble's shadow falls on its neighbour
            thing.draw_shadow(picture)
    for thing in things:
        thing.draw(picture)
    return picture
