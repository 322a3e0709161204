"""Finds the coloured disc: first where all four paints meet, and then its true centre and rim."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice.spinner.paints import CLOSE_PX, LEAST_SHARE, MIDDLE, PAINT_HUES, paints_in, rays_from, votes_for_paints
from vision.pictures import Box, Floats, Picture, patch, scaled

SEARCH_PX = 160  # the long side of the picture that is searched
WINDOWS = (7, 13, 25, 49)  # pixels; the widths of the squares in which all four paints are sought
RADIUS_IN_WINDOWS = 0.7  # the first guess at a disc's radius
FEWEST_PIXELS = 12  # of each paint; any fewer are the fringes of edges
MOST_PEAKS = 20  # places where the four colours meet that are noted
MOST_TRIED = 4  # the best of those are tried as discs
ROUGH_STRIDES = (6, 4, 2, 1)  # pixels of the close picture, whose width is four times the guessed radius
FINE_STRIDES = (2, 1, 0.5)  # the same, for a second try
INNER_RADII = 16  # so many steps along a ray lie within even a poorly guessed disc
NARROWEST_SECTOR = 0.15  # of a turn
MOSTLY = 0.5  # of the rays; where fewer have their own paint, the disc has ended


class Disc(NamedTuple):
    x: float
    y: float
    radius: float


def _meeting_places(paints: Picture) -> list[tuple[int, int, int]]:
    """Return x, y and a window's width for the places where all four colours lie together."""
    layers = [(paints == index) * np.uint8(255) for index in range(len(PAINT_HUES))]
    scarcest = min(map(np.count_nonzero, layers))
    peaks: list[tuple[float, int, int, int]] = []
    for window in (window for window in WINDOWS if scarcest > max(LEAST_SHARE * window**2, FEWEST_PIXELS)):
        shares = (cv2.blur(layer, (window, window), borderType=cv2.BORDER_CONSTANT) for layer in layers)
        rarest = reduce(np.minimum, shares)
        while len(peaks) < MOST_PEAKS:
            _, share, _, (x, y) = cv2.minMaxLoc(rarest)
            if share <= LEAST_SHARE * 255:
                break
            peaks.append((share, x, y, window))
            rarest[Box.around(x, y, 2 * window).slices] = 0
    return [(x, y, window) for _, x, y, window in sorted(peaks, reverse=True)[:MOST_TRIED]]


def _centre(paints: Picture, strides: tuple[float, ...]) -> Floats:
    """Return the point from which each ray stays one colour."""
    centre: Floats = np.full(2, MIDDLE, np.float32)
    steps, radii = np.mgrid[-1:2, -1:2].reshape(2, -1).T.astype(np.float32), np.linspace(5, 29, 7, dtype=np.float32)
    for stride in strides:
        tried = centre + steps * np.float32(stride)
        votes = votes_for_paints(paints[rays_from(tried, radii, 90)])
        centre = tried[(votes.sum(-1) - votes.max(-1)).sum(-1).argmin()]
    return centre


def _rim(paints: Picture, centre: Floats) -> float | None:
    radii = np.arange(8, CLOSE_PX // 2, dtype=np.float32)
    rays = paints[rays_from(centre[None], radii, 120)][0]
    sector = votes_for_paints(rays[:, :INNER_RADII]).argmax(-1)
    if any((sector == index).mean() <= NARROWEST_SECTOR for index in range(len(PAINT_HUES))):
        return None
    agreeing = [(rays[sector == index] == index).mean(0) for index in range(len(PAINT_HUES))]
    # One colour may run on into a cloth of that colour, so go by the middle two.
    painted = np.median(agreeing, 0) > MOSTLY
    if not painted[:INNER_RADII].any():
        return None
    first = int(painted.argmax())
    return float(radii[first + np.argmin(np.append(painted[first:], False)) - 1] + 0.5)


def _improved(picture: Picture, guess: Disc, strides: tuple[float, ...]) -> Disc | None:
    width = 4 * guess.radius
    paints, per_pixel = paints_in(patch(picture, guess.x, guess.y, width, CLOSE_PX, smooth=False)), width / CLOSE_PX
    centre = _centre(paints, strides)
    if (rim := _rim(paints, centre)) is None:
        return None
    dx, dy = (centre - MIDDLE) * per_pixel
    return Disc(guess.x + float(dx), guess.y + float(dy), rim * per_pixel)


def discs_in(picture: Picture, box: Box) -> Iterator[Disc]:
    """Yield what may be spinners, likeliest first."""
    part = picture[box.slices]
    factor = min(SEARCH_PX / max(part.shape), 1)
    step = max(int(0.4 / factor), 1)  # flat paint needs no averaging, so most of the shrinking skips pixels
    for x, y, window in _meeting_places(paints_in(scaled(part[::step, ::step], factor * step))):
        guess = Disc(box.left + (x + 0.5) / factor, box.top + (y + 0.5) / factor, RADIUS_IN_WINDOWS * window / factor)
        if (better := _improved(picture, guess, ROUGH_STRIDES)) and (best := _improved(picture, better, FINE_STRIDES)):
            yield best
