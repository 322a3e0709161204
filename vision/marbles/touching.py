"""Judges which marbles touch, from the gaps between them."""

from typing import NamedTuple

import numpy as np

from vision.pictures import Floats

TOUCHING = 1.13  # centre to centre, in diameters; touching balls measure up to 1.09
USUAL_SCATTER = 0.015  # of a measured distance, as seen between balls that truly touch
NEIGHBOURHOOD = 5  # diameters


class Pair(NamedTuple):
    first: int
    second: int
    touching: bool
    close_call: bool


def _distances(centres: Floats) -> Floats:
    return np.asarray(np.hypot(centres[:, None, 0] - centres[:, 0], centres[:, None, 1] - centres[:, 1]))


def contacts(circles: Floats, ovals: Floats, second_opinion: Floats) -> list[Pair]:
    """Return the pairs that touch, or may.

    It is a close call when the centres in `second_opinion`, found another way, plainly give the other answer.
    """
    distances = _distances(circles)
    # Marbles are all one size, and only perspective makes some look larger. So go by the neighbours' mean.
    weights = np.exp(-((distances / (2 * NEIGHBOURHOOD * np.median(circles[:, 2]))) ** 2))
    weights /= weights.sum(1, keepdims=True)
    # Away from the middle of the view a ball looks oval, but touching balls stay one narrow width apart.
    radii = weights @ circles[:, 2] * (1 - np.linalg.norm(weights @ ovals, axis=1))
    reach = TOUCHING * (radii[:, None] + radii)
    touch, other = distances < reach, _distances(second_opinion)
    disputed = (touch != (other < reach)) & (np.abs(other - distances) > USUAL_SCATTER * reach)
    pairs = np.argwhere(np.triu(touch | disputed, 1)).tolist()
    return [Pair(a, b, bool(touch[a, b]), bool(disputed[a, b])) for a, b in pairs]
