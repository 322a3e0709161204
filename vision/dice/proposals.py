"""Searches a picture at several sizes for places that may be the top of a die."""

import math

import numpy as np

from vision import networks
from vision.networks import Spot
from vision.pictures import Box, Picture, scaled

SMALLEST_DIE, SMALLEST_FOUND = 30, 11.25
"""In the picture, and after shrinking it for the finder."""
USUAL_FOUND = 17  # pixels, to which dice of a known size are shrunk
FINE_SEARCH = 0.55  # the least that a small part of a picture is shrunk by
LEVEL_STEP = 0.4  # the finder knows faces from 10.5 to 30 pixels, so the levels overlap
SEARCH_PX = (400, 960)
"""The least and the most that a picture's long side is shrunk to."""
WORTH_A_LOOK, MOST_LOOKS = -2.2, 80
LONG_SHOT, LONG_SHOTS = -4.2, 20  # a place as unlikely as this is offered while there are fewer than so many
SMALLEST_FACE = 17  # pixels; any smaller has no pips to count
SAME_SIZE = 0.4  # the logarithm of a ratio that one close look can correct


def _first_level(picture: Picture, box: Box) -> float:
    longest = max(picture.shape)
    factor = min(1, float(np.clip(longest * SMALLEST_FOUND / SMALLEST_DIE, *SEARCH_PX)) / longest)
    # A small part can afford a finer search, which is surer of the smallest dice.
    return max(factor, min(FINE_SEARCH, SEARCH_PX[0] / 2 / math.sqrt(max(box.area, 1))))


def _distinct(spots: list[Spot]) -> list[Spot]:
    distinct: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.log_odds):
        if len(distinct) >= (MOST_LOOKS if spot.log_odds > WORTH_A_LOOK else LONG_SHOTS):
            break
        alike = (other for other in distinct if abs(math.log(spot.size / other.size)) < SAME_SIZE)
        if spot.size > SMALLEST_FACE and not any(networks.overlap(spot, other) for other in alike):
            distinct.append(spot)
    return distinct


def proposals(picture: Picture, box: Box, usual_size: float | None) -> list[Spot]:
    """Knowing the size of the table's dice leaves one small search to do."""
    factor = min(USUAL_FOUND / usual_size, 1) if usual_size else _first_level(picture, box)
    level, spots = scaled(picture[box.slices], factor), []
    while min(level.shape[:2]) >= SMALLEST_FOUND + 2:
        spots += [spot.scaled(1 / factor, box.left, box.top) for spot in networks.find("dice-finder", level, LONG_SHOT)]
        if usual_size:
            break
        level, factor = scaled(level, LEVEL_STEP), factor * LEVEL_STEP
    return _distinct(spots)
