"""Reads the marbles in a picture."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.marbles.colours import LOOKS, name_colours, shades_of
from vision.marbles.finding import LIKELY, find_marbles
from vision.marbles.reading import Marble, MarbleReading, Shade, link
from vision.marbles.rims import measure_rims
from vision.marbles.touching import contacts
from vision.networks import Spot
from vision.pictures import Box, Picture, is_dark, patch

SAME_AS_TABLE = 0.85  # correlation with the empty table


def _is_table(picture: Picture, empty: Picture | None, spot: Spot) -> bool:
    if empty is None or empty.shape != picture.shape:
        return False
    now, bare = (patch(view, spot.x, spot.y, 1.4 * spot.size, 12) for view in (picture, empty))
    return bool(
        cv2.matchTemplate(now, bare, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_AS_TABLE and bare.std(axis=(0, 1)).max() > 2
    )


def read_marbles(
    picture: Picture,
    *,
    colours: Sequence[str] | None = None,
    diameter: float | None = None,
    empty: Picture | None = None,
    shades: Mapping[str, Shade] | None = None,
    area: tuple[float, float, float] | None = None,
) -> MarbleReading:
    """Read a picture, or the circle `area` of it. Everything else that is given only helps."""
    box = Box.around(area[0], area[1], area[2] + (diameter or 50)) & Box.of(picture) if area else Box.of(picture)
    spots = (
        [spot for spot in find_marbles(picture, box, diameter) if not _is_table(picture, empty, spot)]
        if box.area
        else []
    )
    spots = [spot for spot in spots if area is None or math.dist((spot.x, spot.y), area[:2]) < area[2]]
    if not spots:
        return MarbleReading(dark=is_dark(picture))
    spots.sort(key=lambda spot: (spot.y, spot.x))
    proposed = np.array([(spot.x, spot.y, spot.size / 2) for spot in spots], np.float32)
    circles, ovals = measure_rims(picture, proposed)
    seen = shades_of(picture, circles)
    white = max(float(seen.max()), float(np.percentile(picture[::16, ::16].max(2), 95)), 110) / 255
    named = name_colours(seen, list(colours or LOOKS), shades or {}, white)
    marbles = [
        Marble(x, y, r, colour, (blue, green, red), rival, faint=spot.odds < LIKELY)
        for spot, (x, y, r), (blue, green, red), (colour, rival) in zip(
            spots, circles.tolist(), seen.tolist(), named, strict=True
        )
    ]
    pairs = [
        (link(marbles[a], marbles[b]), touching, close) for a, b, touching, close in contacts(circles, ovals, proposed)
    ]
    return MarbleReading(
        marbles=tuple(marble for marble, spot in zip(marbles, spots, strict=True) if spot.odds > 0),
        links=frozenset(pair for pair, touching, _ in pairs if touching),
        close_calls=frozenset(pair for pair, _, close in pairs if close),
        perhaps=tuple(marble for marble, spot in zip(marbles, spots, strict=True) if spot.odds <= 0),
        dark=is_dark(picture),
    )
