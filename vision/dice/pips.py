"""Counts the pips of a face by colour segmentation, as a second opinion that owes nothing to the networks' count."""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np

from vision.dice.faces import Face
from vision.pictures import Floats, Picture

PIXELS, WIDTHS = 48, 1.2
FACE_PX = PIXELS / WIDTHS
FURTHEST_PIP = 0.39  # face widths from the middle, along either side
PIP_RADII = (0.035, 0.27)  # in face widths, up to a big red one
CUTS = (0.5, 0.35, 0.65)  # shares of the way from the body's colour to the ink's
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
    return len(places) if np.linalg.norm(middle) < 0.13 and mismatch < 0.13 else None


def pip_counts(picture: Picture, face: Face) -> Iterator[int]:
    """Yield the counts that pips of either shade give, at a few levels of contrast. A clear face gives only one."""
    ink = _inkiness(face.upright(picture, PIXELS, WIDTHS))
    levels = np.sort(ink[_INNER])
    # Pips cover less of a face than its body does, so they are more likely the long tail.
    sides = [(ink, levels), (-ink, -levels[::-1])][:: 1 if levels[len(levels) // 2] < 0 else -1]
    for cut, (signed, ordered) in itertools.product(CUTS, sides):
        body, pip = ordered[len(ordered) * 3 // 10], ordered[len(ordered) * 99 // 100]
        if (count := _count(signed, float(body + cut * (pip - body)))) is not None:
            yield count
