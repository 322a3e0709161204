"""Reads the arrow on a spinner's disc. Places on the disc are complex numbers, in radii from its centre."""

import math
from dataclasses import dataclass
from functools import reduce
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.spinner.disc import Disc, discs_in
from vision.dice.spinner.paints import (
    CLOSE_PX,
    LEAST_SHARE,
    MIDDLE,
    NO_PAINT,
    PAINT_HUES,
    paints_in,
    rays_from,
    votes_for_paints,
)
from vision.pictures import Box, Mask, Picture, patch

WITHIN_RIM = 0.92  # radii; further out are the printed rim and the card
ARROW_CONTRAST = 0.35  # of the usual distance between two of the paints
ARROW_SHARES = (0.02, 0.3)  # the least and the most of the disc that an arrow covers
STRAIGHTNESS = 0.4  # a thin line has 1, and a cross or a blot has 0
HUB = 0.15  # radii; the pin and its washer lie within this
HALF_SHAFT = 0.1  # radii from the arrow's axis
HALF_HEAD = 0.25  # radii from the arrow's axis
RIM_TO_RIM = 0.88  # a line that reaches this far both ways is a gap between cards
FEWEST_PIXELS = 40  # in half an arrow; any fewer are a speck
TAPER_WEIGHT = 0.5  # beside its length
FEWEST_VOTES = 2  # a ray with less paint than this is hidden by the arrow
ON_THE_LINE = 4  # degrees from a line between two colours, within which the spin does not count
Points = NDArray[np.complexfloating[Any, Any]]
_OFFSETS = np.linspace(-1, 1, CLOSE_PX, dtype=np.float32)
_INSIDE = np.hypot(_OFFSETS[:, None], _OFFSETS) < WITHIN_RIM


@dataclass(frozen=True)
class Spinner:
    x: float
    y: float
    radius: float
    heading: float
    """The arrow's direction, in degrees clockwise from the picture's x axis."""
    at_head: tuple[str, ...]
    """One colour, or two if the arrow is on a line."""
    at_tail: str
    pointedness: float
    """How much more the head looks like one than the tail does."""


def _arrow(close: Picture, paints: Picture) -> Mask | None:
    """Return the pixels that are none of the four paints, or None if a paint is lacking."""
    samples = [close[::3, ::3][(_INSIDE & (paints == index))[::3, ::3]] for index in range(len(PAINT_HUES))]
    if min(map(len, samples)) < LEAST_SHARE * _INSIDE[::3, ::3].sum():
        return None
    shades = np.array([np.median(sample, 0) for sample in samples])
    apart = np.median(np.linalg.norm(shades[:, None] - shades, axis=2))
    offsets = (cv2.absdiff(close, cv2.repeat(shade.astype(np.uint8)[None, None], *_INSIDE.shape)) for shade in shades)
    nearest = np.sqrt(reduce(np.minimum, (cv2.transform(o.astype(np.float32) ** 2, np.ones((1, 3))) for o in offsets)))
    unlike = ((nearest > ARROW_CONTRAST * apart) | (paints == NO_PAINT)) & _INSIDE
    # Opening removes the blur and the printed lines between sectors.
    opened = cv2.morphologyEx(unlike.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    # A speck beyond the tail would make that seem the longer end.
    parts = np.asarray(cv2.connectedComponents(opened)[1], np.intp)
    return np.asarray((opened > 0) & (np.bincount(parts.ravel())[parts] >= FEWEST_PIXELS))


def _axis(points: Points) -> complex | None:
    """Return one of the two ways that the points run, if they form an arrow."""
    # Squaring folds head and tail together. Four cards with gaps between them make a cross, which cancels out.
    folded, share = (points**2).sum(), len(points) / _INSIDE.sum()
    if not ARROW_SHARES[0] < share < ARROW_SHARES[1] or abs(folded) < STRAIGHTNESS * (np.abs(points) ** 2).sum():
        return None
    axis = complex(np.exp(0.5j * np.angle(folded)))
    turned = points / axis
    shaft = turned.real[np.abs(turned.imag) < HALF_SHAFT]
    return axis if shaft.size and min(shaft.max(), -shaft.min()) <= RIM_TO_RIM else None


def _pointedness(turned: Points) -> float:
    """Return how much the half of the arrow that lies along +x looks like its head: long, and tapering to a point."""
    lengths = turned.real[(turned.real > HUB) & (np.abs(turned.imag) < HALF_HEAD)]
    if len(lengths) < FEWEST_PIXELS:
        return 0.0
    reach = float(np.percentile(lengths, 99))
    widths = np.histogram(lengths, 6, (reach * 0.4, reach + 1e-3))[0]
    return reach + TAPER_WEIGHT * float(1 - widths[-1] / max(widths.max(), 1))


def _paints_about(heading: float, uncovered: Picture) -> list[str]:
    """Return the paint at the heading, a little before it, a little after it, and opposite it."""
    radii = np.linspace(0.3, 0.95, 24, dtype=np.float32) * CLOSE_PX / 2
    votes = votes_for_paints(uncovered[rays_from(np.full((1, 2), MIDDLE, np.float32), radii, 360)][0])
    shown = np.flatnonzero(votes.max(1) >= FEWEST_VOTES)
    headings = (heading, heading - ON_THE_LINE, heading + ON_THE_LINE, heading + 180)
    nearest = (shown[np.abs((shown - degrees + 180) % 360 - 180).argmin()] for degrees in headings)
    return [list(PAINT_HUES)[votes[ray].argmax()] for ray in nearest]


def _read(picture: Picture, disc: Disc) -> Spinner | None:
    close = patch(picture, disc.x, disc.y, 2 * disc.radius, CLOSE_PX, smooth=False)
    paints = paints_in(close)
    if (arrow := _arrow(close, paints)) is None:
        return None
    rows, columns = np.nonzero(arrow)
    points = _OFFSETS[columns] + 1j * _OFFSETS[rows]
    if (axis := _axis(points)) is None:
        return None
    lead = _pointedness(points / axis) - _pointedness(-points / axis)
    heading = math.degrees(np.angle(axis if lead > 0 else -axis)) % 360
    *at_head, at_tail = _paints_about(heading, np.where(arrow, np.uint8(NO_PAINT), paints))
    return Spinner(*disc, heading, tuple(dict.fromkeys(at_head)), at_tail, abs(lead))


def find_spinner(picture: Picture, box: Box) -> Spinner | None:
    return next(filter(None, (_read(picture, disc) for disc in discs_in(picture, box))), None)
