"""Measures the colour of each marble, and says how far apart two such measures are.

A shade is the colour that the camera saw. Its tint is the same as a place on the colour wheel, and a brightness.
"""

from collections.abc import Sequence

import numpy as np

from vision.marbles.rims import sample
from vision.pictures import Floats, Picture

Shade = tuple[float, float, float]
"""The blue, green and red that the camera saw."""
DARK_NOISE = 25  # levels added to a brightness, so that noise gives a black marble no tint
# The standard deviations of one paint's tint in one picture.
HUE_SPREAD = 0.02
SATURATION_SPREAD = 0.04  # glare changes a colour's saturation
BRIGHTNESS_SPREAD = 0.11  # a shadow changes its brightness
GREYISH = 0.2  # a tint as weak as this has hardly a hue
ONE_TONE = 0.15  # how far the tint varies across a marble of one colour
TOO_ALIKE = 12  # two paints whose unlikeness is lower are now and then confused
ONE_PAINT = 60  # glare or a shadow can give two marbles of one paint as much unlikeness as this
_RINGS = np.concatenate(
    [r * np.exp(2j * np.pi * np.arange(n) / n) for r, n in ((0.2, 6), (0.4, 12), (0.58, 16), (0.72, 20))]
)
_DISC = np.stack([_RINGS.real, _RINGS.imag], 1).astype(np.float32)
_TO_OPPONENT_COLOURS = np.array([(-0.5, -0.87), (-0.5, 0.87), (1, 0)], np.float32)


def tints(shades: Floats) -> Floats:
    """Return each shade's place on the colour wheel, which has grey in the middle, and its log brightness."""
    brightness = np.maximum(np.maximum(shades[..., :1], shades[..., 1:2]), shades[..., 2:]) + DARK_NOISE
    return np.concatenate([shades @ _TO_OPPONENT_COLOURS / brightness, np.log(brightness)], -1)


def shades_of(picture: Picture, circles: Floats) -> Floats:
    """Return each marble's paint, leaving out its highlights, and its white part if it is two-tone."""
    pixels, count = sample(picture, circles, _DISC), len(_DISC)
    # The whitest fifth is dropped as glare, and the paint's hue is taken from the least white of the rest.
    by_whiteness = np.take_along_axis(pixels, pixels.min(-1).argsort(1)[:, : count * 4 // 5, None], 1)
    wheel = tints(by_whiteness)[..., :2]
    tone = wheel[:, count // 10 : count * 2 // 5].mean(1, keepdims=True)
    # The best lit of the paint is the least spoilt by noise and by the neighbours' glow.
    weights = (by_whiteness.max(-1) + 1) / (1 + ((wheel - tone) ** 2).sum(-1) / ONE_TONE**2) ** 2
    return np.asarray((by_whiteness * weights[..., None]).sum(1) / weights.sum(1, keepdims=True), np.float32)


def unlikeness(some: Floats, others: Floats) -> Floats:
    """Return the squared distance between tints, in units of one paint's usual scatter."""
    apart, wheel = some - others, (some + others)[..., :2] / 2
    in_saturation = (apart[..., :2] * wheel).sum(-1) ** 2 / ((wheel**2).sum(-1) + GREYISH**2)
    in_hue = (apart[..., :2] ** 2).sum(-1) - in_saturation
    return np.asarray(
        in_hue / HUE_SPREAD**2 + in_saturation / SATURATION_SPREAD**2 + (apart[..., 2] / BRIGHTNESS_SPREAD) ** 2
    )


def are_alike(a: Shade, b: Shade) -> bool:
    """Say whether marbles of two shades would now and then be taken for each other."""
    return bool(unlikeness(*tints(np.array([a, b], np.float32))) < TOO_ALIKE)


def are_one_paint(a: Shade, b: Shade) -> bool:
    """Say whether glare or a shadow could be all that differs between two marbles."""
    return bool(unlikeness(*tints(np.array([a, b], np.float32))) < ONE_PAINT)


def usual_shade(shades: Sequence[Shade]) -> Shade:
    blue, green, red = np.median(shades, 0).round().tolist()
    return blue, green, red
