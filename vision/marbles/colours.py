"""Names marbles' colours. Marbles are first sorted into alike groups, so that each name is judged beside the others."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.marbles.reading import Shade
from vision.marbles.rims import sample
from vision.pictures import Floats, Picture

# For each name, the usual range of hue in degrees, of saturation, and of brightness.
LOOKS = {
    "red": (-12, 5, 0.58, 1.0, 0.4, 1.0),
    "orange": (14, 31, 0.6, 1.0, 0.6, 1.0),
    "yellow": (41, 59, 0.45, 1.0, 0.65, 1.0),
    "green": (72, 165, 0.3, 1.0, 0.25, 1.0),
    "blue": (192, 242, 0.35, 1.0, 0.25, 1.0),
    "purple": (262, 330, 0.25, 0.9, 0.1, 0.8),
    "pink": (-40, 10, 0.2, 0.52, 0.72, 1.0),
    "brown": (0, 35, 0.15, 0.9, 0.15, 0.5),
    "black": (0, 360, 0.0, 0.3, 0.0, 0.22),
    "white": (0, 360, 0.0, 0.22, 0.75, 1.0),
}
SAME_PAINT = 0.2
"""Groups nearer than this in tint are one group."""
SHARING_COST = 3.0
"""What it costs for two groups to have one name, as their tints part. A name that nothing bears costs too."""
UNUSED_COST = 1.5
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
    first, last, palest, deepest, darkest, brightest = np.array([LOOKS[name] for name in names]).T
    # Hue means little in what is nearly grey or nearly black.
    blur = 3.5 / (saturation * value + 0.01) ** 0.9
    off_hue = np.maximum(np.abs((hue - (first + last) / 2 + 180) % 360 - 180) - (last - first) / 2, 0) / blur
    off_saturation = (saturation - np.clip(saturation, palest, deepest)) / (0.07 + 0.04 / (value + 0.02))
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


def _neighbours(named: NDArray[np.intp], misfits: Floats) -> NDArray[np.intp]:
    """Return the namings in which one group is renamed, or takes the name of another that then takes a likely one."""
    groups, names = misfits.shape
    one, name = np.divmod(np.arange(groups * names), names)
    single = np.tile(named, (len(one), 1))
    single[np.arange(len(one)), one] = name
    likely = np.c_[misfits.argsort(1)[:, :2], np.full(groups, -1)]  # -1 stands for a swap
    taker, giver, choice = np.indices((groups, groups, likely.shape[1])).reshape(3, -1)
    double, rows = np.tile(named, (len(taker), 1)), np.arange(len(taker))
    double[rows, giver] = np.where(likely[giver, choice] < 0, named[taker], likely[giver, choice])
    double[rows, taker] = named[giver]
    return np.vstack([single, double])


def _name_groups(misfits: Floats, sharing: Floats, unused: float) -> tuple[NDArray[np.intp], Floats]:
    """Return the cheapest naming that small changes reach, and what each other name would add for each group."""
    named, everyone = misfits.argmin(1), np.arange(len(misfits))
    while True:
        namings = np.vstack([named, _neighbours(named, misfits)])
        bears = np.eye(misfits.shape[1], dtype=np.float32)[namings]
        costs = (bears * (misfits + sharing @ bears / 2)).sum((1, 2)) - unused * bears.max(1).sum(1)
        if costs.min() > costs[0] - 1e-3:
            extra = np.full(misfits.shape, np.inf, np.float32)
            np.minimum.at(extra, (everyone, namings), (costs - costs[0])[:, None])
            return named, extra
        named = namings[costs.argmin()]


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
    named, extra = _name_groups(
        misfits,
        np.asarray(SHARING_COST * np.log(np.maximum(apart, 1)), np.float32),
        UNUSED_COST * (len(names) < len(LOOKS)),
    )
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
