"""Morphology and connected components, for arrays of booleans."""

import cv2
import numpy as np

from vision.pictures import Box, Mask


def count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def _square(reach: int) -> Mask:
    return np.ones((2 * reach + 1,) * 2, np.bool_)


def dilated(mask: Mask, pixels: int) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _square(pixels).view(np.uint8))).view(np.bool_)


def eroded(mask: Mask, pixels: int) -> Mask:
    """All that is outside the array is taken to be true."""
    return np.asarray(cv2.erode(mask.view(np.uint8), _square(pixels).view(np.uint8))).view(np.bool_)


def blobs(mask: Mask) -> list[tuple[Box, Mask]]:
    """Return each connected part of a mask, holes filled, as its box and its pixels within that box."""
    found = []
    for outline in cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [outline], 0, (1,), cv2.FILLED, offset=(-left, -top))
        found.append((Box(left, top, left + width, top + height), inside.view(np.bool_)))
    return found
