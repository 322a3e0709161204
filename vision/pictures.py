"""Pictures, which are BGR as OpenCV has them, and the few things that every reader does to them."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
DARK = 24
"""A view in which nothing is brighter than this holds more noise than picture."""
DARK_PROBES, HOT_PIXELS = 160, 6  # so many samples across; fewer bright ones than that are the sensor's faults
ALIASING = 0.35  # shrinking by more than this in one step would skip pixels
FEWEST_TO_HALVE = 4


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, x: float, y: float, reach: float) -> "Box":
        return cls(round(x - reach), round(y - reach), round(x + reach) + 1, round(y + reach) + 1)

    @classmethod
    def of(cls, picture: Picture) -> "Box":
        return cls(0, 0, picture.shape[1], picture.shape[0])

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(max(self.top, 0), max(self.bottom, 0)), slice(max(self.left, 0), max(self.right, 0))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return self.width * self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def scaled(self, factor: float) -> "Box":
        return Box(*(round(side * factor) for side in (self.left, self.top, self.right, self.bottom)))

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def __and__(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, max(min(self.right, other.right), left), max(min(self.bottom, other.bottom), top))

    def __or__(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right), max(self.bottom, other.bottom))


def merged(boxes: list[Box]) -> list[Box]:
    """Join boxes until none overlap."""
    apart: list[Box] = []
    for first in boxes:
        box = first
        while touching := [other for other in apart if (box & other).area]:
            apart = [other for other in apart if other not in touching]
            for other in touching:
                box |= other
        apart.append(box)
    return apart


def scaled(picture: Picture, factor: float) -> Picture:
    """Resize by exactly the factor. Halving first is many times quicker than averaging at an odd ratio."""
    while factor < ALIASING and min(picture.shape[:2]) >= FEWEST_TO_HALVE:
        picture, factor = _resized(picture, 0.5), factor * 2
    return picture if factor == 1 else _resized(picture, factor)


def _resized(picture: Picture, factor: float) -> Picture:
    if min(picture.shape[:2]) * factor < 1:
        return picture[:1, :1]
    return np.asarray(cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_LINEAR), np.uint8)


def patch(picture: Picture, x: float, y: float, width: float, pixels: int) -> Picture:
    """Return the square of some width around a point, resized to so many pixels. Edges are repeated."""
    side = max(round(width), 2)
    if side > 4 * pixels:  # two samples for each pixel of the answer are enough
        step = side // (2 * pixels)
        box = Box.around(x, y, width / 2 + step) & Box.of(picture)
        if box.area:
            thinned = picture[box.slices][::step, ::step]
            return patch(thinned, (x - box.left) / step, (y - box.top) / step, width / step, pixels)
    square = cv2.getRectSubPix(picture, (side, side), (x, y))
    smoothing = cv2.INTER_AREA if side > pixels else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(square, (pixels, pixels), interpolation=smoothing), np.uint8)


def is_dark(picture: Picture) -> bool:
    step = max(max(picture.shape) // DARK_PROBES, 1)
    return bool(np.count_nonzero(picture[::step, ::step] > DARK) < HOT_PIXELS)


def is_grey(picture: Picture) -> bool:
    """Say whether the picture was saved without colour."""
    sample = picture[::16, ::16]
    return bool((sample == sample[..., :1]).all())
