"""Names marbles' colours. All are named at once, so that each name is judged beside the others and the light.

Marbles that look the same form a group. The first group to take a name must suit that name under the one light that
suits the rest; a later one must look like the groups that bear it already. The likeliest namings are all kept.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.marbles.paints import Palette
from vision.marbles.shades import BRIGHTNESS_SPREAD, HUE_SPREAD, SATURATION_SPREAD, unlikeness
from vision.pictures import Floats

Indexes = NDArray[np.intp]
ONE_GROUP = 5.0  # unlikeness, within which marbles are named together
MOST_GROUPS = 20  # twice the colours that there are
NAMINGS_KEPT = 48  # the width of the beam search
LIGHTS_KEPT = 8  # the likeliest lights, under which each marble is then judged
ANY_PAINT = 0.2  # the density of tint of a thing that may be any colour
UNLISTED = 0.01  # the odds that a group has a colour that was not listed
SECOND_SHADE = 0.02  # the odds that marbles of one name are of two similar makes
ODD_SHADE = 0.1  # the odds that two makes share only the name
SECOND_SHADES_DIFFER = 4  # times as much as marbles of one make
LISTED = 20.0  # the odds that a colour which was listed is in view
UNTOLD = 0.5  # the odds for each colour, when none were listed
DEGREES_OF_FREEDOM = 5  # of the Student's t distribution that the tints of one make follow
PEAK_DENSITY = 0.073  # of that distribution, in three dimensions and with unit covariance
ONE_TOO_MANY = 0.2  # for each marble more than can be there; a few may be no marbles


class Namings(NamedTuple):
    """Names are indexes into the palette's. The one past the last stands for a colour that was not listed."""

    names: Indexes
    """By naming, likeliest first, then by marble."""
    log_odds: Floats
    """The logarithm of each naming's odds against the first."""
    lights: Floats
    """The chance of each light, given the first naming."""
    log_likelihood: float = 0
    """Of the first naming."""


def _kinship(some: Floats, others: Floats) -> Floats:
    """Return how usual it is for each of some tints to be of one paint with each of the others."""
    distances = unlikeness(some[:, None], others) / DEGREES_OF_FREEDOM

    def density(wider: float) -> Floats:
        # The exponent is (5 + 3) / 2 = 4, and squaring is much quicker than a power.
        return np.asarray(np.square(np.square(1 / (1 + distances / wider**2))) / wider**3)

    peak = PEAK_DENSITY / (HUE_SPREAD * SATURATION_SPREAD * BRIGHTNESS_SPREAD)
    return np.asarray(peak * (density(1) + SECOND_SHADE * density(SECOND_SHADES_DIFFER)))


def _grouped(tints: Floats) -> Floats:
    """Start a new group at whichever tint is furthest from all so far. Return who is in which, largest group first."""
    seeds = [unlikeness(tints, tints[0])]
    while (nearest := np.min(seeds, 0)).max() > ONE_GROUP and len(seeds) < MOST_GROUPS:
        seeds.append(unlikeness(tints, tints[nearest.argmax()]))
    members = np.eye(len(seeds), dtype=np.float32)[:, np.argmin(seeds, 0)]
    return members[np.argsort(-members.sum(1), kind="stable")]


def _with_unlisted(densities: Floats) -> Floats:
    return np.concatenate([densities, np.full((*densities.shape[:-1], 1), UNLISTED * ANY_PAINT, np.float32)], -1)


class Namer:
    def __init__(self, palette: Palette, is_told: bool, most: Mapping[str, int] | None) -> None:
        """`most` is how many of each colour can be in view, where that is known."""
        self._palette = palette
        self._first_of_a_name = np.array([*(LISTED if is_told else UNTOLD for _ in palette.names), 1])
        self._most = np.array([*(most[name] if most else np.inf for name in palette.names), np.inf])

    def namings(self, shades: Floats) -> Namings:
        """Name the groups one after another, keeping the likeliest namings so far: a beam search."""
        if not len(shades):
            return Namings(np.zeros((1, 0), np.intp), np.zeros(1), self._palette.lights)
        members = _grouped(self._palette.tints(shades))
        sizes, names = members.sum(1), len(self._most)
        means = members @ shades / sizes[:, None]
        suits = _with_unlisted(self._palette.densities(means))  # by light, group and name
        kinship = _kinship(self._palette.tints(means), self._palette.tints(means))

        # Each of these has a row for each naming in the beam.
        scores, lights = np.zeros(1), self._palette.lights[None]
        given = np.zeros((1, names, len(sizes)))  # how many marbles of each group have been given each name
        for group, size in enumerate(sizes):
            counts = given.sum(2)
            as_kin = given @ kinship[group] / np.maximum(counts, 1)
            as_new_make = np.where(counts > 0, ODD_SHADE, self._first_of_a_name)
            chances = as_kin + as_new_make * (lights @ suits[:, group])
            too_many = np.clip(counts + size - self._most, 0, size)
            totals = scores[:, None] + np.log(chances) + too_many * np.log(ONE_TOO_MANY)

            kept, name = np.divmod(np.argsort(-totals, None)[:NAMINGS_KEPT], names)
            under_each_light = as_kin[kept, name, None] + as_new_make[kept, name, None] * suits[:, group, name].T
            lights = lights[kept] * under_each_light / chances[kept, name, None]  # Bayes' rule
            scores, given = totals[kept, name], given[kept]
            given[np.arange(len(kept)), name, group] = size
        return Namings(given.argmax(1)[:, members.argmax(0)], scores - scores[0], lights[0], scores[0])

    def densities(self, shades: Floats, named: Indexes, namings: Namings) -> tuple[Floats, Floats]:
        """Return how usual each shade is for each name: beside those that were `named`, and by the chart alone."""
        tints, likeliest = self._palette.tints(shades), np.sort(np.argsort(-namings.lights)[:LIGHTS_KEPT])
        shares = namings.lights[likeliest] / namings.lights[likeliest].sum()
        suits = _with_unlisted(np.tensordot(shares, self._palette.densities(shades, likeliest.tolist()), 1))
        others = np.arange(len(shades))[:, None] != named
        bearers = np.eye(len(self._most), dtype=np.float32)[namings.names[0]]
        counts = others @ bearers
        as_kin = (_kinship(tints, tints[named]) * others) @ bearers / np.maximum(counts, 1)
        return np.asarray(as_kin + np.where(counts > 0, ODD_SHADE, self._first_of_a_name) * suits), suits
