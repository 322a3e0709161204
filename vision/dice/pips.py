"""Counts the pips of a face by colour segmentation, as a second opinion that owes nothing to the networks' count."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.dice.faces import Face
from vision.pictures import Floats, Picture

PIXELS, WIDTHS = 48, 1.2
FACE_PX = PIXELS / WIDTHS
FURTHEST_PIP = 0.39  # face widths from the middle, along either side
PIP_RADII = (0.035, 0.27)  # in face widths, up to a big red one
CUTS = (0.5, 0.35, 0.65, 0.23, 0.78)  # shares of the way from the body's colour to the ink's
_WIDER_THAN_A_PIP = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))
_OFFSETS = (np.arange(PIXELS) - (PIXELS - 1) / 2) / FACE_PX
_INNER = np.maximum(np.abs(_OFFSETS)[:, None], np.abs(_OFFSETS)) < FURTHEST_PIP
_INNER &= np.hypot(_OFFSETS[:, None], _OFFSETS) < 0.47


def _inkiness(face: Picture) -> Floats:
    """Return how far each pixel lies along the line on which the face's colours vary most."""
    pixels = cv2.GaussianBlur(face, (3, 3), 0).astype(np.float32)
    pixels -= pixels[_INNER].mean(0)
    inner = pixels[_INNER]
    return np.asarray(pixels @ np.linalg.eigh(inner.T @ inner)[1][:, -1], np.float32)


def _count(ink: Floats, level: float) -> int | None:
    """Return the number of round blobs above the level, if they lie as pips do."""
    pips = []
    for outline in cv2.findContours((ink > level).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(outline, oriented=True) > 0:  # a hole: the glint in a pip
            continue
        centre, radius = cv2.minEnclosingCircle(outline)
        at, area = (np.array(centre) - (PIXELS - 1) / 2) / FACE_PX, cv2.contourArea(cv2.convexHull(outline))
        if (
            np.abs(at).max() < FURTHEST_PIP
            and PIP_RADII[0] < radius / FACE_PX < PIP_RADII[1]
            and area > 1.4 * radius**2
        ):
            pips.append((*at, radius))
    if not pips:
        return None
    found = np.array(pips)
    places = found[found[:, 2] > 0.5 * found[:, 2].max(), :2]
    # Every face of a die looks the same after half a turn.
    middle = places.mean(0)
    mismatch = np.linalg.norm(places[:, None] + places - 2 * middle, axis=2).min(1).max()
    return len(places) if len(places) <= 6 and np.linalg.norm(middle) < 0.13 and mismatch < 0.13 else None


def _views(ink: Floats) -> Iterator[Floats]:
    """Yield the face with pips of either shade made bright, and then the same with uneven light levelled out."""
    # Pips cover less of a face than its body does, so they are more likely the long tail.
    sides = (ink, -ink) if np.median(ink[_INNER]) < 0 else (-ink, ink)
    yield from sides
    yield from (np.asarray(cv2.morphologyEx(side, cv2.MORPH_TOPHAT, _WIDER_THAN_A_PIP), np.float32) for side in sides)


def count_pips(picture: Picture, face: Face) -> int | None:
    """Return the count at the first level of contrast that shows a die's layout."""
    for ink in _views(_inkiness(face.upright(picture, PIXELS, WIDTHS))):
        ordered = np.sort(ink[_INNER])
        body, pip = ordered[len(ordered) * 3 // 10], ordered[len(ordered) * 99 // 100]
        for cut in CUTS:
            if count := _count(ink, float(body + cut * (pip - body))):
                return count
    return None
