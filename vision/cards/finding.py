"""Finds the outlines of the cards that lie face up and uncovered."""

import math
from dataclasses import dataclass

from vision.cards.outline import Corners, overlap_share, spot_of, upright
from vision.detection import search, suppress
from vision.networks import Spot, run, standardised
from vision.pictures import Box, Picture, patch

FINDER = "card-finder"
AIMER = "card-aimer"
WIDTHS = (15.0, 36.0)  # pixels; the finder sees cards from this narrow to this wide
FINEST_PX = 416  # the long side of the view, in the first and largest picture that the finder is shown
AIM_PX = 64  # the side of the aimer's crop
AIM_WIDTHS = 2.2  # card widths that the crop takes in
AIMS = 3  # times that the aimer corrects itself
LEAST_LOG_ODDS = -3.0  # of the finder, for a place to be looked at
DROPPED_LOG_ODDS = -4.0  # log odds of the aimer, below which a place is dropped
MOST_LOOKS = 40  # places that the aimer is shown in one picture, which bounds the time
SAME_CARD = 0.6  # two outlines that overlap by this share are of one card


@dataclass(frozen=True)
class Outline:
    corners: Corners
    found: float
    aimed: float
    """The logarithms of the odds of a card, by the finder and by the aimer."""

    @property
    def x(self) -> float:
        return float(self.corners[:, 0].mean())

    @property
    def y(self) -> float:
        return float(self.corners[:, 1].mean())


def aim_crop(picture: Picture, spot: Spot) -> Picture:
    return patch(picture, spot.x, spot.y, spot.size * AIM_WIDTHS, AIM_PX, spot.rotation)


def _spots(picture: Picture, box: Box, usual_width: float | None) -> list[Spot]:
    if usual_width:
        return search(FINDER, picture, box, math.sqrt(math.prod(WIDTHS)) / usual_width, LEAST_LOG_ODDS)
    return search(FINDER, picture, box, min(FINEST_PX / max(picture.shape), 1), LEAST_LOG_ODDS, step=0.5)


def _aimed(picture: Picture, spot: Spot) -> Outline | None:
    """Each look is centred and turned by the one before."""
    for _ in range(AIMS):
        answer = run(AIMER, standardised(aim_crop(picture, spot))[None]).ravel()
        corners = upright(answer[1:].reshape(4, 2) @ spot.rotation.T * spot.size + (spot.x, spot.y))
        spot = spot_of(corners, spot.log_odds)
        if answer[0] < DROPPED_LOG_ODDS or spot.size < WIDTHS[0]:
            return None
    return Outline(corners, spot.log_odds, float(answer[0]))


def find_outlines(picture: Picture, box: Box, usual_width: float | None = None) -> list[Outline]:
    """Return all that may be cards in a part of the picture, likeliest first."""
    aimed = (_aimed(picture, spot) for spot in _spots(picture, box, usual_width)[:MOST_LOOKS])
    best_first = sorted(filter(None, aimed), key=lambda outline: -outline.aimed - outline.found)
    return [best for best, *_ in suppress(best_first, lambda a, b: overlap_share(a.corners, b.corners) >= SAME_CARD)]
