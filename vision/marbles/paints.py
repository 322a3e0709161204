"""What paint of each name looks like under each light that a room may have."""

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


class Lights(NamedTuple):
    gains: Floats
    contrasts: Floats
    chances: Floats

    @classmethod
    def of(cls, warmths: Floats, stops: Floats, contrasts: Sequence[float], spread: float) -> "Lights":
        """Every mix of the three, with a green cast, a purple one and none. Those that change little are likeliest."""
        warmth, cast, stop, contrast = np.array(list(itertools.product(warmths, (-1, 0, 1), stops, contrasts))).T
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
    """A squared distance is a weighted sum of these, so that one product of matrices gives them all."""
    return np.asarray(
        np.c_[(seen[:, :, None] * seen[:, None]).reshape(-1, 9), seen, np.ones(len(seen))].astype(np.float32)
    )


class Swatches(NamedTuple):
    """Some shades of one paint, each with how widely it may vary, under each light."""

    factors: Floats
    peaks: Floats

    @classmethod
    def of(cls, shades: Floats, lights: Lights, vagueness: float) -> "Swatches":
        ways = [lights.showing(shades + nudge) - lights.showing(shades - nudge) for nudge in _nudges(shades)]
        moves, middles = np.stack(ways, -1) * vagueness / 2, lights.showing(shades)[..., None]
        spreads = moves @ moves.swapaxes(2, 3) + SENSOR
        pulls = (sharpness := np.linalg.inv(spreads) / DEGREES_OF_FREEDOM) @ middles
        factors = [sharpness.reshape(*pulls.shape[:2], 9), -2 * pulls[..., 0], 1 + (pulls * middles).sum(2)]
        peaks = 0.067 / np.sqrt(np.linalg.det(spreads)) / len(shades)
        return cls(np.concatenate(factors, 2).astype(np.float32), peaks.astype(np.float32))

    def densities(self, terms: Floats, lights: slice | Sequence[int] = slice(None)) -> Floats:
        """Return how usual each tint is for this paint, by light and then by tint."""
        factors = self.factors[lights]
        away = (factors.reshape(-1, terms.shape[1]) @ terms.T).reshape(*factors.shape[:2], len(terms))
        return np.asarray((self.peaks[lights, None] @ np.square(np.square(np.square(1 / away))))[:, 0])


@cache
def _charted(codes: tuple[str, ...]) -> Swatches:
    return Swatches.of(_shades(codes), ROOMS, MAKERS_DIFFER)


@lru_cache(2 * len(CHART))
def _remembered(name: str, shade: Shade | None) -> Swatches:
    if shade is None:
        return Swatches.of(_shades(CHART[name]), CHANGES, MAKERS_DIFFER)
    return Swatches.of(np.array([shade]), CHANGES, LEARNT_DRIFTS)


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
        first = slice(None) if lights is None else [light for light in lights if light < rooms]
        second = slice(None) if lights is None else [light - rooms for light in lights if light >= rooms]
        families = [(self._charted, _terms(self.tints(shades)), first), (self._learnt, _terms(tints(shades)), second)]
        return np.concatenate(
            [np.stack([p.densities(terms, some) for p in paints], 2) for paints, terms, some in families if paints]
        )
