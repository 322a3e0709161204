"""Judges which marbles touch, from the gaps between them."""

import numpy as np

from vision.pictures import Floats

TOUCHING, CLOSE_CALL = 1.13, 0.035  # centre to centre, in diameters
NEIGHBOURHOOD = 5  # diameters


def contacts(circles: Floats) -> list[tuple[int, int, bool, bool]]:
    """Return each pair that touches or nearly does: its indexes, whether it touches, and whether that is a close call."""
    offsets = circles[:, None, :2] - circles[:, :2]
    distances = np.hypot(offsets[..., 0], offsets[..., 1])
    # Marbles are all one size, and only perspective makes some look larger. So the neighbours' mean is the best measure.
    weights = np.exp(-((distances / (2 * NEIGHBOURHOOD * np.median(circles[:, 2]))) ** 2))
    radii = weights @ circles[:, 2] / weights.sum(1)
    spans = distances / (radii[:, None] + radii)
    pairs = np.argwhere(np.triu(spans < TOUCHING + CLOSE_CALL, 1)).tolist()
    return [(a, b, bool(spans[a, b] < TOUCHING), bool(spans[a, b] > TOUCHING - CLOSE_CALL)) for a, b in pairs]
