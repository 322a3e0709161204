"""Takes a close look at each place that may be the top of a die, and says what it shows and how it lies."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision import networks
from vision.dice.proposals import proposals
from vision.networks import Spot
from vision.pictures import Box, Floats, Picture, patch

NO_FACE, DOT, PAINTED = 0, 7, 8
"""The kinds of face. Between NO_FACE and DOT lie the numbers 1 to 6."""
KINDS = 9
MIRRORED_POSE = (-1, 1, 1, 1, -1, 1, -1)
"""What mirroring does to each value of a pose: x, y, size, two of stretch, and two of angle."""
CROP_PX = 48
WORTH_A_SECOND_LOOK = -4.5
FINDERS_VETO = -1.0  # the finder misses more than the close look does, so its doubt counts for no more than this
PRIOR = -1.0  # real tables hold fewer dice for their clutter than the training scenes do
MOST_DISPUTED = 2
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
        square = cv2.warpAffine(crop, matrix, (pixels, pixels), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(square, np.uint8)


@dataclass(frozen=True)
class _Look:
    spot: Spot
    logits: Floats
    pose: Floats

    @cached_property
    def face(self) -> Face:
        spot, logits, (dx, dy, log_size, along, diagonal, cos, sin) = self.spot, self.logits, self.pose.tolist()
        x, y, size = spot.x + dx * spot.size, spot.y + dy * spot.size, spot.size * math.exp(log_size)
        any_face = float(np.logaddexp.reduce(logits[1:]))
        odds = any_face - float(logits[NO_FACE]) + max(spot.odds, FINDERS_VETO) + PRIOR
        kind, certainty = int(logits[1:].argmax()) + 1, math.exp(logits[1:].max() - any_face)
        return Face(x, y, size, kind, odds, certainty, math.atan2(sin, cos) / 4, (along, diagonal))


def _looks(picture: Picture, spots: list[Spot], mirrored: bool = False) -> list[_Look]:
    if not spots:
        return []
    crops = np.stack([networks.close_input(picture, spot, CROP_PX) for spot in spots])
    batch = np.ascontiguousarray(crops[..., ::-1]) if mirrored else crops
    answers = networks.run("dice-faces", batch).reshape(len(spots), -1)
    if mirrored:
        answers[:, KINDS:] *= MIRRORED_POSE
    return [_Look(spot, answer[:KINDS], answer[KINDS:]) for spot, answer in zip(spots, answers, strict=True)]


def _around(spot: Spot) -> list[Spot]:
    """The finder did not vouch for these places, so they get the least of its odds."""
    step = SIDESTEP * spot.size
    ways = ((step, 0), (-step, 0), (0, step), (0, -step))
    return [Spot(spot.x + dx, spot.y + dy, spot.size, FINDERS_VETO) for dx, dy in ways]


def _looked_at_again(picture: Picture, first: list[_Look]) -> list[Face]:
    """Look once more, centred and mirrored, and take both looks together."""
    centred = [Spot(look.face.x, look.face.y, look.face.size, look.spot.odds) for look in first]
    pairs = zip(first, _looks(picture, centred, mirrored=True), strict=True)
    return [replace(second, logits=(earlier.logits + second.logits) / 2).face for earlier, second in pairs]


def find_faces(picture: Picture, box: Box) -> list[Face]:
    """Return everything in the box that may be a top face, likeliest first."""
    looks = _looks(picture, proposals(picture, box))
    # When much of a side shows, the finder may point between the two faces.
    disputed = [look.spot for look in looks if look.spot.odds > 0 > look.face.odds][:MOST_DISPUTED]
    looks += _looks(picture, [beside for spot in disputed for beside in _around(spot)])
    faces = _looked_at_again(picture, [look for look in looks if look.face.odds > WORTH_A_SECOND_LOOK])
    apart: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.odds):
        if all(math.dist((face.x, face.y), (f.x, f.y)) > NEAREST_DICE * (face.size + f.size) / 2 for f in apart):
            apart.append(face)
    return apart
