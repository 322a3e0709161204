"""Finds the top faces of dice: one network proposes places, and another takes a close look at each."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision import networks
from vision.networks import Spot
from vision.pictures import Box, Floats, Picture, patch, scaled

NO_FACE, DOT, PAINTED = 0, 7, 8
"""The kinds of face. Between NO_FACE and DOT lie the numbers 1 to 6."""
KINDS = 9
CROP_PX = 48
SMALLEST_DIE, SMALLEST_FOUND = 30, 11.25
"""In the picture, and after shrinking it for the finder."""
FINE_SEARCH = 0.55
LEVEL_STEP = 0.4  # the finder knows faces from 10.5 to 30 pixels, so the levels overlap
SEARCH_PX = (400, 960)
"""The least and the most that a picture's long side is shrunk to."""
WORTH_A_LOOK, WORTH_A_SECOND_LOOK = -2.5, -4.5
LONG_SHOT, LONG_SHOTS = -4.0, 6  # a place as unlikely as this gets a look while there are fewer than so many
FINDERS_VETO = -1.0  # the finder misses more than the close look does, so its doubt counts for no more than this
SMALLEST_FACE = 17  # pixels; any smaller has no pips to count
PRIOR = -1.0  # real tables hold fewer dice for their clutter than the training scenes do
MOST_LOOKS, MOST_DISPUTED = 80, 2
SIDESTEP = 0.3  # face widths
NEAREST_DICE = 0.7  # in face widths; any nearer is the same die, or its side


@dataclass(frozen=True)
class Face:
    x: float
    y: float
    size: float
    kind: int
    odds: float
    """The logarithm of the odds that this is a top face at all."""
    certainty: float
    """How likely `kind` is, given that it is one."""
    angle: float
    """In radians, and only up to a quarter turn."""
    stretch: tuple[float, float]
    """The logarithm of the face's elongation, along the picture's axes and along its diagonals."""

    @property
    def axes(self) -> Floats:
        """The face's two sides as the columns of a matrix."""
        (a, b), cos, sin, length = self.stretch, math.cos(self.angle), math.sin(self.angle), math.hypot(*self.stretch)
        stretch = math.cosh(length) * np.eye(2) + math.sinh(length) / max(length, 1e-9) * np.array([[a, b], [b, -a]])
        return np.asarray(self.size * stretch @ np.array([[cos, -sin], [sin, cos]]), np.float32)

    @property
    def slant(self) -> float:
        """The degrees by which the face leans away from the camera."""
        return math.degrees(math.acos(math.exp(-2 * math.hypot(*self.stretch))))

    def upright(self, picture: Picture, pixels: int, widths: float) -> Picture:
        """Return the face as a square, in a picture that is so many face widths across."""
        crop = patch(picture, self.x, self.y, 2 * widths * self.size, 2 * pixels)
        turn, middle = self.axes / self.size, np.full(2, (pixels - 1) / 2)
        matrix = np.c_[turn, pixels - 0.5 - turn @ middle]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(
            cv2.warpAffine(crop, matrix, (pixels, pixels), flags=flags, borderMode=cv2.BORDER_REPLICATE), np.uint8
        )


def _proposals(picture: Picture, box: Box) -> list[Spot]:
    longest = max(picture.shape)
    factor = min(1, float(np.clip(longest * SMALLEST_FOUND / SMALLEST_DIE, *SEARCH_PX)) / longest)
    # A small part can afford a finer search, which is surer of the smallest dice.
    factor = max(factor, min(FINE_SEARCH, SEARCH_PX[0] / 2 / math.sqrt(max(box.area, 1))))
    level, spots = scaled(picture[box.slices], factor), []
    while min(level.shape[:2]) >= SMALLEST_FOUND + 2:
        spots += [spot.scaled(1 / factor, box.left, box.top) for spot in networks.find("dice-finder", level, LONG_SHOT)]
        level, factor = scaled(level, LEVEL_STEP), factor * LEVEL_STEP
    distinct: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.odds):
        if len(distinct) >= (MOST_LOOKS if spot.odds > WORTH_A_LOOK else LONG_SHOTS):
            break
        alike = (other for other in distinct if abs(math.log(spot.size / other.size)) < 0.4)
        if spot.size > SMALLEST_FACE and not any(networks.overlap(spot, other) for other in alike):
            distinct.append(spot)
    return distinct


def _look(picture: Picture, spots: list[Spot], mirrored: bool) -> Floats:
    """Return, for each spot, the logits of the kinds and the face's pose."""
    if not spots:
        return np.zeros((0, KINDS + 7), np.float32)
    crops = np.stack([networks.close_input(picture, spot, CROP_PX) for spot in spots])
    answers = networks.run("dice-faces", np.ascontiguousarray(crops[..., ::-1]) if mirrored else crops).reshape(
        len(spots), -1
    )
    if mirrored:
        answers[:, KINDS:] *= (-1, 1, 1, 1, -1, 1, -1)
    return answers


def _face(spot: Spot, logits: Floats, pose: Floats) -> Face:
    dx, dy, log_size, along, diagonal, cos, sin = pose.tolist()
    any_face = float(np.logaddexp.reduce(logits[1:]))
    x, y, size = spot.x + dx * spot.size, spot.y + dy * spot.size, spot.size * math.exp(log_size)
    odds, certainty = (
        any_face - float(logits[NO_FACE]) + max(spot.odds, FINDERS_VETO) + PRIOR,
        math.exp(logits[1:].max() - any_face),
    )
    return Face(x, y, size, int(logits[1:].argmax()) + 1, odds, certainty, math.atan2(sin, cos) / 4, (along, diagonal))


def _first_looks(picture: Picture, spots: list[Spot]) -> list[tuple[Face, Spot, Floats]]:
    answers = _look(picture, spots, mirrored=False)
    return [
        (_face(spot, answer[:KINDS], answer[KINDS:]), spot, answer) for spot, answer in zip(spots, answers, strict=True)
    ]


def _around(spot: Spot) -> list[Spot]:
    """The finder did not vouch for these places, so they get the least of its odds."""
    ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
    return [
        Spot(spot.x + dx * SIDESTEP * spot.size, spot.y + dy * SIDESTEP * spot.size, spot.size, FINDERS_VETO)
        for dx, dy in ways
    ]


def find_faces(picture: Picture, box: Box) -> list[Face]:
    """Return everything in the box that may be a top face, likeliest first."""
    first = _first_looks(picture, _proposals(picture, box))
    # When much of a side shows, the finder may point between the two faces.
    disputed = [spot for face, spot, _ in first if spot.odds > 0 > face.odds][:MOST_DISPUTED]
    first += _first_looks(picture, [beside for spot in disputed for beside in _around(spot)])
    first = [look for look in first if look[0].odds > WORTH_A_SECOND_LOOK]
    centred = [Spot(face.x, face.y, face.size, spot.odds) for face, spot, _ in first]
    second = zip(centred, first, _look(picture, centred, mirrored=True), strict=True)
    faces = [_face(spot, (earlier[2][:KINDS] + answer[:KINDS]) / 2, answer[KINDS:]) for spot, earlier, answer in second]
    apart: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.odds):
        if all(math.dist((face.x, face.y), (f.x, f.y)) > NEAREST_DICE * (face.size + f.size) / 2 for f in apart):
            apart.append(face)
    return apart
