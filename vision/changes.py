"""Finds what differs between two views of the table, whatever the lamps have done in between."""

from collections.abc import Callable
from functools import reduce
from operator import or_

import cv2
import numpy as np

from vision.pictures import Box, Mask, Picture, merged, scaled

GLIMPSE_PX = 320
"""The long side of a glimpse. The smallest die is about four pixels wide in it."""
PER_E = 110
"""Glimpses hold logarithms, so that a change of light adds a constant: this much for e times the light."""
_LOGARITHMS = np.rint(PER_E * np.log1p(np.arange(256) / 28)).astype(np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)
LEAST_CHANGE = 11  # about 13% brighter or darker at mid grey, and more in the noisy shadows
MOST_NOISE = 36
FLICKER = 4  # too little to be worth correcting
LIGHT_CELL = 10  # glimpse pixels
IN_A_MOMENT, IN_A_WHILE = 0.15 * PER_E, 0.6 * PER_E
"""By how much the light on part of the table can change. Allowing more would hide a hand of the table's colour."""
NOISE_MARGIN = 5  # times the median difference, which is noise or shake
TOO_MUCH_CHANGED, MOST_BOXES = 0.6, 12  # past either, reading them as one is quicker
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


def _light_between(before: Picture, now: Picture, unevenness: float) -> Picture | None:
    """Return a coarse map of how the light has changed, with 128 for no change, or None if it hardly has."""
    first = LIGHT_CELL // 2 if min(now.shape[:2]) > LIGHT_CELL else 0
    cells = np.s_[first::LIGHT_CELL, first::LIGHT_CELL]
    # A median follows shadows, bands of flicker and patches of sun, and passes over pieces.
    steps = cv2.medianBlur(cv2.addWeighted(now[cells], 1, before[cells], -1, 128), 5)
    if steps.min() >= 128 - FLICKER and steps.max() <= 128 + FLICKER:
        return None
    sample = np.sort(steps[::2, ::2].reshape(-1, 3), 0)
    overall = sample[len(sample) // 2].astype(np.float32)
    local = steps - overall
    # Light changes all three channels much alike. What changes them otherwise is a thing, such as an arm.
    grey = cv2.transform(local, np.full((3, 3), 1 / 3))
    shade = np.clip(grey, -unevenness, unevenness)
    light = overall + shade + np.clip(local - grey, -np.abs(shade) / 3, np.abs(shade) / 3)
    return np.asarray(np.clip(light + 0.5, 0, 255), np.uint8)


def relit(before: Picture, now: Picture, unevenness: float = IN_A_WHILE) -> Picture:
    """Return an earlier glimpse as it would look in the present light."""
    if (light := _light_between(before, now, unevenness)) is None:
        return before
    return np.asarray(cv2.addWeighted(before, 1, cv2.resize(light, before.shape[1::-1]), 1, -128), np.uint8)


def edges(glimpse: Picture) -> Picture:
    """Return by how much each pixel could change if the view shifted by one, or went out of focus."""
    return np.asarray(
        cv2.convertScaleAbs(cv2.morphologyEx(glimpse, cv2.MORPH_GRADIENT, _NEIGHBOURS), alpha=0.5), np.uint8
    )


def changed(
    before: Picture, now: Picture, least: float = LEAST_CHANGE, leeway: Callable[[], Picture] | None = None
) -> Mask:
    """Return where two glimpses, already in one light, differ by more than noise and the leeway explain."""
    difference = cv2.absdiff(before, now)
    sample = np.sort(difference[::16, ::16].max(2), None)
    most = min(max(least, NOISE_MARGIN * int(sample[len(sample) // 2])), MOST_NOISE)
    if cv2.norm(difference, cv2.NORM_INF) <= most:
        return np.zeros(now.shape[:2], np.bool_)
    if leeway:
        difference = cv2.subtract(difference, leeway())
    return np.asarray(cv2.cvtColor(cv2.threshold(difference, most, 255, cv2.THRESH_BINARY)[1], cv2.COLOR_BGR2GRAY) > 0)


def count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def spread(mask: Mask, pixels: int) -> Mask:
    square = np.ones((2 * pixels + 1,) * 2, np.uint8)
    return np.asarray(cv2.dilate(mask.view(np.uint8), square)).view(np.bool_)


def bounds(mask: Mask) -> Box:
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return Box(left, top, left + width, top + height)


def outlines(mask: Mask) -> list[Box]:
    contours = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [Box(left, top, left + width, top + height) for left, top, width, height in map(cv2.boundingRect, contours)]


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
    return [reduce(or_, joined)] if is_most or len(joined) > MOST_BOXES else joined


def boxes_to_read(picture: Picture, empty: Picture | None) -> list[Box]:
    """Return the parts of a picture that are not bare table."""
    if empty is None or empty.shape != picture.shape:
        return [Box.of(picture)]
    now = glimpse(picture)
    differs = changed(relit(glimpse(empty), now), now)
    return reading_boxes([box for box, _ in blobs(spread(differs, 2))], now, picture)
