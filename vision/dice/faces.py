"""Takes a close look at each place that may be the top of a die.

One small network says how the face lies. A larger one then reads it centred and square, which is far easier to learn.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision import networks
from vision.detection import overlap, suppress
from vision.dice.kinds import NO_FACE, NUMERALS
from vision.dice.proposals import PROPOSED_LOG_ODDS, SMALLEST_DIE, WEAK_LOG_ODDS, is_same_size, proposals
from vision.networks import Spot
from vision.pictures import Box, Floats, Picture, patch

MIRRORED_POSE = (-1, 1, 1, 1, -1, 1, -1)
"""What mirroring does to each value of a pose: x, y, size, two of stretch, and two of angle."""
AIMER = "dice-aimer"
READER = "dice-faces"
CROP_PX = {AIMER: 32, READER: 48}
DROPPED_LOG_ODDS = -4.5  # log odds, below which a place is dropped
CLEAR_LEAD = 5.0  # log odds between the two likeliest kinds, above which further looks are not worth their time
WELL_AIMED = 0.15  # face widths by which a look may miss the centre or the size
MOST_WEAK_PROPOSALS = 4  # unlikely places that get a look all the same
SIDESTEP_WIDTHS = 0.3  # face widths
PLAIN_LOG_ODDS = 3.0  # from both networks, above which a face is taken for a die
WIDEST_PIP = 0.5  # face widths
NEAREST_DICE = 0.7  # in face widths; any nearer is the same die, its side or its pip


class View(NamedTuple):
    zoom: float
    turn: float
    """In radians."""
    is_mirrored: bool


FURTHER_VIEWS = (View(1, 0, True), View(0.92, math.pi / 2, False), View(1.05, math.pi, True))
"""Test-time augmentation. The first also gives the face's place."""


@dataclass(frozen=True, eq=False)
class Face:
    x: float
    y: float
    size: float
    angle: float
    """In radians, and only up to a quarter turn."""
    stretch: tuple[float, float]
    """The logarithm of the face's elongation, along the picture's axes and along its diagonals."""
    kinds: Floats
    """For each kind, the logarithm of the close look's odds against there being no face."""
    found: float
    """The logarithm of the finder's odds."""

    @cached_property
    def log_odds(self) -> float:
        """The logarithm of the close look's odds that this is a top face at all."""
        return float(np.logaddexp.reduce(self.kinds[NO_FACE + 1 :]))

    @property
    def joint_log_odds(self) -> float:
        """The close look's and the finder's together."""
        return self.log_odds + self.found

    @property
    def has_hope(self) -> bool:
        return self.joint_log_odds > DROPPED_LOG_ODDS

    @cached_property
    def kind(self) -> int:
        return int(self.kinds[NO_FACE + 1 :].argmax()) + 1

    @cached_property
    def axes(self) -> Floats:
        """The face's two sides as the columns of a matrix."""
        along, diagonal = self.stretch
        length = math.hypot(along, diagonal)
        direction = np.array([[along, diagonal], [diagonal, -along]]) / max(length, 1e-9)
        stretch = math.cosh(length) * np.eye(2) + math.sinh(length) * direction  # the matrix exponential
        return np.asarray(self.size * stretch @ self.spot.rotation, np.float32)

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.y, self.size, self.found, self.angle)

    def upright(self, picture: Picture, pixels: int, widths: float) -> Picture:
        """Return the face as a square, in a picture that is so many face widths across."""
        return patch(picture, self.x, self.y, widths * self.size, pixels, self.axes / self.size)


def face_from(spot: Spot, answer: Floats) -> Face:
    """Turn a network's answer, which is in terms of its crop, into a face in the picture."""
    dx, dy, log_size, along, diagonal, cos, sin = answer[-len(MIRRORED_POSE) :].tolist()
    turn = cmath.rect(1, spot.angle)
    centre, stretch = complex(spot.x, spot.y) + complex(dx, dy) * turn * spot.size, complex(along, diagonal) * turn**2
    size, angle = spot.size * math.exp(log_size), cmath.phase(complex(cos, sin) * turn**4) / 4
    kinds = answer[: -len(MIRRORED_POSE)] - answer[NO_FACE]
    return Face(centre.real, centre.imag, size, angle, (stretch.real, stretch.imag), kinds, spot.log_odds)


def _look(network: str, picture: Picture, spots: list[Spot], mirrored: list[bool] | None = None) -> list[Face]:
    if not spots:
        return []
    crops = np.stack([networks.close_up_input(picture, spot, CROP_PX[network]) for spot in spots])
    if mirrored:
        crops[mirrored] = crops[mirrored][..., ::-1]
    answers = networks.run(network, crops).reshape(len(spots), -1)
    if mirrored:
        answers[mirrored, -len(MIRRORED_POSE) :] *= MIRRORED_POSE
    return [face_from(spot, answer) for spot, answer in zip(spots, answers, strict=True)]


def _is_well_aimed(spot: Spot, face: Face) -> bool:
    return max(math.dist((spot.x, spot.y), (face.x, face.y)), abs(spot.size - face.size)) < WELL_AIMED * face.size


def _aim(picture: Picture, spots: list[Spot]) -> list[Face]:
    """Find the centre, size and angle of what is at each spot. Whether it is a die is left to the reader."""
    first = _look(AIMER, picture, spots)
    aimed = [face for spot, face in zip(spots, first, strict=True) if _is_well_aimed(spot, face)]
    aimed += _look(AIMER, picture, [face.spot._replace(angle=0) for face in first if face not in aimed])
    best_first = sorted(aimed, key=lambda face: -face.log_odds)
    groups = suppress(best_first, lambda best, face: _is_well_aimed(best.spot, face))
    return [replace(group[0], found=max(face.found for face in group)) for group in groups]


def _look_again(picture: Picture, faces: list[Face], view: View) -> list[Face]:
    spots = [face.spot._replace(size=face.size * view.zoom, angle=face.angle + view.turn) for face in faces]
    # In a mirror, a 2 would become a 5.
    return _look(READER, picture, spots, [view.is_mirrored and face.kind not in NUMERALS for face in faces])


def _read(picture: Picture, aimed: list[Face], least_log_odds: float = DROPPED_LOG_ODDS) -> list[Face]:
    """Read each face upright. One that is not plain is read in further views, and the odds are averaged."""
    faces = [face for face in _look(READER, picture, [face.spot for face in aimed]) if face.log_odds > least_log_odds]
    unsure = [face for face in faces if face.has_hope and np.diff(np.sort(face.kinds)[-2:]) < CLEAR_LEAD]
    by_face = zip(unsure, *(_look_again(picture, unsure, view) for view in FURTHER_VIEWS), strict=True)
    averaged = (replace(looks[1], kinds=np.mean([look.kinds for look in looks], 0)) for looks in by_face)
    return [*(face for face in faces if face not in unsure), *averaged]


def _around(spot: Spot) -> list[Spot]:
    """The finder did not vouch for these places, so they get none of its odds."""
    step = SIDESTEP_WIDTHS * spot.size
    return [Spot(spot.x + dx, spot.y + dy, spot.size, 0) for dx, dy in ((step, 0), (-step, 0), (0, step), (0, -step))]


def _lies_in(small: Face, large: Face) -> bool:
    return small.size < WIDEST_PIP * large.size and overlap(small.spot, large.spot)


def _without_trays_or_pips(faces: list[Face]) -> list[Face]:
    """A square tray with dice on it looks like a giant die, and a large die's pip with a glint like a tiny one."""
    dice = [face for face in faces if face.size > SMALLEST_DIE and face.joint_log_odds > PLAIN_LOG_ODDS]
    trays = [face for face in faces if any(_lies_in(die, face) for die in dice)]
    pips = [face for face in faces if any(_lies_in(face, die) for die in dice if die not in trays)]
    return [face for face in faces if face not in trays and face not in pips]


def _apart(faces: list[Face]) -> list[Face]:
    """Keep the likeliest face at each place. It takes over what the finder thought of the others, if they are alike."""
    best_first = sorted(_without_trays_or_pips(faces), key=lambda face: -face.joint_log_odds)
    groups = suppress(best_first, lambda best, face: overlap(face.spot, best.spot, NEAREST_DICE))
    return [replace(group[0], found=max(f.found for f in group if f.kind == group[0].kind)) for group in groups]


def _further_places(spots: list[Spot], likely: list[Spot]) -> list[Spot]:
    """Return further places to try, given the dice that have been found."""
    open_spots = [spot for spot in spots if not any(overlap(spot, die) for die in likely)]
    # When much of a side shows, the finder may point between the two faces. So look around its best unexplained spot.
    beside = _around(open_spots[0]) if open_spots and open_spots[0].log_odds > 0 else []
    # Dice on one table are much of a size, so a weak proposal of that size is worth a look.
    weak = (spot for spot in open_spots if spot.log_odds <= PROPOSED_LOG_ODDS)
    alike = [spot for spot in weak if not likely or any(is_same_size(spot, die) for die in likely)]
    return beside + alike[:MOST_WEAK_PROPOSALS]


def face_at(picture: Picture, spot: Spot) -> Face:
    """Read what lies at about a place as the top of a die, however little it looks like one."""
    (rough,) = _look(AIMER, picture, [spot])
    aimed = _look(AIMER, picture, [rough.spot._replace(angle=0)])
    return _read(picture, aimed, -math.inf)[0]


def find_faces(picture: Picture, box: Box, usual_size: float | None, things: Sequence[Spot]) -> list[Face]:
    """Return everything in the box that may be a top face, likeliest first. `things` are further places to try."""
    spots = proposals(picture, box, usual_size)
    faces = _read(picture, _aim(picture, [spot for spot in spots if spot.log_odds > PROPOSED_LOG_ODDS]))
    likely = [face.spot for face in faces if face.log_odds > 0]
    unexplained = [
        thing._replace(log_odds=WEAK_LOG_ODDS) for thing in things if not any(overlap(thing, die) for die in likely)
    ]
    further = _aim(picture, _further_places(spots, likely) + unexplained)
    new = [face for face in further if not any(_is_well_aimed(old.spot, face) for old in faces)]
    return _apart(faces + _read(picture, new))
