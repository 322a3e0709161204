"""Measures the colour of each marble, and sorts marbles of one paint together."""

import numpy as np
from numpy.typing import NDArray

from vision.marbles.reading import Shade
from vision.marbles.rims import sample
from vision.pictures import Floats, Picture

SAME_PAINT = 0.2
"""Groups nearer than this in tint are one group."""
TOO_ALIKE = 1.25 * SAME_PAINT  # any nearer, and a change of light could join them
DARK_NOISE = 25  # levels added to a brightness, so that noise gives a black marble no tint
TINT_WEIGHTS = (1.3, 0.8, 0.3)  # red against green counts most, and brightness least, since shade changes it
_RINGS = np.concatenate(
    [r * np.exp(2j * np.pi * np.arange(n) / n) for r, n in ((0.2, 6), (0.4, 12), (0.58, 16), (0.72, 20))]
)
_DISC = np.stack([_RINGS.real, _RINGS.imag], 1).astype(np.float32)


def shades_of(picture: Picture, circles: Floats) -> Floats:
    """Return each marble's colour, leaving out its highlights and its darkest side."""
    pixels = sample(picture, circles, _DISC)
    by_whiteness = np.take_along_axis(pixels, pixels.min(-1).argsort(1)[:, : len(_DISC) * 3 // 4, None], 1)
    by_brightness = np.take_along_axis(by_whiteness, by_whiteness.max(-1).argsort(1)[:, len(_DISC) // 5 :, None], 1)
    return np.asarray(by_brightness.mean(1), np.float32)


def tints(shades: Floats) -> Floats:
    """Return coordinates in which one paint stays together, in bright light and in shade."""
    brightness = shades.max(1, keepdims=True) + DARK_NOISE
    blue, green, red = (shades / brightness).T
    opposites = np.stack([red - green, (red + green) / 2 - blue, np.log(brightness[:, 0])], 1)
    return np.asarray(opposites * np.array(TINT_WEIGHTS, np.float32), np.float32)


def are_alike(a: Shade, b: Shade) -> bool:
    return bool(np.linalg.norm(np.diff(tints(np.array([a, b], np.float32)), axis=0)) < TOO_ALIKE)


def paint_groups(points: Floats) -> NDArray[np.intp]:
    """Join the two nearest groups until all are apart, and return each point's group."""
    centres, sizes, group = points.copy(), np.ones(len(points)), np.arange(len(points))
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)
    np.fill_diagonal(gaps, np.inf)
    while gaps.flat[nearest := gaps.argmin()] < SAME_PAINT:
        a, b = divmod(int(nearest), len(points))
        centres[a] = (centres[a] * sizes[a] + centres[b] * sizes[b]) / (sizes[a] + sizes[b])
        sizes[a], sizes[b], group[group == b] = sizes[a] + sizes[b], 0, a
        gaps[a] = gaps[:, a] = np.where(sizes > 0, np.linalg.norm(centres - centres[a], axis=1), np.inf)
        gaps[b] = gaps[:, b] = gaps[a, a] = np.inf
    return np.unique(group, return_inverse=True)[1]
