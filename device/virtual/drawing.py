"""Draws the virtual table's pieces as a camera above them would see them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from device.screen.shapes import PIPS
from vision.pictures import Box, Floats, Picture

WIDTH, HEIGHT = 960, 720
DIE_PX = 56
SPINNER_PX = 220
MARBLE_PX = 30
CARD_PX = 160
COUNTER_PX = 36
Bgr = tuple[int, int, int]
PAINTS: dict[str, Bgr] = {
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
SECTORS = ("yellow", "blue", "red", "green")
CLOTH = (128, 132, 124)
IVORY = (232, 240, 243)
SKIN = (125, 155, 215)
SHADOW = np.array([0.12, 0.15])  # piece widths


@dataclass(frozen=True)
class Cube:
    x: float
    y: float
    angle: float
    face: int | str


@dataclass(frozen=True)
class Dial:
    x: float
    y: float
    heading: float

    @property
    def colour(self) -> str:
        return SECTORS[int(self.heading % 360 // 90)]


@dataclass(frozen=True)
class Ball:
    x: float
    y: float
    colour: str


@dataclass(frozen=True)
class Disc:
    """A plastic counter."""

    x: float
    y: float
    colour: str


@dataclass(frozen=True, eq=False)
class PlayingCard:
    x: float
    y: float
    angle: float
    face: Picture
    width: float = CARD_PX


@dataclass(frozen=True)
class Hand:
    x: float
    y: float


Thing = Cube | Dial | Ball | Disc | PlayingCard | Hand


def cloth() -> Picture:
    return _woven().copy()


@cache
def _woven() -> Picture:
    weave = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 5, (HEIGHT, WIDTH)), (0, 0), 0.8)
    rows, columns = np.ogrid[:HEIGHT, :WIDTH]
    falloff = 1.06 - 0.2 * np.hypot(columns / WIDTH - 0.5, rows / HEIGHT - 0.5)
    return np.asarray(np.clip(np.array(CLOTH) * falloff[..., None] + weave[..., None], 0, 255), np.uint8)


def _grid(picture: Picture, x: float, y: float, size: float) -> tuple[Picture, Floats, Floats]:
    """Return the part of the picture around a piece, and each pixel's offset from it in piece widths."""
    box = Box.around(x, y, size) & Box.of(picture)
    rows, columns = np.mgrid[box.top : box.bottom, box.left : box.right].astype(np.float32)
    return picture[box.slices][: rows.shape[0], : rows.shape[1]], (columns - x) / size, (rows - y) / size


def _paint(part: Picture, inside: Floats, colour: object, softness: float) -> None:
    """Paint where `inside`, a signed distance, is positive."""
    cover = np.clip(inside / softness + 0.5, 0, 1)[..., None]
    part[:] = np.clip(part * (1 - cover) + np.asarray(colour) * cover, 0, 255)


def _turned(x: Floats, y: Floats, degrees: float) -> tuple[Floats, Floats]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, y * cos - x * sin


def _rounded_square(x: Floats, y: Floats, degrees: float) -> Floats:
    u, v = (np.maximum(np.abs(side) - 0.38, 0) for side in _turned(x, y, degrees))
    return np.asarray(0.12 - np.hypot(u, v), np.float32)


def _cube(picture: Picture, cube: Cube) -> None:
    part, x, y = _grid(picture, cube.x, cube.y, DIE_PX)
    _paint(part, _rounded_square(x - SHADOW[0], y - SHADOW[1], cube.angle), part * 0.55, 0.2)
    lean = (WIDTH / 2 - cube.x) / WIDTH * 0.3, (HEIGHT / 2 - cube.y) / WIDTH * 0.3
    _paint(part, _rounded_square(x - lean[0], y - lean[1], cube.angle), np.array(IVORY) * 0.68, 0.03)
    top = _rounded_square(x, y, cube.angle)
    _paint(part, top, np.array(IVORY) * np.clip(0.82 + 3 * top, 0, 1)[..., None], 0.03)
    u, v = _turned(x, y, cube.angle)
    if isinstance(cube.face, str):
        _paint(part, 0.33 - np.hypot(u, v), PAINTS[cube.face], 0.03)
    else:
        for a, b in PIPS[cube.face]:
            _paint(part, 0.09 - np.hypot(u - a * 0.25, v - b * 0.25), (35, 32, 32), 0.03)


def _dial(picture: Picture, dial: Dial) -> None:
    centre, radius = (round(dial.x), round(dial.y)), SPINNER_PX // 2
    cv2.circle(picture, centre, radius + 10, IVORY, -1, cv2.LINE_AA)
    for index, colour in enumerate(SECTORS):
        cv2.ellipse(picture, centre, (radius, radius), 0, 90 * index, 90 * index + 90, PAINTS[colour], -1, cv2.LINE_AA)
    half = np.array([-0.55 + 0.05j, 0.42 + 0.05j, 0.38 + 0.17j, 0.82])
    arrow = np.r_[half, half[::-1].conj()] * radius * np.exp(1j * math.radians(dial.heading)) + complex(*centre)
    cv2.fillPoly(picture, [np.rint(np.c_[arrow.real, arrow.imag]).astype(np.int32)], (35, 32, 32), cv2.LINE_AA)


def _ball_shadow(picture: Picture, ball: Ball) -> None:
    part, x, y = _grid(picture, ball.x, ball.y, MARBLE_PX)
    _paint(part, 0.5 - np.hypot(x - SHADOW[0], y - SHADOW[1]), part * 0.55, 0.3)


def _ball(picture: Picture, ball: Ball) -> None:
    part, x, y = _grid(picture, ball.x, ball.y, MARBLE_PX)
    lit = 0.55 + 0.45 * np.clip(1.8 * np.sqrt(np.maximum(0.25 - x * x - y * y, 0)) - 0.5 * (x + y), 0, 1)
    glint = 200 * np.exp(-((x + 0.13) ** 2 + (y + 0.15) ** 2) / 0.006)
    _paint(part, 0.5 - np.hypot(x, y), np.array(PAINTS[ball.colour]) * lit[..., None] + glint[..., None], 0.04)


def _disc(picture: Picture, disc: Disc) -> None:
    part, x, y = _grid(picture, disc.x, disc.y, COUNTER_PX)
    _paint(part, 0.5 - np.hypot(x - SHADOW[0] / 3, y - SHADOW[1] / 3), part * 0.6, 0.08)
    _paint(part, 0.5 - np.hypot(x, y), PAINTS[disc.colour], 0.04)


def _card(picture: Picture, card: PlayingCard) -> None:
    face, box = card.face, Box.around(card.x, card.y, card.width) & Box.of(picture)
    if not box.area:
        return
    middle = np.array(face.shape[1::-1]) / 2
    warp = cv2.getRotationMatrix2D(middle.tolist(), -card.angle, card.width / face.shape[1])
    warp[:, 2] += (card.x - box.left, card.y - box.top) - middle
    part, size = picture[box.slices], (box.width, box.height)
    cover = cv2.warpAffine(np.ones(face.shape[:2], np.float32), warp, size)
    shaded = cv2.multiply(part, cv2.merge([1 - 0.4 * cv2.blur(cover, (5, 5))] * 3), dtype=cv2.CV_8U)
    part[:] = cv2.blendLinear(
        cv2.warpAffine(face, warp, size, borderMode=cv2.BORDER_REPLICATE), shaded, cover, 1 - cover
    )


def _hand(picture: Picture, hand: Hand) -> None:
    x, y = round(hand.x), round(hand.y)
    cv2.line(picture, (x, y + 60), (x + 60, y + 2 * HEIGHT), SKIN, 130, cv2.LINE_AA)
    cv2.circle(picture, (x, y + 20), 95, SKIN, -1, cv2.LINE_AA)
    for across, length in ((-72, 120), (-26, 160), (22, 165), (68, 135), (120, 30)):
        cv2.line(picture, (x + across * 3 // 4, y + 20), (x + across * 5 // 4, y - length), SKIN, 40, cv2.LINE_AA)


def photograph(bare: Picture, things: Iterable[Thing]) -> Picture:
    picture, things = bare.copy(), list(things)
    for thing in things:
        if isinstance(thing, Ball):
            _ball_shadow(picture, thing)
    for thing in things:
        match thing:
            case Cube():
                _cube(picture, thing)
            case Dial():
                _dial(picture, thing)
            case Ball():
                _ball(picture, thing)
            case Disc():
                _disc(picture, thing)
            case PlayingCard():
                _card(picture, thing)
            case Hand():
                _hand(picture, thing)
    return picture
