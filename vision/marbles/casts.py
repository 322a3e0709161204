"""Measures a purple cast, which a camera with no infrared filter gives all over, and a failing one in bands.

No lamp leaves green as the weakest primary, but a cloth may. So a picture with such a floor is read both ways.
"""

import numpy as np

from vision.marbles.rims import sample
from vision.pictures import Floats, Picture

RING_RADII = (1.6, 2.6, 3.6)  # marble radii, at which the floor around a marble is sampled
RING_POINTS = 12  # samples on each of those rings
SHADOW_LEVELS = 10  # added to each primary, so that noise gives a dark floor no cast
LEAST_CAST = 1.08  # times the green; the lights in `paints.py` allow for a weaker cast

_TURNS = np.exp(2j * np.pi * np.arange(RING_POINTS) / RING_POINTS)
_RINGS = np.concatenate([radius * _TURNS for radius in RING_RADII])
_OFFSETS = np.stack([_RINGS.real, _RINGS.imag], 1).astype(np.float32)


def cast_of(shades: Floats) -> Floats:
    """Return how many times stronger than green both blue and red are, or 1 if that is no cast."""
    blue, green, red = np.moveaxis(shades + SHADOW_LEVELS, -1, 0)
    excess = np.minimum(blue, red) / green
    return np.asarray(np.where(excess > LEAST_CAST, excess, 1), np.float32)


def casts_around(picture: Picture, circles: Floats) -> Floats:
    """Return the cast of the floor around each circle."""
    return np.asarray(np.median(cast_of(sample(picture, circles, _OFFSETS)), 1), np.float32)


def without_cast(shades: Floats, casts: Floats) -> Floats:
    return np.asarray(shades / np.stack([casts, np.ones_like(casts), casts], -1), np.float32)
