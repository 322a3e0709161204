"""Searches a picture at several sizes for places that may be the top of a die."""

import math

import numpy as np

from vision.detection import overlap, search, suppress
from vision.networks import Spot
from vision.pictures import Box, Picture

FINDER = "dice-finder"
SMALLEST_DIE = 30  # pixels in the picture
SMALLEST_FOUND = 11.25  # pixels, after shrinking the picture for the finder
USUAL_FOUND = 17  # pixels, to which dice of a known size are shrunk
FINE_SEARCH = 0.55  # the least that a small part of a picture is shrunk by
LEVEL_STEP = 0.4  # the finder knows faces from 10.5 to 30 pixels, so the levels overlap
SEARCH_PX = (400, 960)  # the least and the most that a picture's long side is shrunk to
PROPOSED_LOG_ODDS = -2.2  # the finder's least score for a place to get a close look
MOST_LOOKS = 80  # close looks in one picture, which bounds the time
WEAK_LOG_ODDS = -4.2  # the finder's least score for a weak proposal
FEW_PROPOSALS = 20  # weak proposals fill the list up to this length
LARGEST_FACE = 0.9  # as a share of the picture's short side; any larger is the picture's own frame
SMALLEST_FACE = 17  # pixels; any smaller has no pips to count
CORRECTABLE_LOG_RATIO = 0.4  # the logarithm of a ratio that one close look can correct


def _first_level(picture: Picture, box: Box) -> float:
    longest = max(picture.shape)
    factor = min(1, float(np.clip(longest * SMALLEST_FOUND / SMALLEST_DIE, *SEARCH_PX)) / longest)
    # A small part can afford a finer search, which is surer of the smallest dice.
    return max(factor, min(FINE_SEARCH, SEARCH_PX[0] / 2 / math.sqrt(max(box.area, 1))))


def is_same_size(a: Spot, b: Spot) -> bool:
    return abs(math.log(a.size / b.size)) < CORRECTABLE_LOG_RATIO


def _is_same_place(a: Spot, b: Spot) -> bool:
    return overlap(a, b) and is_same_size(a, b)


def proposals(picture: Picture, box: Box, usual_size: float | None) -> list[Spot]:
    """Knowing the size of the table's dice leaves one small search to do."""
    if usual_size:
        spots = search(FINDER, picture, box, min(USUAL_FOUND / usual_size, 1), WEAK_LOG_ODDS)
    else:
        spots = search(FINDER, picture, box, _first_level(picture, box), WEAK_LOG_ODDS, LEVEL_STEP)
    largest = min(LARGEST_FACE * min(picture.shape[:2]), max(box.width, box.height))
    spots = [spot for spot in spots if SMALLEST_FACE < spot.size < largest]
    worth_a_look = sum(spot.log_odds > PROPOSED_LOG_ODDS for spot in spots)
    # Most places are found at two sizes at most, so the rest need not be compared.
    candidates = spots[: min(max(worth_a_look, FEW_PROPOSALS), 2 * MOST_LOOKS)]
    return [best for best, *_ in suppress(candidates, _is_same_place)][:MOST_LOOKS]
