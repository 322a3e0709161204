"""Judges which marbles touch, from the gaps between them."""

import numpy as np

from vision.pictures import Floats

TOUCHING, CLOSE_CALL = 1.13, 0.02  # centre to centre, in diameters
NEIGHBOURHOOD = 5  # diameters


def contacts(circles: Floats, ovals: Floats) -> list[tuple[int, int, bool, bool]]:
    """Return each near pair's indexes, whether it touches, and whether that is a close call."""
    offsets = circles[:, None, :2] - circles[:, :2]
    distances = np.hypot(offsets[..., 0], offsets[..., 1])
    # Marbles are all one size, and only perspective makes some look larger. So go by the neighbours' mean.
    weights = np.exp(-((distances / (2 * NEIGHBOURHOOD * np.median(circles[:, 2]))) ** 2))
    weights /= weights.sum(1, keepdims=True)
    # Away from the middle of the view a ball looks oval, but touching balls stay one narrow width apart.
    radii = weights @ circles[:, 2] * (1 - np.linalg.norm(weights @ ovals, axis=1))
    spans = distances / (radii[:, None] + radii)
    pairs = np.argwhere(np.triu(spans < TOUCHING + CLOSE_CALL, 1)).tolist()
    return [(a, b, bool(spans[a, b] < TOUCHING), bool(spans[a, b] > TOUCHING - CLOSE_CALL)) for a, b in pairs]
