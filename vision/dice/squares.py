"""Finds, by colour segmentation, squares with round holes: dice that a busy background hides from the finder."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.detection import overlap
from vision.dice.proposals import SAME_SIZE
from vision.networks import Spot
from vision.pictures import Box, Picture, scaled

SEARCH_PX, SMALLEST_PX = 240, 14
FILLED, LONGEST = 0.82, 1.2  # the share of its rectangle that a square fills, and the ratio of that rectangle's sides
HOLE_AREAS = (0.008, 0.2)  # of the square
CUTS, FAINTEST = (0.2, 0.4, 0.6, 0.8), 30  # shares of a channel's range, and the least range worth cutting
MOST_SQUARES = 4
GROUND = 2.5  # square widths from its middle, to which the background is made plain


def _segments(small: Picture) -> Iterator[Picture]:
    """Cut lightness, redness and blueness at several levels, and yield the smaller side of each cut."""
    for channel in cv2.split(cv2.cvtColor(small, cv2.COLOR_BGR2YCrCb)):
        least, most, _, _ = cv2.minMaxLoc(channel)
        for cut in CUTS if most - least > FAINTEST else ():
            above = np.asarray(
                cv2.threshold(channel, least + cut * (most - least), 255, cv2.THRESH_BINARY)[1], np.uint8
            )
            yield above if cv2.countNonZero(above) < above.size / 2 else ~above


def _squares(segment: Picture) -> Iterator[Spot]:
    parted = cv2.morphologyEx(segment, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    outlines: Sequence[cv2.typing.MatLike]
    outlines, family = cv2.findContours(parted, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    parents = family[0, :, 3] if outlines else np.zeros(0)
    for index in set(parents[parents >= 0].tolist()):
        (x, y), (width, height), degrees = cv2.minAreaRect(outlines[index])
        is_square = min(width, height) > max(max(width, height) / LONGEST, SMALLEST_PX)
        if is_square and cv2.contourArea(outlines[index]) > FILLED * width * height:
            inner = np.flatnonzero(parents == index).tolist()
            holes = (cv2.contourArea(outlines[hole]) / (width * height) for hole in inner)
            if any(HOLE_AREAS[0] < hole < HOLE_AREAS[1] for hole in holes):
                yield Spot(x, y, math.sqrt(width * height), 0, math.radians(degrees))


def squares(picture: Picture, box: Box) -> list[Spot]:
    factor = min(SEARCH_PX / max(box.width, box.height), 1)
    found: list[Spot] = []
    for spot in (spot for segment in _segments(scaled(picture[box.slices], factor)) for spot in _squares(segment)):
        if not any(overlap(spot, other) and abs(math.log(spot.size / other.size)) < SAME_SIZE for other in found):
            found.append(spot)
    larger = [(spot.scaled(1 / factor, box.left, box.top), spot.angle) for spot in found[:MOST_SQUARES]]
    return [Spot(spot.x, spot.y, spot.size, 0, angle) for spot, angle in larger]


def on_plain_ground(picture: Picture, square: Spot) -> tuple[Picture, Box]:
    """Return the part of the picture around a square, with all but the square painted in the mean colour."""
    box = Box.around(square.x, square.y, GROUND * square.size) & Box.of(picture)
    part, kept = picture[box.slices], np.zeros((box.height, box.width), np.uint8)
    outline = (square.x - box.left, square.y - box.top), (square.size,) * 2, math.degrees(square.angle)
    cv2.fillConvexPoly(kept, np.rint(cv2.boxPoints(outline)).astype(np.int32), (1,))
    ground = cv2.repeat(np.array([[cv2.mean(part[::4, ::4])[:3]]], np.uint8), box.height, box.width)
    return np.asarray(cv2.copyTo(part, kept, ground), np.uint8), box
