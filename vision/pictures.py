"""Pictures, which are BGR as OpenCV has them, and the few things that every reader does to them."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
DARK = 24
"""A view in which nothing is brighter than this holds more noise than picture."""
DARK_PROBES = 160  # pixels across a view that are sampled to tell whether it is dark
HOT_PIXELS = 6  # fewer bright samples than this are the sensor's faults
ALIASING = 0.35  # shrinking by more than this in one step would skip pixels
FEWEST_TO_HALVE = 4  # pixels on the shorter side, so that halving leaves a picture
SPARSEST = 1.5  # pixels between samples; any further apart would skip some
BLUR_PX = 480  # the longer side at which blur is judged
EDGE_SPANS = (3, 15)  # pixels across which an edge's steepness and its contrast are measured
LEAST_EDGE = 45  # levels of contrast; a view with less has no edge to judge
SOFT_EDGE = 0.4  # a blurred edge has less than this share of its contrast within the narrower span


class Box(NamedTuple):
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

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def contains(self, other: "Box") -> bool:
        return self | other == self

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def scaled(self, factor: float) -> "Box":
        return Box(*(round(side * factor) for side in (self.left, self.top, self.right, self.bottom)))

    def shifted(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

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
        while touching := [other for other in apart if box.meets(other)]:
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


def patch(
    picture: Picture, x: float, y: float, width: float, pixels: int, turn: Floats | None = None, smooth: bool = True
) -> Picture:
    """Return the square of some width around a point, resized to so many pixels. Edges are repeated.

    `turn` is a matrix whose columns are the ways that the square's sides run. Flat paint needs no smoothing.
    """
    samples = pixels * (1 if not smooth or width < SPARSEST * pixels else 2 if width < 2 * SPARSEST * pixels else 4)
    (a, b), (c, d) = ((1, 0), (0, 1)) if turn is None else turn.tolist()
    step, half = width / samples, width / samples * (samples - 1) / 2
    to_picture = np.array([[a * step, b * step, x - (a + b) * half], [c * step, d * step, y - (c + d) * half]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(picture, to_picture, (samples, samples), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    while len(square) > pixels:
        square = _resized(np.asarray(square, np.uint8), 0.5)
    return np.asarray(square, np.uint8)


def as_jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture)[1].tobytes()


def sharpness(picture: Picture) -> float:
    """Return the steepest step from one pixel to the next, as a share of the picture's contrast."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    least, most, _, _ = cv2.minMaxLoc(grey)
    steps = cv2.magnitude(*(cv2.Sobel(grey, cv2.CV_32F, across, 1 - across, scale=1 / 8) for across in (0, 1)))
    return float(cv2.minMaxLoc(steps)[1] / max(most - least, 1))


def is_blurred(picture: Picture) -> bool:
    """Say whether even the view's crispest edges are soft. A view with no edges is not blurred."""
    grey = cv2.cvtColor(scaled(picture, min(BLUR_PX / max(picture.shape), 1)), cv2.COLOR_BGR2GRAY)
    near, wide = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)) for side in EDGE_SPANS)
    contrast, steepest = int(wide.max()), int(near.max())
    return contrast > LEAST_EDGE and steepest < SOFT_EDGE * contrast


def is_dark(picture: Picture) -> bool:
    step = max(max(picture.shape) // DARK_PROBES, 1)
    return bool(np.count_nonzero(picture[::step, ::step] > DARK) < HOT_PIXELS)


def is_grey(picture: Picture) -> bool:
    """Say whether the picture was saved without colour."""
    sample = picture[::16, ::16]
    return bool((sample == sample[..., :1]).all())
