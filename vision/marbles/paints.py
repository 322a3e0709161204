"""What paint of each name looks like under each light that a room may have.

A paint is a mixture of Student's t distributions over tints, with one for each shade in which it is sold.
"""

import itertools
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from vision.marbles.shades import Shade, tints
from vision.pictures import Floats

CHART = {
    "red": ("c81e23", "96191e", "d73732", "a0323c", "d7411e", "dc2846"),
    "orange": ("f07319", "f05519", "f09128"),
    "yellow": ("f0cd23", "ebaf1e", "e6dc3c", "f0dc78"),
    "green": ("289641", "64af32", "145f37", "6eb473", "149678", "a0c332", "6e871e"),
    "blue": ("1e50be", "1982cd", "192d78", "6eaadc", "4b5f96", "14a5d7", "32289b"),
    "purple": ("73379b", "874682", "3c1c30", "a07dc3", "46286e"),
    "pink": ("f096aa", "eb5a8c", "e67d7d", "f0bec3", "e146a0"),
    "brown": ("553020", "37201b", "87502a", "96693c"),
    "black": ("1c1c1e", "343438"),
    "white": ("e6e6e1", "e4dabe", "b9b9b9"),
}
"""The shades in which each colour is commonly sold, as a camera shows them in white light."""
FLOORS = ("e6e6e6", "b4b4b4", "787878", "464646", "282828", "d2b48c", "a0703c", "5a3c28")
OTHER_FLOORS = 0.1  # density of tint; a cloth may be any colour
WARMTH = np.array([-0.4, 0, 0.25])  # what a living-room lamp adds to the logarithms of blue, green and red
CAST = np.array([0, 0.11, 0])  # what a fluorescent tube or a painted wall may add, or take away
CAST_ODDS = 0.2  # of either such cast, against none
MAKERS_DIFFER = 1.0  # times the nudges below, between one maker's paint and another's
LEARNT_DRIFTS = 0.4  # times the nudges, between two pictures of one set
SETS_SWAPPED = 0.02  # the chance that the marbles are not those whose shades were learnt
SENSOR = np.diag([0.02, 0.02, 0.06]) ** 2  # the covariance of a tint that noise alone gives
DEGREES_OF_FREEDOM = 13  # of Student's t distribution, whose tails allow for a paint far from any on the chart
PEAK_DENSITY = 0.067  # of that distribution, in three dimensions and with unit covariance


class Lights(NamedTuple):
    gains: Floats
    contrasts: Floats
    chances: Floats

    @classmethod
    def of(cls, warmths: Floats, stops: Floats, contrasts: Sequence[float], spread: float) -> "Lights":
        """Every mix of the three, with a green cast, a purple one and none. Those that change little are likeliest."""
        warmth, cast, stop, contrast = np.array(list(itertools.product(warmths, (-1, 0, 1), stops, contrasts))).T
        # Student's t distribution again, over how far the light is from white and from its usual strength.
        chances = (1 + (warmth**2 + stop**2) / spread**2 / 3) ** -2.5 * np.where(cast, CAST_ODDS, 1)
        gains = np.exp(warmth[:, None] * WARMTH + cast[:, None] * CAST) * 2 ** stop[:, None]
        return cls(gains, contrast, chances / chances.sum())

    def showing(self, shades: Floats) -> Floats:
        """Return the tints of some shades under each light."""
        toned = 255 * (np.maximum(shades, 0) / 255) ** self.contrasts[:, None, None]
        return tints(np.minimum(toned * self.gains[:, None], 255))


ROOMS = Lights.of(np.arange(-0.8, 2.5, 0.4), np.arange(-0.75, 1.3, 0.5), (0.8, 1.1, 1.5), spread=0.6)
CHANGES = Lights.of(np.arange(-1.2, 1.3, 0.3), np.arange(-1.6, 1.7, 0.4), (1.0,), spread=0.4)
"""How the light may have changed since some shades were learnt."""


def _shades(codes: Sequence[str]) -> Floats:
    return np.array([list(bytes.fromhex(code))[::-1] for code in codes], float)


def _nudges(shades: Floats) -> list[Floats]:
    """The ways in which one maker's shade differs from the next: brighter, paler, and each primary by itself."""
    return [0.2 * shades, 0.11 * (shades.max(1, keepdims=True) - shades), *(np.eye(3)[:, None] * (8 + 0.03 * shades))]


def _terms(seen: Floats) -> Floats:
    """Return each tint's quadratic, linear and constant terms, so that one matrix product gives all the distances."""
    quadratic = (seen[:, :, None] * seen[:, None]).reshape(-1, 9)
    return np.asarray(np.c_[quadratic, seen, np.ones(len(seen))], np.float32)


class Swatches(NamedTuple):
    """Some shades of one paint, each with how widely it may vary. Both arrays are by light and then by shade."""

    coefficients: Floats
    """Of a tint's terms. They give 1 plus its squared Mahalanobis distance over the degrees of freedom."""
    peaks: Floats
    """The density at the shade's own tint."""

    @classmethod
    def of(cls, shades: Floats, lights: Lights, vagueness: float) -> "Swatches":
        means = lights.showing(shades)[..., None]
        changes = [lights.showing(shades + nudge) - lights.showing(shades - nudge) for nudge in _nudges(shades)]
        deviations = np.stack(changes, -1) * vagueness / 2
        covariances = deviations @ deviations.swapaxes(2, 3) + SENSOR
        precisions = np.linalg.inv(covariances) / DEGREES_OF_FREEDOM
        weighted_means = precisions @ means
        quadratic = precisions.reshape(*means.shape[:2], 9)
        linear, constant = -2 * weighted_means[..., 0], 1 + (weighted_means * means).sum(2)
        peaks = PEAK_DENSITY / np.sqrt(np.linalg.det(covariances)) / len(shades)
        return cls(np.concatenate([quadratic, linear, constant], 2).astype(np.float32), peaks.astype(np.float32))

    def densities(self, terms: Floats, lights: slice | Sequence[int] = slice(None)) -> Floats:
        """Return how usual each tint is for this paint, by light and then by tint."""
        coefficients = self.coefficients[lights]
        distances = (coefficients.reshape(-1, terms.shape[1]) @ terms.T).reshape(*coefficients.shape[:2], len(terms))
        # The exponent is (13 + 3) / 2 = 8, and squaring is much quicker than a power.
        shares_of_peak = np.square(np.square(np.square(1 / distances)))
        return np.asarray((self.peaks[lights, None] @ shares_of_peak)[:, 0])


@cache
def _charted(codes: tuple[str, ...]) -> Swatches:
    return Swatches.of(_shades(codes), ROOMS, MAKERS_DIFFER)


@lru_cache(2 * len(CHART))
def _remembered(name: str, shade: Shade | None) -> Swatches:
    if shade is None:
        return Swatches.of(_shades(CHART[name]), CHANGES, MAKERS_DIFFER)
    return Swatches.of(np.array([shade]), CHANGES, LEARNT_DRIFTS)


def _densities(paints: list[Swatches], seen: Floats, lights: slice | Sequence[int]) -> Floats:
    terms = _terms(seen)
    return np.stack([paint.densities(terms, lights) for paint in paints], 2)


class Palette:
    """The paints that may be on the table. Its lights are the chart's rooms, then the changes since learning."""

    def __init__(self, names: Sequence[str], learnt: Mapping[str, Shade], floor: Floats, gain: float) -> None:
        """`gain` brings the picture to a usual brightness, as the chart has it."""
        self.names, self._gain = tuple(names), gain
        self._charted = [_charted(CHART[name]) for name in names]
        self._learnt = [_remembered(name, learnt.get(name)) for name in names] if learnt.keys() & names else []
        rooms = ROOMS.chances * (_charted(FLOORS).densities(_terms(tints(floor[None] * gain)))[:, 0] + OTHER_FLOORS)
        rooms /= rooms.sum()
        self.lights: Floats = np.r_[SETS_SWAPPED * rooms, CHANGES.chances] if self._learnt else rooms
        """The chance of each light, before any marble is seen."""

    def tints(self, shades: Floats) -> Floats:
        return tints(shades * np.float32(self._gain))

    def densities(self, shades: Floats, lights: Sequence[int] | None = None) -> Floats:
        """Return how usual each shade is for each name, by light, shade and name. `lights` picks some, in order."""
        rooms = len(ROOMS.chances)
        in_rooms = slice(None) if lights is None else [light for light in lights if light < rooms]
        since_learning = slice(None) if lights is None else [light - rooms for light in lights if light >= rooms]
        by_chart = _densities(self._charted, self.tints(shades), in_rooms)
        if not self._learnt:
            return by_chart
        return np.concatenate([by_chart, _densities(self._learnt, tints(shades), since_learning)])
