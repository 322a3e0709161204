"""Sorts pixels into a spinner's four paints, and counts them along rays."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Floats, Picture

PAINT_HUES = {"red": (335, 375), "yellow": (36, 74), "green": (74, 178), "blue": (178, 262)}
"""Degrees of hue, which wrap round at 360. They can be wide, since a spinner has no other colours."""
NO_PAINT = len(PAINT_HUES)
LEAST_SATURATION = 55  # of 255; anything duller is card, arrow or table
LEAST_VALUE = 45  # of 255; anything darker has no hue but noise
LEAST_SHARE = 0.07  # each of the four paints must cover this share of a place, for it to be a spinner
CLOSE_PX = 128  # the side of the close picture of a disc
MIDDLE = (CLOSE_PX - 1) / 2


@cache
def _paint_by_hue() -> Picture:
    by_hue = np.full(256, NO_PAINT, np.uint8)
    for index, (start, end) in enumerate(PAINT_HUES.values()):
        by_hue[np.arange(start, end) % 360 // 2] = index
    return by_hue


def _white_balanced(picture: Picture) -> Picture:
    """Take the brightest blue, green and red for white. A spinner has plenty of each, whatever the lamp."""
    white = np.array([channel.max() for channel in cv2.split(cv2.blur(picture, (3, 3)))]) + 1.0
    return np.asarray(cv2.transform(picture, np.diag(white.max() / white)), np.uint8)


def paints_in(picture: Picture) -> Picture:
    """Return each pixel's index in PAINT_HUES."""
    hue, saturation, value = cv2.split(cv2.cvtColor(_white_balanced(picture), cv2.COLOR_BGR2HSV))
    dull = (saturation <= LEAST_SATURATION) | (value <= LEAST_VALUE)
    # NO_PAINT is the highest index, so it wins wherever a pixel is dull.
    return np.asarray(np.maximum(cv2.LUT(hue, _paint_by_hue()), dull * np.uint8(NO_PAINT)), np.uint8)


def rays_from(centres: Floats, radii: Floats, angles: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return rows and columns, by centre, angle and radius."""
    turns = np.linspace(0, 2 * np.pi, angles, endpoint=False)[:, None]
    x, y = centres[:, 0, None, None] + np.cos(turns) * radii, centres[:, 1, None, None] + np.sin(turns) * radii
    return np.clip(y + 0.5, 0, CLOSE_PX - 1).astype(np.intp), np.clip(x + 0.5, 0, CLOSE_PX - 1).astype(np.intp)


def votes_for_paints(along_rays: Picture) -> NDArray[np.intp]:
    return np.stack([(along_rays == index).sum(-1) for index in range(len(PAINT_HUES))], -1)
