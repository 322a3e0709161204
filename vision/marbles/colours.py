"""Names marbles' colours. Marbles are first sorted into alike groups, so that each name is judged beside the others."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.marbles.reading import Shade
from vision.marbles.rims import sample
from vision.pictures import Floats, Picture

# For each name: hue in degrees and its spread, then the range of saturation and the range of brightness.
LOOKS = {
    "red": (358, 9, 0.55, 1.0, 0.3, 1.0),
    "orange": (22, 7, 0.6, 1.0, 0.55, 1.0),
    "yellow": (49, 8, 0.45, 1.0, 0.55, 1.0),
    "green": (125, 32, 0.3, 1.0, 0.2, 1.0),
    "blue": (215, 17, 0.35, 1.0, 0.25, 1.0),
    "purple": (288, 27, 0.25, 0.9, 0.1, 0.8),
    "pink": (345, 18, 0.2, 0.55, 0.7, 1.0),
    "brown": (15, 18, 0.25, 0.85, 0.1, 0.45),
    "black": (0, 1000, 0.0, 0.3, 0.0, 0.22),
    "white": (0, 1000, 0.0, 0.22, 0.75, 1.0),
}
SAME_PAINT = 0.2
"""Groups nearer than this in tint are one group."""
SHARING_COST = 3.0
"""What it costs for two plainly different groups to have one name."""
CLOSE_CALL = 1.0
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
    brightness = shades.max(1, keepdims=True) + 25
    blue, green, red = (shades / brightness).T
    return np.stack([1.3 * (red - green), 0.8 * ((red + green) / 2 - blue), 0.3 * np.log(brightness[:, 0])], 1).astype(
        np.float32
    )


def are_alike(a: Shade, b: Shade) -> bool:
    return bool(np.linalg.norm(np.diff(tints(np.array([a, b], np.float32)), axis=0)) < 1.25 * SAME_PAINT)


def _misfits(shades: Floats, names: Sequence[str], white: float) -> Floats:
    """Return how badly each name fits each shade."""
    hue, saturation, value = cv2.cvtColor(shades[None] / 255, cv2.COLOR_BGR2HSV)[0].T[..., None]
    centre, spread, palest, deepest, darkest, brightest = np.array([LOOKS[name] for name in names]).T
    # Hue means little in what is nearly grey or nearly black.
    blur = 3 / (saturation * value + 0.01) ** 0.75
    off_hue = ((hue - centre + 180) % 360 - 180) / np.hypot(spread, blur)
    off_saturation = (saturation - np.clip(saturation, palest, deepest)) / (0.1 + 0.02 / (value + 0.02))
    off_value = (value / white - np.clip(value / white, darkest, brightest)) / 0.13
    return np.asarray(3 * np.log1p((off_hue**2 + off_saturation**2 + off_value**2) / 5), np.float32)


def _groups(points: Floats) -> NDArray[np.intp]:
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


def _name_groups(misfits: Floats, sharing: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Return the cheapest naming that changing or swapping names can reach, and what each other name would add."""
    named, everyone = misfits.argmin(1), np.arange(len(misfits))
    while True:
        costs = misfits + sharing @ np.eye(misfits.shape[1])[named]
        extra = costs - costs[everyone, named][:, None]
        swaps = extra[:, named] + extra[:, named].T - 2 * sharing * (named[:, None] != named)
        if extra.min() < -1e-6:
            group, name = np.unravel_index(extra.argmin(), extra.shape)
            named[group] = name
        elif swaps.min() < -1e-6:
            pair = list(np.unravel_index(swaps.argmin(), swaps.shape))
            named[pair] = named[pair[::-1]]
        else:
            for other in everyone:
                extra[:, named[other]] = np.minimum(extra[:, named[other]], swaps[:, other])
            return named, np.asarray(extra, np.float32)


def name_colours(
    shades: Floats, names: Sequence[str], learnt: Mapping[str, Shade], white: float
) -> list[tuple[str, str | None]]:
    """Return each marble's colour and, in a close call, the next best. `white` is the brightest level in view."""
    points = tints(shades)
    group = _groups(points)
    members = np.eye(group.max() + 1, dtype=np.float32)[group].T
    members /= members.sum(1, keepdims=True)
    centres, misfits = members @ points, _misfits(members @ shades, names, white)
    for column, name in enumerate(names):
        if name in learnt:
            off = np.linalg.norm(centres - tints(np.array([learnt[name]], np.float32)), axis=1) / SAME_PAINT
            misfits[:, column] = 0.4 * misfits[:, column] + 2 * np.log1p(off**2)
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / SAME_PAINT
    named, extra = _name_groups(misfits, np.asarray(SHARING_COST * np.clip((apart - 0.8) / 1.2, 0, 1), np.float32))
    # A marble goes with the nearest group, which need not be the one that it first joined.
    distances = np.linalg.norm(points[:, None] - centres, axis=2)
    answers = []
    for away in distances:
        own = int(away.argmin())
        doubts = extra[own].copy()
        np.minimum.at(doubts, named, 6 * CLOSE_CALL * (away - away[own]) / (away + away[own] + 1e-6))
        doubts[named[own]] = np.inf
        answers.append((names[named[own]], names[doubts.argmin()] if doubts.min() < CLOSE_CALL else None))
    return answers
