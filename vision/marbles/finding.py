"""Finds marbles: one network proposes them, and another takes a close look at each."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from vision import networks
from vision.detection import search, suppress
from vision.networks import Spot
from vision.pictures import Box, Picture

CROP_PX = 32  # the width of a close look
SOUGHT_PX = 14  # the width of a marble as the finder is shown it
# Thresholds on the finder's log odds.
PROPOSED_LOG_ODDS = -4.5  # a marble that is half white gets as little as -3
WEAK_LOG_ODDS = -2.0  # below this, only the best few get a close look
SIZING_LOG_ODDS = 2.0  # enough to take a marble's size from
# Thresholds on a close look's log odds, alone or with the finder's.
DROPPED_LOG_ODDS = -5.0  # under this, a find is dropped
CERTAIN_LOG_ODDS = 4.0  # over this, it needs no further look
MOST_WEAK_PROPOSALS = 24  # a patterned floor gives hundreds
TURNS = (0.0, math.pi / 2, math.pi, -math.pi / 2)  # radians, for further looks at a doubtful marble
MOST_MARBLES = 1000  # in one picture
MOST_LOOKS = 1500  # some go to false detections
LOOKS_AT_ONCE = 64  # the batch size
SMALLEST_MARBLE = 22  # pixels across, when the size is not given
SIZE_STEP = 1.6  # between two scales of the search; the finder knows sizes over a ratio of 2, so they overlap
MOST_ACROSS = 400  # marbles side by side span the largest view that is searched, when their size is given
MOST_ACROSS_UNTOLD = 140  # and when it is not
SIZE_DRIFT = 1.25
"""The finder is run again if the marbles turn out to differ from the expected size by more than this."""
ODD_SIZE = 1.6  # times larger or smaller than the rest, which no marble is
MOST_LOG_ODDS = 8  # higher log odds than this are no better evidence of a size
ONE_MARBLE = 0.45  # diameters; two finds this near are the same. One that has climbed on others is a little further.


class Find(NamedTuple):
    spot: Spot
    """As the close look gives it."""
    finder_log_odds: float

    @property
    def x(self) -> float:
        return self.spot.x

    @property
    def y(self) -> float:
        return self.spot.y

    @property
    def log_odds(self) -> float:
        return self.spot.log_odds + self.finder_log_odds

    @property
    def has_hope(self) -> bool:
        return min(self.spot.log_odds, self.log_odds) > DROPPED_LOG_ODDS


def _search(picture: Picture, box: Box, diameter: float) -> list[Spot]:
    return search("marble-finder", picture, box, SOUGHT_PX / diameter, PROPOSED_LOG_ODDS)


def _usual_size(spots: list[Spot]) -> float | None:
    sizes = [spot.size for spot in spots if spot.log_odds > SIZING_LOG_ODDS]
    return float(np.median(sizes)) if sizes else None


def _guess_size(picture: Picture, box: Box) -> float | None:
    """Try every size, and return the one at which most of the picture is plainly marbles."""
    best, most = None, 0.0
    diameter = max(SMALLEST_MARBLE * math.sqrt(SIZE_STEP), max(picture.shape) / MOST_ACROSS_UNTOLD)
    while diameter < min(box.width, box.height):
        spots = _search(picture, box, diameter)
        plain = (spot for spot in spots if spot.log_odds > SIZING_LOG_ODDS)
        evidence = sum(spot.size * min(spot.log_odds, MOST_LOG_ODDS) for spot in plain)
        if evidence > most:
            best, most = _usual_size(spots), evidence
        diameter *= SIZE_STEP
    return best


def _apart(finds: list[Find], size: float) -> list[Find]:
    def is_same(a: Find, b: Find) -> bool:
        return math.hypot(a.x - b.x, a.y - b.y) <= ONE_MARBLE * size

    return [best for best, *_ in suppress(sorted(finds, key=lambda find: -find.log_odds), is_same, size)]


def _close_looks(picture: Picture, spots: list[Spot]) -> list[Spot]:
    """Return each spot with the odds, centre and size that a close look gives it."""
    checked = []
    for start in range(0, len(spots), LOOKS_AT_ONCE):
        some = spots[start : start + LOOKS_AT_ONCE]
        crops = np.stack([networks.close_up_input(picture, spot, CROP_PX) for spot in some])
        answers = networks.run("marble-check", crops)
        for spot, (no, yes, dx, dy, log_size) in zip(some, answers.reshape(len(some), -1).tolist(), strict=True):
            step = cmath.rect(spot.size, spot.angle) * complex(dx, dy)
            checked.append(Spot(spot.x + step.real, spot.y + step.imag, spot.size * math.exp(log_size), yes - no))
    return checked


def _checked(picture: Picture, spots: list[Spot]) -> list[Find]:
    """Where one close look leaves a doubt, take more: centred by the first, and turned each way."""
    finds = [Find(close, spot.log_odds) for spot, close in zip(spots, _close_looks(picture, spots), strict=True)]
    doubtful = [index for index, find in enumerate(finds) if find.has_hope and find.spot.log_odds < CERTAIN_LOG_ODDS]
    again = _close_looks(picture, [finds[index].spot._replace(angle=turn) for index in doubtful for turn in TURNS])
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
    looks = min(sum(spot.log_odds > WEAK_LOG_ODDS for spot in spots) + MOST_WEAK_PROPOSALS, MOST_LOOKS)
    finds = _checked(picture, spots[:looks])
    possible = (find for find in finds if find.has_hope)
    return _apart([find for find in possible if abs(math.log(find.spot.size / size)) < math.log(ODD_SIZE)], size)
