"""Finds, by colour segmentation, everything compact that stands out from its ground."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.detection import overlap, suppress
from vision.networks import Spot
from vision.pictures import Box, Picture, scaled

SEARCH_PX = 320  # the long side of the picture that is segmented
GROUND_PX = 40  # the long side of the thumbnail in which the ground's colour is found
GROUND_WINDOW = 21  # the median filter's side, in that thumbnail; a thing must fill less than half of it
LEAST_CONTRAST = 24  # levels from the ground, in some channel
SMALLEST_PX = 7  # in the segmented picture
LONGEST = 1.6  # the greatest aspect ratio of a compact thing; a die's side and shadow lengthen it
LEAST_FILLED = 0.68  # the share of its rectangle that a compact thing fills; a disc fills 0.79
LONGEST_SQUARE = 1.33  # the greatest aspect ratio of a square thing; a playing card has 1.4
SQUARE_FILLED = 0.86  # of its rectangle, allowing for round corners
ROUND = 0.8  # the share of its enclosing circle that a coin fills, at least; a square fills 0.64
MOST_THINGS = 12  # a mask with more shows the cloth's pattern, or print, and is dropped


class Thing(NamedTuple):
    spot: Spot
    is_square: bool
    is_round: bool

    @property
    def x(self) -> float:
        return self.spot.x

    @property
    def y(self) -> float:
        return self.spot.y


def _above(contrast: NDArray[Any], strictness: float) -> Picture:
    """Threshold at Otsu's level, moved `strictness` of the way to the peak to part a thing from paler neighbours."""
    otsu, _ = cv2.threshold(contrast, 0, 255, cv2.THRESH_OTSU)
    level = max(otsu + strictness * (contrast.max() - otsu), LEAST_CONTRAST)
    _, above = cv2.threshold(contrast, level, 1, cv2.THRESH_BINARY)
    # Opening parts a thing from the thin lines that it lies on.
    return np.asarray(cv2.morphologyEx(above, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)), np.uint8)


def _foregrounds(small: Picture) -> Iterator[Picture]:
    """Yield the pixels that differ from the median around them: in any way, and then in redness and in blueness."""
    thumbnail = scaled(small, min(GROUND_PX / max(small.shape), 1))
    ground = cv2.resize(cv2.medianBlur(thumbnail, GROUND_WINDOW), small.shape[1::-1])
    blue, green, red = cv2.split(cv2.absdiff(small, ground))
    colours, ground_colours = (cv2.cvtColor(each, cv2.COLOR_BGR2YCrCb) for each in (small, ground))
    _, redder, bluer = cv2.split(cv2.subtract(colours, ground_colours))
    yield _above(cv2.max(cv2.max(blue, green), red), 0)
    for chroma in (redder, bluer):
        if chroma.max() > LEAST_CONTRAST:
            yield _above(chroma, 0)
            yield _above(chroma, 0.5)


def _compact(foreground: Picture) -> Iterator[Thing]:
    for outline in cv2.findContours(foreground, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), (width, height), degrees = cv2.minAreaRect(outline)
        if min(width, height) < SMALLEST_PX:
            continue
        length, filled = max(width / height, height / width), cv2.contourArea(outline) / (width * height)
        if length < LONGEST and filled > LEAST_FILLED:
            is_round = cv2.contourArea(outline) > ROUND * math.pi * cv2.minEnclosingCircle(outline)[1] ** 2
            is_square = length < LONGEST_SQUARE and filled > SQUARE_FILLED and not is_round
            yield Thing(Spot(x, y, math.sqrt(width * height), 0, math.radians(degrees)), is_square, is_round)


def things_in(picture: Picture, box: Box) -> list[Thing]:
    factor = min(SEARCH_PX / max(box.width, box.height, 1), 1)
    found = [list(_compact(foreground)) for foreground in _foregrounds(scaled(picture[box.slices], factor))]
    things = (thing for things in found if len(things) <= MOST_THINGS for thing in things)
    groups = suppress(sorted(things, key=lambda thing: not thing.is_square), lambda a, b: overlap(a.spot, b.spot))
    return [best._replace(spot=best.spot.scaled(1 / factor, box.left, box.top)) for best, *_ in groups]
