"""Finds what differs between two views of the table, whatever the lamps have done in between."""

from functools import reduce

import cv2
import numpy as np

from vision.pictures import Box, Mask, Picture, merged, scaled

GLIMPSE_PX = 320
"""The long side of a glimpse. The smallest die is about four pixels wide in it."""
PER_E = 110
"""Glimpses hold logarithms, so that a change of light adds a constant: this much for e times the light."""
_LOGARITHMS = np.rint(PER_E * np.log1p(np.arange(256) / 28)).astype(np.uint8)
LEAST_CHANGE = 11  # about 13% brighter or darker at mid grey, and more in the noisy shadows
FLICKER = 2  # too little to be worth correcting
NOISE_MARGIN = 5  # times the median difference, which is noise or shake
TOO_MUCH_CHANGED, MOST_BOXES = 0.6, 12  # past either, reading the whole view is quicker
LEAST_MARGIN, MOST_MARGIN = 6, 18  # glimpse pixels around a change
STEEP_SHRINK = 8  # past this the blur no longer covers the pixels that a plain resize skips


def glimpse(picture: Picture) -> Picture:
    """Return the small picture on which changes are judged."""
    height, width = picture.shape[:2]
    shrink = max(max(height, width) / GLIMPSE_PX, 1)
    size = max(round(width / shrink), 1), max(round(height / shrink), 1)
    if shrink > STEEP_SHRINK:
        picture = scaled(picture, 4 / shrink)
    small = cv2.blur(cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR), (3, 3))
    return np.asarray(cv2.LUT(small, _LOGARITHMS), np.uint8)


def relit(before: Picture, now: Picture) -> Picture:
    """Return an earlier glimpse as it would look in the present light."""
    steps = (now[4::16, 4::16].astype(np.int16) - before[4::16, 4::16]).reshape(-1, 3)
    shift = np.sort(steps, 0)[len(steps) // 2].tolist() if len(steps) else []
    if all(abs(step) <= FLICKER for step in shift):
        return before
    # Whole rows keep numpy in its fast loops, where three channels at a time would not.
    row = np.array(shift * before.shape[1], np.int16)
    lit = before.reshape(len(before), -1) + row
    return np.asarray(cv2.convertScaleAbs(np.maximum(lit, 0, out=lit)), np.uint8).reshape(before.shape)


def changed(before: Picture, now: Picture) -> Mask:
    """Return where two glimpses differ by more than light and noise explain."""
    difference = cv2.absdiff(relit(before, now), now)
    sample = np.sort(reduce(np.maximum, difference[::16, ::16].T), None)
    most = min(max(LEAST_CHANGE, NOISE_MARGIN * int(sample[len(sample) // 2])), 3 * LEAST_CHANGE)
    return np.asarray(cv2.cvtColor(cv2.threshold(difference, most, 255, cv2.THRESH_BINARY)[1], cv2.COLOR_BGR2GRAY) > 0)


def spread(mask: Mask, pixels: int) -> Mask:
    square = np.ones((2 * pixels + 1,) * 2, np.uint8)
    return np.asarray(cv2.dilate(mask.view(np.uint8), square)).view(np.bool_)


def blobs(mask: Mask) -> list[tuple[Box, Mask]]:
    """Return each connected part of a mask, holes filled, as its box and its pixels within that box."""
    found = []
    for outline in cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [outline], 0, (1,), cv2.FILLED, offset=(-left, -top))
        found.append((Box(left, top, left + width, top + height), inside.view(np.bool_)))
    return found


def reading_boxes(boxes: list[Box], small: Picture, picture: Picture) -> list[Box]:
    """Turn boxes in a glimpse into few boxes in the picture, with room to see a piece's surroundings."""
    factor, whole = picture.shape[1] / small.shape[1], Box.of(picture)
    # A die the colour of the table shows as its pips alone, so the margin grows with the box.
    margins = [min(max(box.width, box.height) // 2 + LEAST_MARGIN, MOST_MARGIN) for box in boxes]
    joined = merged([box.grown(margin).scaled(factor) & whole for box, margin in zip(boxes, margins, strict=True)])
    is_most = sum(box.area for box in joined) > TOO_MUCH_CHANGED * whole.area
    return [whole] if is_most or len(joined) > MOST_BOXES else joined


def boxes_to_read(picture: Picture, empty: Picture | None) -> list[Box]:
    """Return the parts of a picture that are not bare table."""
    if empty is None or empty.shape != picture.shape:
        return [Box.of(picture)]
    now = glimpse(picture)
    return reading_boxes([box for box, _ in blobs(spread(changed(glimpse(empty), now), 2))], now, picture)
