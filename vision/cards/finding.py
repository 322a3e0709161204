"""Finds the outlines of the cards that lie face up and uncovered."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.cards.outline import Corners, shared, spot_of, turn_of, upright
from vision.networks import CELL, Spot, finder_input, levelled, run, spots_in
from vision.pictures import Box, Picture, patch, scaled

FINDER, AIMER = "card-finder", "card-aimer"
WIDTHS = (15.0, 36.0)
"""The finder sees cards that are so many pixels wide."""
FINEST_PX, COARSEST_PX = 416, 32  # the long side of the view, as the finder is shown it
AIM_PX, AIM_WIDTHS = 64, 2.2
LEAST_LOG_ODDS, HOPELESS = -3.0, -4.0  # of the finder, and of the aimer
MOST_LOOKS, AIMS = 40, 3
SAME_CARD = 0.6  # of their area in common


@dataclass(frozen=True)
class Outline:
    corners: Corners
    found: float
    aimed: float
    """The logarithms of the odds of a card, by the finder and by the aimer."""


def aim_crop(picture: Picture, spot: Spot) -> Picture:
    return patch(picture, spot.x, spot.y, spot.size * AIM_WIDTHS, AIM_PX, turn_of(spot))


def spots_at(cells: np.ndarray, least_log_odds: float = LEAST_LOG_ODDS) -> list[Spot]:
    """The finder's last two answers are the cosine and sine of twice a card's angle."""

    def turned(spot: Spot) -> Spot:
        row, column = np.clip((spot.y // CELL, spot.x // CELL), 0, np.array(cells.shape[1:]) - 1).astype(int)
        return replace(spot, angle=math.atan2(cells[5, row, column], cells[4, row, column]) / 2)

    return [turned(spot) for spot in spots_in(cells[:4], least_log_odds)]


def _spots(picture: Picture, box: Box, usual_width: float | None) -> list[Spot]:
    if usual_width:
        factors = [math.sqrt(math.prod(WIDTHS)) / usual_width]
    else:
        finest = min(FINEST_PX / max(picture.shape), 1)
        factors = [finest / 2**step for step in range(int(math.log2(FINEST_PX / COARSEST_PX)) + 1)]
    spots = []
    for factor in factors:
        if min(box.width, box.height) * factor >= WIDTHS[0]:
            cells = run(FINDER, finder_input(scaled(picture[box.slices], factor))[None])[0]
            spots += [replace(s.scaled(1 / factor, box.left, box.top), angle=s.angle) for s in spots_at(cells)]
    return sorted(spots, key=lambda spot: -spot.log_odds)[:MOST_LOOKS]


def _aimed(picture: Picture, spot: Spot) -> Outline | None:
    """Each look is centred and turned by the one before."""
    for _ in range(AIMS):
        answer = run(AIMER, levelled(aim_crop(picture, spot))[None]).ravel()
        corners = upright(answer[1:].reshape(4, 2) @ turn_of(spot).T * spot.size + (spot.x, spot.y))
        spot = spot_of(corners, spot.log_odds)
        if answer[0] < HOPELESS or spot.size < WIDTHS[0]:
            return None
    return Outline(corners, spot.log_odds, float(answer[0]))


def find_outlines(picture: Picture, box: Box, usual_width: float | None = None) -> list[Outline]:
    """Return all that may be cards in a part of the picture, likeliest first."""
    aimed = (_aimed(picture, spot) for spot in _spots(picture, box, usual_width))
    outlines: list[Outline] = []
    for outline in sorted(filter(None, aimed), key=lambda outline: -outline.aimed - outline.found):
        if all(shared(outline.corners, other.corners) < SAME_CARD for other in outlines):
            outlines.append(outline)
    return outlines
