"""Finds marbles: one network proposes them, and another takes a close look at each."""

import itertools
import math

import numpy as np

from vision import networks
from vision.networks import USUAL_SIZE, Spot
from vision.pictures import Box, Picture, scaled

CROP_PX = 32
WORTH_A_LOOK, PROMISING = -3.0, 2.0  # logarithms of the finder's odds
POSSIBLE, LIKELY = -2.0, 2.5  # of both networks' odds together
MOST_MARBLES, MOST_LOOKS, LOOKS_AT_ONCE = 1000, 1500, 64  # some looks go to phantoms
TILE_WIDTH, TILE_HEIGHT, TILE_MARGIN = 704, 384, 32  # finder pixels; tiles keep the network's memory small
SMALLEST_MARBLE, SIZE_STEP = 22, 1.6  # the finder knows sizes over a ratio of 2, so the steps overlap
MOST_ACROSS, MOST_ACROSS_UNTOLD = 400, 140
"""So many marbles side by side span the largest view that is searched, when their size is given and when it is not."""
SIZE_DRIFT = 1.25
"""The finder is run again if the marbles turn out to differ from the expected size by more than this."""
ODD_SIZE = 1.45  # times larger or smaller than the rest, which no marble is
FINDER_WEIGHT = 0.5  # the close look sees more, so it counts double
PLAIN = 8  # higher odds than this are no better evidence of a size
NEAREST_MARBLES = 0.62  # diameters; flat counters may overlap


def _search(picture: Picture, box: Box, diameter: float) -> list[Spot]:
    factor = USUAL_SIZE / diameter
    level, spots = scaled(picture[box.slices], factor), []
    for top, left in itertools.product(range(0, level.shape[0], TILE_HEIGHT), range(0, level.shape[1], TILE_WIDTH)):
        own = Box(left, top, left + TILE_WIDTH, top + TILE_HEIGHT)
        tile = own.grown(TILE_MARGIN) & Box.of(level)
        in_tile = networks.find("marble-finder", level[tile.slices], WORTH_A_LOOK)
        found = (spot.scaled(1, tile.left, tile.top) for spot in in_tile)
        spots += [spot.scaled(1 / factor, box.left, box.top) for spot in found if own.grown(2).holds(spot.x, spot.y)]
    return spots


def _usual_size(spots: list[Spot]) -> float | None:
    sizes = [spot.size for spot in spots if spot.odds > PROMISING]
    return float(np.median(sizes)) if sizes else None


def _guess_size(picture: Picture, box: Box) -> float | None:
    """Try every size, and return the one at which most of the picture is plainly marbles."""
    best, most = None, 0.0
    diameter = max(SMALLEST_MARBLE * math.sqrt(SIZE_STEP), max(picture.shape) / MOST_ACROSS_UNTOLD)
    while diameter < min(box.width, box.height):
        spots = _search(picture, box, diameter)
        if (evidence := sum(spot.size * min(spot.odds, PLAIN) for spot in spots if spot.odds > PROMISING)) > most:
            best, most = _usual_size(spots), evidence
        diameter *= SIZE_STEP
    return best


def _apart(spots: list[Spot], size: float) -> list[Spot]:
    kept: list[Spot] = []
    cells: dict[tuple[int, int], list[Spot]] = {}
    for spot in sorted(spots, key=lambda spot: -spot.odds):
        column, row = int(spot.x // size), int(spot.y // size)
        near = (other for c in (-1, 0, 1) for r in (-1, 0, 1) for other in cells.get((column + c, row + r), ()))
        if all(math.dist((spot.x, spot.y), (other.x, other.y)) > NEAREST_MARBLES * size for other in near):
            kept.append(spot)
            cells.setdefault((column, row), []).append(spot)
    return kept


def _checked(picture: Picture, spots: list[Spot]) -> list[Spot]:
    """Take a close look at each spot, which refines its odds, centre and size."""
    checked = []
    for start in range(0, len(spots), LOOKS_AT_ONCE):
        some = spots[start : start + LOOKS_AT_ONCE]
        crops = np.stack([networks.close_input(picture, spot, CROP_PX) for spot in some])
        answers = networks.run("marble-check", crops)
        for spot, (no, yes, dx, dy, log_size) in zip(some, answers.reshape(len(some), -1).tolist(), strict=True):
            x, y = spot.x + dx * spot.size, spot.y + dy * spot.size
            checked.append(Spot(x, y, spot.size * math.exp(log_size), yes - no + FINDER_WEIGHT * spot.odds))
    return checked


def find_marbles(picture: Picture, box: Box, diameter: float | None) -> list[Spot]:
    """Return all that may be marbles. A wrong or missing diameter costs time, not marbles."""
    spots = _search(picture, box, max(diameter, max(picture.shape) / MOST_ACROSS)) if diameter else []
    size = _usual_size(spots)
    if size is None or diameter is None or abs(math.log(size / diameter)) > math.log(SIZE_DRIFT):
        size = _guess_size(picture, box)
        spots = _search(picture, box, size) if size else spots
    size = _usual_size(spots) or size or diameter
    if size is None:
        return []
    spots = _checked(picture, sorted(spots, key=lambda spot: -spot.odds)[:MOST_LOOKS])
    usual = [spot for spot in spots if spot.odds > POSSIBLE and abs(math.log(spot.size / size)) < math.log(ODD_SIZE)]
    return _apart(usual, size)
