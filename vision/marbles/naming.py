"""Names marbles' colours. All are named at once, so that each name is judged beside the others and the light.

Marbles that look the same form a group. The first group to take a name must suit that name under the one light that
suits the rest; a later one must look like the groups that bear it already. The likeliest namings are all kept.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.marbles.paints import Palette
from vision.marbles.shades import BRIGHTNESS_SPREAD, DEPTH_SPREAD, HUE_SPREAD, unlikeness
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
    peak = 0.073 / (HUE_SPREAD * DEPTH_SPREAD * BRIGHTNESS_SPREAD)
    away = unlikeness(some[:, None], others) / 5
    same, similar = (np.square(np.square(1 / (1 + away / wider**2))) / wider**3 for wider in (1, SECOND_SHADES_DIFFER))
    return np.asarray(peak * (same + SECOND_SHADE * similar))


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
        """Name the groups one after another, keeping the likeliest ways so far."""
        if not len(shades):
            return Namings(np.zeros((1, 0), np.intp), np.zeros(1), self._palette.lights)
        members = _grouped(self._palette.tints(shades))
        sizes, choices = members.sum(1), len(self._most)
        means = members @ shades / sizes[:, None]
        suits, kinship = _with_unlisted(self._palette.densities(means)), _kinship(*[self._palette.tints(means)] * 2)
        log_odds, lights, borne = np.zeros(1), self._palette.lights[None], np.zeros((1, choices, len(sizes)))
        for group, size in enumerate(sizes):
            counts = borne.sum(2)
            as_kin = borne @ kinship[group] / np.maximum(counts, 1)
            afresh = np.where(counts > 0, ODD_SHADE, self._first_of_a_name)
            chances = as_kin + afresh * (lights @ suits[:, group])
            too_many = np.clip(counts + size - self._most, 0, size)
            totals = log_odds[:, None] + np.log(chances) + too_many * np.log(ONE_TOO_MANY)
            way, name = np.divmod(np.argsort(-totals, None)[:NAMINGS_KEPT], choices)
            seen = as_kin[way, name, None] + afresh[way, name, None] * suits[:, group, name].T
            log_odds, lights, borne = totals[way, name], lights[way] * seen / chances[way, name, None], borne[way]
            borne[np.arange(len(way)), name, group] = size
        return Namings(borne.argmax(1)[:, members.argmax(0)], log_odds - log_odds[0], lights[0], log_odds[0])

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
