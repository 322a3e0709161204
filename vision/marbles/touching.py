"""Judges which marbles touch, from the gaps between them."""

from typing import NamedTuple

import numpy as np

from vision.pictures import Floats

NEIGHBOURHOOD = 5  # diameters, within which perspective hardly changes a marble's size
# Gaps between two rims, in diameters.
WIDEST_GAP = 0.4  # two marbles that are further apart are not compared
TOUCHING_GAP = 0.04  # half a millimetre: nobody at the table could see less
USUAL_GAP = 0.01  # what is measured between balls that truly touch
USUAL_SCATTER = 0.012  # its standard deviation
BIAS = 0.02  # how far a lens, a leaning camera or a shadow may shift the gaps of a whole picture

DEGREES_OF_FREEDOM = 6  # of Student's t distribution, which the measured gaps follow
PEAK_DENSITY = 1 / 2.6  # of that distribution, at a scatter of 1
LOGITS_A_DEVIATION = 1.7  # at this slope, the logistic curve is close to the normal distribution's
SCATTER_PAIRS = 3  # how many of a picture's own pairs the usual scatter is worth, as a prior
REFITS = 3  # rounds of expectation maximisation


class Pair(NamedTuple):
    first: int
    second: int
    log_odds: float
    """The logarithm of the odds that they touch."""


def distances(centres: Floats) -> Floats:
    return np.asarray(np.hypot(centres[:, None, 0] - centres[:, 0], centres[:, None, 1] - centres[:, 1]))


def neighbour_weights(apart: Floats, diameter: float) -> Floats:
    """Marbles are all one size, and only perspective makes some look larger. So each is judged by its neighbours."""
    return np.asarray(1 / (1 + (apart / (NEIGHBOURHOOD * diameter)) ** 2) ** 2)


def _log_odds_of_touching(gaps: Floats, scatter: Floats, near_misses: float) -> Floats:
    """`near_misses` is the density of pairs that are close but apart, for each pair that touches."""
    deviations = np.maximum(gaps, 0) / scatter
    tail = (DEGREES_OF_FREEDOM + 1) / 2 * np.log1p(deviations**2 / DEGREES_OF_FREEDOM)
    if_touching = np.log(PEAK_DENSITY / scatter) - tail
    if_apart = np.log(near_misses) - np.logaddexp(0, LOGITS_A_DEVIATION * (TOUCHING_GAP - gaps) / scatter)
    return np.asarray(if_touching - if_apart)


def _fitted(gaps: Floats, headings: Floats, rim_variances: Floats, presence: Floats) -> Floats:
    """Return each pair's log odds of touching, by expectation maximisation over the whole picture.

    It learns how the picture's gaps are biased in each direction, how widely they scatter, and how many are near
    misses: magnets leave none, and plain marbles do.
    """
    bias_terms = np.c_[np.ones(len(gaps)), np.cos(2 * headings), np.sin(2 * headings)]
    unbiased, scatter, near_misses = gaps, np.sqrt(USUAL_SCATTER**2 + rim_variances), 0.5
    for _ in range(REFITS):
        touches = presence / (1 + np.exp(-_log_odds_of_touching(unbiased, scatter, near_misses)))
        # An outlier, such as one marble that has climbed on another, gets little weight.
        weights = touches / (scatter**2 + unbiased**2 / DEGREES_OF_FREEDOM)
        normal_matrix = bias_terms.T * weights @ bias_terms + np.eye(3) / BIAS**2
        unbiased = gaps - bias_terms @ np.linalg.solve(normal_matrix, weights * gaps @ bias_terms)

        pairs = touches.sum() + SCATTER_PAIRS
        squares = touches @ np.minimum(unbiased**2, DEGREES_OF_FREEDOM * scatter**2)
        scatter = np.sqrt((squares + SCATTER_PAIRS * USUAL_SCATTER**2) / pairs + rim_variances)
        near_misses = ((presence - touches).sum() + 0.5) / WIDEST_GAP / pairs
    return _log_odds_of_touching(unbiased, scatter, near_misses)


def contacts(circles: Floats, ovals: Floats, presence: Floats) -> list[Pair]:
    """Return the pairs that are near each other. `presence` is the chance that each circle is a marble."""
    apart, own_radii = distances(circles), circles[:, 2]
    weights = neighbour_weights(apart, 2 * float(np.median(own_radii))) * (presence + 1e-3)
    weights /= weights.sum(1, keepdims=True)
    usual_radii, usual_ovals = weights @ own_radii, weights @ ovals
    # Away from the middle of the view a ball looks oval, but touching balls stay one narrow width apart.
    radii = usual_radii * (1 - np.linalg.norm(usual_ovals, axis=1))
    a, b = np.nonzero(np.triu(apart < (1 + WIDEST_GAP) * (radii[:, None] + radii), 1))
    gaps = apart[a, b] / (radii[a] + radii[b]) - 1 - USUAL_GAP
    across, down = (circles[a, :2] - circles[b, :2]).T
    # A rim that is unlike its neighbours' was badly measured, or is not that of a ball.
    oddness = (own_radii / usual_radii - 1) ** 2 + ((ovals - usual_ovals) ** 2).sum(1) / 2
    log_odds = _fitted(gaps, np.arctan2(down, across), (oddness[a] + oddness[b]) / 4, presence[a] * presence[b])
    return list(map(Pair, a.tolist(), b.tolist(), log_odds.tolist()))
