"""Finds a four-colour spinner and reads where its arrow points."""

import math
from dataclasses import dataclass
from functools import cache, reduce

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Box, Floats, Mask, Picture, patch, scaled

SECTORS = {"red": (335, 375), "yellow": (36, 74), "green": (74, 178), "blue": (178, 262)}
"""Degrees of hue. They can be wide, since a spinner has no other colours."""
NO_PAINT = len(SECTORS)
LEAST_SATURATION, LEAST_VALUE = 70, 45
SEARCH_PX, CLOSE_PX = 160, 128
WINDOWS = (7, 13, 25, 49)
LEAST_SHARE = 0.07  # of a window, for each of the four colours
FEWEST_PIXELS = 12
RIM_TO_RIM = 0.88  # radii; a line that reaches this far both ways is a gap between cards
ON_THE_LINE = 4  # degrees
ARROW_CONTRAST = 0.35  # of the usual distance between two of the paints


@dataclass(frozen=True)
class Spinner:
    x: float
    y: float
    radius: float
    heading: float
    """The arrow's direction, in degrees clockwise from the picture's x axis."""
    colour: str
    on_line: bool
    head_is_plain: bool


@cache
def _paint_by_hue() -> Picture:
    by_hue = np.full(256, NO_PAINT, np.uint8)
    for index, (start, end) in enumerate(SECTORS.values()):
        by_hue[np.arange(start, end) % 360 // 2] = index
    return by_hue


def _paints(picture: Picture) -> Picture:
    """Return each pixel's index in SECTORS."""
    hue, saturation, value = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV))
    dull = (saturation <= LEAST_SATURATION) | (value <= LEAST_VALUE)
    return np.asarray(np.maximum(cv2.LUT(hue, _paint_by_hue()), dull * np.uint8(NO_PAINT)), np.uint8)


def _meeting_places(paints: Picture) -> list[tuple[int, int, int]]:
    """Return x, y and a window's width for the places where all four colours lie together."""
    layers, places = (
        [(paints == index) * np.uint8(255) for index in range(len(SECTORS))],
        list[tuple[float, int, int, int]](),
    )
    scarcest = min(map(np.count_nonzero, layers))
    for window in (window for window in WINDOWS if scarcest > max(LEAST_SHARE * window**2, FEWEST_PIXELS)):
        rarest = reduce(
            np.minimum, (cv2.blur(layer, (window, window), borderType=cv2.BORDER_CONSTANT) for layer in layers)
        )
        while len(places) < 20 and (peak := cv2.minMaxLoc(rarest))[1] > LEAST_SHARE * 255:
            places.append((peak[1], peak[3][0], peak[3][1], window))
            rarest[Box.around(peak[3][0], peak[3][1], 2 * window).slices] = 0
    return [(x, y, window) for _, x, y, window in sorted(places, reverse=True)[:4]]


def _rays(centres: Floats, radii: Floats, angles: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return rows and columns, by centre, angle and radius."""
    turns = np.linspace(0, 2 * np.pi, angles, endpoint=False)[:, None]
    x, y = centres[:, 0, None, None] + np.cos(turns) * radii, centres[:, 1, None, None] + np.sin(turns) * radii
    return np.clip(y + 0.5, 0, CLOSE_PX - 1).astype(np.intp), np.clip(x + 0.5, 0, CLOSE_PX - 1).astype(np.intp)


def _votes(along_rays: Picture) -> NDArray[np.intp]:
    return np.stack([(along_rays == index).sum(-1) for index in range(len(SECTORS))], -1)


def _disc(picture: Picture, x: float, y: float, radius: float) -> tuple[float, float, float] | None:
    """Improve a guess at the coloured disc: its centre is the point from which each ray stays one colour."""
    per_pixel = 4 * radius / CLOSE_PX
    paints, centre = _paints(patch(picture, x, y, 4 * radius, CLOSE_PX)), np.full(2, (CLOSE_PX - 1) / 2, np.float32)
    steps = np.mgrid[-1:2, -1:2].reshape(2, -1).T.astype(np.float32)
    for stride in (6, 4, 2, 1, 0.5):
        tried = centre + steps * np.float32(stride)
        votes = _votes(paints[_rays(tried, np.linspace(5, 29, 7, dtype=np.float32), 90)])
        centre = tried[(votes.sum(-1) - votes.max(-1)).sum(-1).argmin()]
    radii = np.arange(8, CLOSE_PX // 2, dtype=np.float32)
    rays = paints[_rays(centre[None], radii, 120)][0]
    sector = _votes(rays[:, :16]).argmax(-1)
    agreeing = [
        (rays[sector == index] == index).mean(0) for index in range(len(SECTORS)) if (sector == index).mean() > 0.15
    ]
    if len(agreeing) < len(SECTORS):
        return None
    # One colour may run on into a cloth of that colour, so go by the middle two.
    painted = np.median(agreeing, 0) > 0.5
    if not painted[:16].any():
        return None
    first = int(painted.argmax())
    rim = radii[first + np.argmin(np.append(painted[first:], False)) - 1]
    dx, dy = (centre - (CLOSE_PX - 1) / 2) * per_pixel
    return x + float(dx), y + float(dy), float(rim + 0.5) * per_pixel


def _arrow(close: Picture, paints: Picture, inside: Mask) -> Mask:
    shades = np.array([np.median(close[::3, ::3][(inside & (paints == i))[::3, ::3]], 0) for i in range(len(SECTORS))])
    apart = np.median(np.linalg.norm(shades[:, None] - shades, axis=2))
    offsets = (cv2.absdiff(close, cv2.repeat(shade.astype(np.uint8)[None, None], *inside.shape)) for shade in shades)
    nearest = np.sqrt(reduce(np.minimum, (cv2.transform(o.astype(np.float32) ** 2, np.ones((1, 3))) for o in offsets)))
    unlike = ((nearest > ARROW_CONTRAST * apart) | (paints == NO_PAINT)) & inside
    # Opening removes the blur and the printed lines between sectors.
    return np.asarray(cv2.morphologyEx(unlike.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)) > 0)


def _pointedness(along: Floats, across: Floats) -> float:
    """Return how much one half of the arrow looks like its head: long, wide, and tapering to a point."""
    lengths = along[(along > 0.15) & (np.abs(across) < 0.25)]
    if len(lengths) < 8:
        return 0.0
    reach = float(np.percentile(lengths, 99))
    widths = np.histogram(lengths, 6, (reach * 0.4, reach + 1e-3))[0]
    return reach + 0.5 * float(1 - widths[-1] / max(widths.max(), 1))


def _read(picture: Picture, x: float, y: float, radius: float) -> Spinner | None:
    close = patch(picture, x, y, 2 * radius, CLOSE_PX)
    paints, offsets = _paints(close), np.linspace(-1, 1, CLOSE_PX, dtype=np.float32)
    inside = np.hypot(offsets[:, None], offsets) < 0.92
    if min((paints[::3, ::3][inside[::3, ::3]] == index).mean() for index in range(len(SECTORS))) < LEAST_SHARE:
        return None
    arrow = _arrow(close, paints, inside)
    rows, columns = np.nonzero(arrow)
    points = offsets[columns] + 1j * offsets[rows]
    # Squaring folds head and tail together. Four cards with gaps between them make a cross, which cancels out.
    folded = (points**2).sum()
    if not 0.02 < arrow.sum() / inside.sum() < 0.3 or abs(folded) < 0.4 * (np.abs(points) ** 2).sum():
        return None
    axis = np.exp(0.5j * np.angle(folded))
    turned = points / axis
    on_axis = turned.real[np.abs(turned.imag) < 0.1]
    if not on_axis.size or min(on_axis.max(), -on_axis.min()) > RIM_TO_RIM:
        return None
    lead = _pointedness(turned.real, turned.imag) - _pointedness(-turned.real, turned.imag)
    heading = math.degrees(np.angle(axis if lead > 0 else -axis)) % 360
    centre, radii = (
        np.full((1, 2), (CLOSE_PX - 1) / 2, np.float32),
        np.linspace(0.3, 0.95, 24, dtype=np.float32) * CLOSE_PX / 2,
    )
    votes = _votes(np.where(arrow, np.uint8(NO_PAINT), paints)[_rays(centre, radii, 360)][0])
    shown = np.flatnonzero(votes.max(1) >= 2)
    left, here, right = (
        int(votes[shown[np.abs((shown - heading - off + 180) % 360 - 180).argmin()]].argmax())
        for off in (-ON_THE_LINE, 0, ON_THE_LINE)
    )
    return Spinner(x, y, radius, heading, list(SECTORS)[here], on_line=left != right, head_is_plain=abs(lead) > 0.12)


def find_spinner(picture: Picture, box: Box) -> Spinner | None:
    part = picture[box.slices]
    factor = min(SEARCH_PX / max(part.shape), 1)
    small = scaled(part[:: (step := max(int(0.4 / factor), 1)), ::step], factor * step)
    for x, y, window in _meeting_places(_paints(small)):
        disc: tuple[float, float, float] | None = (
            box.left + (x + 0.5) / factor,
            box.top + (y + 0.5) / factor,
            0.7 * window / factor,
        )
        for _ in range(2):
            disc = disc and _disc(picture, *disc)
        if disc and (spinner := _read(picture, *disc)):
            return spinner
    return None
