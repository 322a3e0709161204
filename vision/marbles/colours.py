"""Names marbles' colours. All the paints are named at once, so that each name is judged beside the others."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.marbles.reading import Shade
from vision.marbles.shades import SAME_PAINT, paint_groups, tints
from vision.pictures import Floats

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
SHARING_COST = 3.0
"""What it costs for two groups to have one name, as their tints part. A name that nothing bears costs too."""
UNUSED_COST = 1.5
CLOSE_CALL = 1.0  # another naming that costs less than this much more raises a doubt
BETWEEN_GROUPS = 6 * CLOSE_CALL  # so a marble is in doubt when another group is under 1.4 times as far as its own
USUAL_WEIGHT, LEARNT_WEIGHT = 0.4, 2  # of the two misfits, once a colour's own shade is known
NO_GAIN = 1e-3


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
        if costs.min() > costs[0] - NO_GAIN:
            extra = np.full(misfits.shape, np.inf, np.float32)
            np.minimum.at(extra, (everyone, namings), (costs - costs[0])[:, None])
            return named, extra
        named = namings[costs.argmin()]


def _with_learnt(misfits: Floats, centres: Floats, learnt: Sequence[Shade | None]) -> Floats:
    for column, shade in enumerate(learnt):
        if shade:
            off = np.linalg.norm(centres - tints(np.array([shade], np.float32)), axis=1) / SAME_PAINT
            misfits[:, column] = USUAL_WEIGHT * misfits[:, column] + LEARNT_WEIGHT * np.log1p(off**2)
    return misfits


def _best_and_rival(away: Floats, named: NDArray[np.intp], extra: Floats) -> tuple[int, int | None]:
    """A marble goes with the nearest group, which need not be the one that it first joined."""
    own = int(away.argmin())
    doubts = extra[own].copy()
    np.minimum.at(doubts, named, BETWEEN_GROUPS * (away - away[own]) / (away + away[own] + 1e-6))
    doubts[named[own]] = np.inf
    return int(named[own]), int(doubts.argmin()) if doubts.min() < CLOSE_CALL else None


def name_colours(
    shades: Floats, names: Sequence[str], learnt: Mapping[str, Shade], white: float
) -> list[tuple[str, str | None]]:
    """Return each marble's colour and, in a close call, the next best. `white` is the brightest level in view."""
    points = tints(shades)
    group = paint_groups(points)
    members = np.eye(group.max() + 1, dtype=np.float32)[group].T
    members /= members.sum(1, keepdims=True)
    centres = members @ points
    misfits = _with_learnt(_misfits(members @ shades, names, white), centres, [learnt.get(name) for name in names])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / SAME_PAINT
    sharing = np.asarray(SHARING_COST * np.log(np.maximum(apart, 1)), np.float32)
    named, extra = _name_groups(misfits, sharing, UNUSED_COST if len(names) < len(LOOKS) else 0)
    answers = (_best_and_rival(away, named, extra) for away in np.linalg.norm(points[:, None] - centres, axis=2))
    return [(names[best], None if rival is None else names[rival]) for best, rival in answers]
