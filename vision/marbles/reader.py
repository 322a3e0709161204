"""Reads the marbles in a picture."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.marbles.colours import LOOKS, name_colours
from vision.marbles.finding import LIKELY, MOST_MARBLES, find_marbles
from vision.marbles.reading import Marble, MarbleReading, Shade, link
from vision.marbles.rims import measure_rims
from vision.marbles.shades import shades_of
from vision.marbles.touching import contacts
from vision.networks import Spot
from vision.pictures import Box, Floats, Picture, is_blurred, is_dark, patch

SAME_AS_TABLE = 0.85  # correlation with the empty table
FEATURELESS = 2  # levels; where the empty table varies less than this, a correlation means nothing
RIM_MARGIN = 50  # pixels around an area, for marbles on its edge whose size is not known
DIMMEST_WHITE = 110  # in a view with nothing brighter, dark marbles must not be taken for pale ones in poor light
Area = tuple[float, float, float]


def _is_table(picture: Picture, empty: Picture | None, spot: Spot) -> bool:
    if empty is None or empty.shape != picture.shape:
        return False
    now, bare = (patch(view, spot.x, spot.y, 1.4 * spot.size, 12) for view in (picture, empty))
    is_alike = cv2.matchTemplate(now, bare, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_AS_TABLE
    return bool(is_alike and bare.std(axis=(0, 1)).max() > FEATURELESS)


def _spots(picture: Picture, diameter: float | None, area: Area | None) -> list[Spot]:
    if area is None:
        return find_marbles(picture, Box.of(picture), diameter)
    x, y, radius = area
    box = Box.around(x, y, radius + (diameter or RIM_MARGIN)) & Box.of(picture)
    near = find_marbles(picture, box, diameter) if box.area else []
    return [spot for spot in near if math.dist((spot.x, spot.y), (x, y)) < radius]


def _white(picture: Picture, shades: Floats) -> float:
    return max(float(shades.max()), float(np.percentile(picture[::16, ::16].max(2), 95)), DIMMEST_WHITE) / 255


def read_marbles(
    picture: Picture,
    *,
    colours: Sequence[str] | None = None,
    diameter: float | None = None,
    empty: Picture | None = None,
    shades: Mapping[str, Shade] | None = None,
    area: Area | None = None,
) -> MarbleReading:
    """Read a picture, or the circle `area` of it. Everything else that is given only helps."""
    spots = [spot for spot in _spots(picture, diameter, area) if not _is_table(picture, empty, spot)]
    if not spots:
        return MarbleReading(incomplete=is_dark(picture) or is_blurred(picture))
    spots.sort(key=lambda spot: (spot.y, spot.x))
    proposed = np.array([(spot.x, spot.y, spot.size / 2) for spot in spots], np.float32)
    circles, ovals = measure_rims(picture, proposed)
    seen = shades_of(picture, circles)
    named = name_colours(seen, list(colours or LOOKS), shades or {}, _white(picture, seen))
    found = zip(spots, circles.tolist(), seen.tolist(), named, strict=True)
    marbles = [
        Marble(x, y, r, colour, tuple(shade), rival, faint=spot.odds < LIKELY)
        for spot, (x, y, r), shade, (colour, rival) in found
    ]
    pairs = {link(marbles[pair.first], marbles[pair.second]): pair for pair in contacts(circles, ovals, proposed)}
    return MarbleReading(
        marbles=tuple(marble for marble, spot in zip(marbles, spots, strict=True) if spot.odds > 0),
        links=frozenset(places for places, pair in pairs.items() if pair.touching),
        close_calls=frozenset(places for places, pair in pairs.items() if pair.close_call),
        perhaps=tuple(marble for marble, spot in zip(marbles, spots, strict=True) if spot.odds <= 0),
        incomplete=is_dark(picture) or is_blurred(picture) or len(spots) > MOST_MARBLES,
    )
