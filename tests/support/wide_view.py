"""Reads drawn showers as a Camera Module 3 Wide would see the full 120 cm circle, from a metre up, at full resolution.

Each marble is stretched by perspective and bent by the lens. The pictures are drawn, not path-traced.
"""

import random

import cv2
import numpy as np

from device.virtual.drawing import HEIGHT, MARBLE_PX, WIDTH, Ball, cloth, photograph
from device.virtual.marbles import Marbles
from vision.marbles.reader import read_marbles
from vision.pictures import Box, Floats, Picture

SIZE = (4608, 2592)  # pixels
FOCAL_PX = 1866.0
BARREL = 0.06  # the lens's radial distortion
HEIGHT_MM = 1000.0  # of the camera above the floor
CIRCLE_MM = 600.0  # a radius
MARBLE_MM = 15.0  # a diameter
COLOURS = ["red", "orange", "yellow", "green", "purple"]


def _pixel(place: Floats) -> Floats:
    slope = place / HEIGHT_MM
    return np.asarray(np.array(SIZE) / 2 + FOCAL_PX * slope * (1 - BARREL * slope @ slope))


def _draw(picture: Picture, place: Floats, colour: str) -> None:
    outward = place / HEIGHT_MM
    stretch = np.eye(2) + np.outer(outward, outward) / (1 + np.sqrt(1 + outward @ outward))
    lens = np.column_stack([_pixel(place + step) - _pixel(place) for step in np.eye(2)])
    local = lens @ stretch * MARBLE_MM / MARBLE_PX
    x, y = _pixel(place)
    box = Box.around(x, y, MARBLE_PX)
    warp = np.c_[local, _pixel(place) - (box.left, box.top) - local @ (MARBLE_PX, MARBLE_PX)]
    part, side = picture[box.slices], 2 * MARBLE_PX + 1
    # Drawn on black and on grey, the sprite gives both its own light and what it lets through.
    grounds = (np.full((side, side, 3), level, np.uint8) for level in (0, 100))
    sprites = (photograph(ground, [Ball(MARBLE_PX, MARBLE_PX, colour)]) for ground in grounds)
    own, on_grey = (cv2.warpAffine(s, warp, part.shape[1::-1], borderMode=cv2.BORDER_REPLICATE) for s in sprites)
    part[:] = np.clip(own + part * (on_grey.astype(np.float32) - own).max(2, keepdims=True) / 100, 0, 255)


def is_read_right(seed: int) -> bool:
    chance, picture = random.Random(seed), np.asarray(cv2.resize(cloth(), SIZE), np.uint8)
    marbles = Marbles(chance)
    for colour in chance.sample(COLOURS * 10, 50):
        marbles.roll(colour)
    # The whole shower lands off centre, so that some of it lies at the circle's edge and some outside.
    turn, chains = chance.uniform(0, 2 * np.pi), []
    for group in marbles.groups:
        places = [
            np.array([b.x - WIDTH / 2, b.y - HEIGHT / 2]) * MARBLE_MM / MARBLE_PX
            + 470 * np.array([np.cos(turn), np.sin(turn)])
            for b in group
        ]
        reaches = np.linalg.norm(places, axis=1)
        if reaches.max() < CIRCLE_MM - 5 or CIRCLE_MM + 5 < reaches.min() <= reaches.max() < CIRCLE_MM + 50:
            chains += [sorted(ball.colour for ball in group)] * bool(reaches.max() < CIRCLE_MM)
            for place, ball in zip(places, group, strict=True):
                _draw(picture, place, ball.colour)
    area = SIZE[0] / 2, SIZE[1] / 2, float(_pixel(np.array([CIRCLE_MM, 0]))[0] - SIZE[0] / 2)
    reading = read_marbles(picture, colours=COLOURS, diameter=28, area=area)
    return sorted(sorted(reading.colours_in(group)) for group in reading.groups) == sorted(chains)
