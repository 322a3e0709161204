"""Judges which marbles touch, from the gaps between them."""

from typing import NamedTuple

import numpy as np

from vision.pictures import Floats

NEIGHBOURHOOD = 5  # diameters
NEAR = 0.4  # this and the rest are gaps, in diameters
HAIR = 0.04  # half a millimetre: nobody at the table could see less
USUAL_GAP = 0.01  # what is measured between balls that truly touch
USUAL_SCATTER = 0.012  # its standard deviation
BIAS = 0.02  # how far a lens, a leaning camera or a shadow may shift the gaps of a whole picture
DEGREES_OF_FREEDOM = 6  # of Student's t distribution, which the measured gaps follow
SCATTER_PAIRS = 3  # how many of a picture's own pairs the usual scatter is worth, as a prior
REFITS = 3  # rounds of expectation maximisation


class Pair(NamedTuple):
    first: int
    second: int
    log_odds: float
    """The logarithm of the odds that they touch."""


def distances(centres: Floats) -> Floats:
    return np.asarray(np.hypot(centres[:, None, 0] - centres[:, 0], centres[:, None, 1] - centres[:, 1]))


def neighbourly(apart: Floats, diameter: float) -> Floats:
    """Marbles are all one size, and only perspective makes some look larger. So each is judged by its neighbours."""
    return np.asarray(1 / (1 + (apart / (NEIGHBOURHOOD * diameter)) ** 2) ** 2)


def _log_odds_of_touching(gaps: Floats, scatter: Floats, near_misses: float) -> Floats:
    """Magnets leave no near misses, and plain marbles do. The picture's wider gaps show which these are."""
    touching = -np.log(2.6 * scatter) - (DEGREES_OF_FREEDOM + 1) / 2 * np.log1p(
        (np.maximum(gaps, 0) / scatter) ** 2 / DEGREES_OF_FREEDOM
    )
    apart = np.log(near_misses) - np.logaddexp(0, 1.7 * (HAIR - gaps) / scatter)
    return np.asarray(touching - apart)


def contacts(circles: Floats, ovals: Floats, presence: Floats) -> list[Pair]:
    """Return the pairs that are near each other. `presence` is the chance that each circle is a marble."""
    apart, own = distances(circles), circles[:, 2]
    weights = neighbourly(apart, 2 * float(np.median(own))) * (presence + 1e-3)
    weights /= weights.sum(1, keepdims=True)
    # Away from the middle of the view a ball looks oval, but touching balls stay one narrow width apart.
    usual, usual_ovals = weights @ own, weights @ ovals
    radii = usual * (1 - np.linalg.norm(usual_ovals, axis=1))
    a, b = np.nonzero(np.triu(apart < (1 + NEAR) * (radii[:, None] + radii), 1))
    gaps = apart[a, b] / (radii[a] + radii[b]) - 1 - USUAL_GAP
    # A rim that is unlike its neighbours' was badly measured, or is not that of a ball.
    odd = (own / usual - 1) ** 2 + ((ovals - usual_ovals) ** 2).sum(1) / 2
    turns = 2 * np.arctan2(*(circles[a, 1::-1] - circles[b, 1::-1]).T)
    shifts, real = np.c_[np.ones(len(a)), np.cos(turns), np.sin(turns)], presence[a] * presence[b]
    left, scatter, near_misses = gaps, np.sqrt(USUAL_SCATTER**2 + (odd[a] + odd[b]) / 4), 0.5
    for _ in range(REFITS):
        touch = real / (1 + np.exp(-_log_odds_of_touching(left, scatter, near_misses)))
        pull = touch / (scatter**2 + left**2 / DEGREES_OF_FREEDOM)  # one that has climbed on another tells nothing
        left = gaps - shifts @ np.linalg.solve(shifts.T * pull @ shifts + np.eye(3) / BIAS**2, pull * gaps @ shifts)
        squares = touch @ np.minimum(left**2, DEGREES_OF_FREEDOM * scatter**2) + SCATTER_PAIRS * USUAL_SCATTER**2
        scatter = np.sqrt(squares / (touch.sum() + SCATTER_PAIRS) + (odd[a] + odd[b]) / 4)
        near_misses = ((real - touch).sum() + 0.5) / NEAR / (touch.sum() + SCATTER_PAIRS)
    return list(map(Pair, a.tolist(), b.tolist(), _log_odds_of_touching(left, scatter, near_misses).tolist()))
