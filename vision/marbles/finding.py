"""Finds marbles: one network proposes them, and another takes a close look at each."""

import cmath
import itertools
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision import networks
from vision.networks import Spot
from vision.pictures import Box, Picture, scaled

CROP_PX, SOUGHT_PX = 32, 14  # the width of a close look, and of a marble as the finder is shown it
WORTH_A_LOOK, PROMISING = -4.5, 2.0  # the finder's log odds; a marble that is half white gets as little as -3
HOPELESS, BEYOND_DOUBT = -5.0, 4.0  # a close look's, alone or with the finder's
LONG_SHOT, MOST_LONG_SHOTS = -2.0, 24  # a patterned floor gives hundreds
TURNS = (0.0, math.pi / 2, math.pi, -math.pi / 2)
MOST_MARBLES, MOST_LOOKS, LOOKS_AT_ONCE = 1000, 1500, 64  # some looks go to phantoms
TILE_WIDTH, TILE_HEIGHT, TILE_MARGIN = 704, 384, 32  # finder pixels; tiles keep the network's memory small
SMALLEST_MARBLE, SIZE_STEP = 22, 1.6  # the finder knows sizes over a ratio of 2, so the steps overlap
MOST_ACROSS, MOST_ACROSS_UNTOLD = 400, 140
"""So many marbles side by side span the largest view that is searched, when their size is given and when it is not."""
SIZE_DRIFT = 1.25
"""The finder is run again if the marbles turn out to differ from the expected size by more than this."""
ODD_SIZE = 1.6  # times larger or smaller than the rest, which no marble is
PLAIN = 8  # higher log odds than this are no better evidence of a size
ONE_MARBLE = 0.45  # diameters; two finds this near are the same. One that has climbed on others is a little further.


class Find(NamedTuple):
    spot: Spot
    """As the close look gives it."""
    finder_log_odds: float

    @property
    def log_odds(self) -> float:
        return self.spot.log_odds + self.finder_log_odds

    @property
    def has_hope(self) -> bool:
        return min(self.spot.log_odds, self.log_odds) > HOPELESS


def _search(picture: Picture, box: Box, diameter: float) -> list[Spot]:
    factor = SOUGHT_PX / diameter
    level, spots = scaled(picture[box.slices], factor), []
    for top, left in itertools.product(range(0, level.shape[0], TILE_HEIGHT), range(0, level.shape[1], TILE_WIDTH)):
        own = Box(left, top, left + TILE_WIDTH, top + TILE_HEIGHT)
        tile = own.grown(TILE_MARGIN) & Box.of(level)
        in_tile = networks.find("marble-finder", level[tile.slices], WORTH_A_LOOK)
        found = (spot.scaled(1, tile.left, tile.top) for spot in in_tile)
        spots += [spot.scaled(1 / factor, box.left, box.top) for spot in found if own.grown(2).holds(spot.x, spot.y)]
    return spots


def _usual_size(spots: list[Spot]) -> float | None:
    sizes = [spot.size for spot in spots if spot.log_odds > PROMISING]
    return float(np.median(sizes)) if sizes else None


def _guess_size(picture: Picture, box: Box) -> float | None:
    """Try every size, and return the one at which most of the picture is plainly marbles."""
    best, most = None, 0.0
    diameter = max(SMALLEST_MARBLE * math.sqrt(SIZE_STEP), max(picture.shape) / MOST_ACROSS_UNTOLD)
    while diameter < min(box.width, box.height):
        spots = _search(picture, box, diameter)
        if (
            evidence := sum(spot.size * min(spot.log_odds, PLAIN) for spot in spots if spot.log_odds > PROMISING)
        ) > most:
            best, most = _usual_size(spots), evidence
        diameter *= SIZE_STEP
    return best


def _apart(finds: list[Find], size: float) -> list[Find]:
    kept: list[Find] = []
    cells: dict[tuple[int, int], list[Spot]] = {}
    for find in sorted(finds, key=lambda find: -find.log_odds):
        spot = find.spot
        column, row = int(spot.x // size), int(spot.y // size)
        near = (other for c in (-1, 0, 1) for r in (-1, 0, 1) for other in cells.get((column + c, row + r), ()))
        if all(math.dist((spot.x, spot.y), (other.x, other.y)) > ONE_MARBLE * size for other in near):
            kept.append(find)
            cells.setdefault((column, row), []).append(spot)
    return kept


def _close_looks(picture: Picture, spots: list[Spot]) -> list[Spot]:
    """Return each spot with the odds, centre and size that a close look gives it."""
    checked = []
    for start in range(0, len(spots), LOOKS_AT_ONCE):
        some = spots[start : start + LOOKS_AT_ONCE]
        crops = np.stack([networks.close_input(picture, spot, CROP_PX) for spot in some])
        answers = networks.run("marble-check", crops)
        for spot, (no, yes, dx, dy, log_size) in zip(some, answers.reshape(len(some), -1).tolist(), strict=True):
            step = cmath.rect(spot.size, spot.angle) * complex(dx, dy)
            checked.append(Spot(spot.x + step.real, spot.y + step.imag, spot.size * math.exp(log_size), yes - no))
    return checked


def _checked(picture: Picture, spots: list[Spot]) -> list[Find]:
    """Where one close look leaves a doubt, take more: centred by the first, and turned each way."""
    finds = [Find(close, spot.log_odds) for spot, close in zip(spots, _close_looks(picture, spots), strict=True)]
    doubtful = [index for index, find in enumerate(finds) if find.has_hope and find.spot.log_odds < BEYOND_DOUBT]
    again = _close_looks(picture, [replace(finds[index].spot, angle=turn) for index in doubtful for turn in TURNS])
    means = np.array([(s.x, s.y, s.size, s.log_odds) for s in again]).reshape(-1, len(TURNS), 4).mean(1)
    for index, mean in zip(doubtful, means.tolist(), strict=True):
        finds[index] = Find(Spot(*mean), finds[index].finder_log_odds)
    return finds


def find_marbles(picture: Picture, box: Box, diameter: float | None) -> list[Find]:
    """Return all that may be marbles, likeliest first. A wrong or missing diameter costs time, not marbles."""
    spots = _search(picture, box, max(diameter, max(picture.shape) / MOST_ACROSS)) if diameter else []
    size = _usual_size(spots)
    if size is None or diameter is None or abs(math.log(size / diameter)) > math.log(SIZE_DRIFT):
        size = _guess_size(picture, box)
        spots = _search(picture, box, size) if size else spots
    size = _usual_size(spots) or size or diameter
    if size is None:
        return []
    looks = min(sum(spot.log_odds > LONG_SHOT for spot in spots) + MOST_LONG_SHOTS, MOST_LOOKS)
    finds = _checked(picture, sorted(spots, key=lambda spot: -spot.log_odds)[:looks])
    possible = (find for find in finds if find.has_hope)
    return _apart([find for find in possible if abs(math.log(find.spot.size / size)) < math.log(ODD_SIZE)], size)
