"""Counts the pips of a face by colour segmentation, as a second opinion that owes nothing to the networks' count."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.pictures import Floats, Picture

PIXELS = 48  # the side of the upright picture of a face
WIDTHS = 1.2  # face widths that it takes in
FACE_PX = PIXELS / WIDTHS
WITHIN_FACE = np.s_[PIXELS // 6 : -PIXELS // 6, PIXELS // 6 : -PIXELS // 6]
FURTHEST_PIP = 0.39  # face widths from the middle, along either side
PIP_RADII = (0.035, 0.27)  # in face widths, up to a big red one
CUTS = (0.5, 0.3, 0.7)  # shares of the way from the body's colour to the ink's
ROUNDED_CORNER = 0.47  # face widths from the middle; beyond it a corner's shading could pass for ink
ROUND = 1.4  # a blob's area in squares of its radius: a disc has 3.1, and a half-lit pip about half that
SPECK = 0.5  # of the largest pip's radius
ASTRAY = 0.13  # face widths that pips may lie from where a die has them
MOST_PIPS = 6
BODY_PERCENT = 30  # the percentile of inkiness that is surely body
PIP_PERCENT = 99  # and the one that is surely pip, even on a one
_WIDER_THAN_A_PIP = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))
_OFFSETS = (np.arange(PIXELS) - (PIXELS - 1) / 2) / FACE_PX
_INNER = np.maximum(np.abs(_OFFSETS)[:, None], np.abs(_OFFSETS)) < FURTHEST_PIP
_INNER &= np.hypot(_OFFSETS[:, None], _OFFSETS) < ROUNDED_CORNER


def _inkiness(face: Picture) -> Floats:
    """Return how far each pixel lies along the line on which the face's colours vary most."""
    pixels = cv2.GaussianBlur(face, (3, 3), 0).astype(np.float32)
    pixels -= pixels[_INNER].mean(0)
    inner = pixels[_INNER]
    return np.asarray(pixels @ np.linalg.eigh(inner.T @ inner)[1][:, -1], np.float32)


def _round_blobs(ink: Floats, level: float) -> Iterator[tuple[float, float, float]]:
    """Yield the place and radius of each blob above the level that could be a pip."""
    for outline in cv2.findContours((ink > level).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(outline, oriented=True) > 0:  # a hole: the glint in a pip
            continue
        centre, radius = cv2.minEnclosingCircle(outline)
        x, y = ((along - (PIXELS - 1) / 2) / FACE_PX for along in centre)
        fits = max(abs(x), abs(y)) < FURTHEST_PIP and PIP_RADII[0] < radius / FACE_PX < PIP_RADII[1]
        if fits and cv2.contourArea(cv2.convexHull(outline)) > ROUND * radius**2:
            yield x, y, radius


def _count(ink: Floats, level: float) -> int | None:
    """Return the number of round blobs above the level, if they lie as pips do."""
    blobs = np.array(list(_round_blobs(ink, level)))
    if not blobs.size:
        return None
    places = blobs[blobs[:, 2] > SPECK * blobs[:, 2].max(), :2]
    # Every face of a die looks the same after half a turn.
    middle = places.mean(0)
    mismatch = np.linalg.norm(places[:, None] + places - 2 * middle, axis=2).min(1).max()
    return len(places) if len(places) <= MOST_PIPS and max(np.linalg.norm(middle), mismatch) < ASTRAY else None


def _views(ink: Floats) -> Iterator[Floats]:
    """Yield the face with pips of either shade made bright, and then the same with uneven light levelled out."""
    # Pips cover less of a face than its body does, so they are more likely the long tail.
    sides = (ink, -ink) if np.median(ink[_INNER]) < 0 else (-ink, ink)
    yield from sides
    yield from (np.asarray(cv2.morphologyEx(side, cv2.MORPH_TOPHAT, _WIDER_THAN_A_PIP), np.float32) for side in sides)


def count_pips(upright: Picture) -> int | None:
    """Return the count at the first level of contrast that shows a die's layout."""
    for ink in _views(_inkiness(upright)):
        ordered = np.sort(ink[_INNER])
        body, pip = ordered[len(ordered) * BODY_PERCENT // 100], ordered[len(ordered) * PIP_PERCENT // 100]
        for cut in CUTS:
            if count := _count(ink, float(body + cut * (pip - body))):
                return count
    return None
