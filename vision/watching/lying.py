"""Remembers the pieces that lie on the table, so as to tell a new throw from an old one."""

import math
from dataclasses import dataclass

import cv2

from vision.dice.reading import Piece
from vision.pictures import Box, Picture, patch

NUDGE = 1.5  # die widths that a bump may move a die without turning it
UNMOVED = 0.25  # die widths
SAME_ANGLE, SAME_HEADING = 12, 5  # degrees
SAME_LOOK = 0.9  # correlation
LOOK_PX, LOOK_WIDTHS = 24, 1.25
MOST_HIDDEN = 12  # pieces remembered under a hand
REREAD_SECONDS = 0.2
"""A doubtful piece is read once more after this long, in case it was still rocking."""


def _look(picture: Picture, piece: Piece) -> Picture:
    return patch(picture, piece.x, piece.y, piece.size * LOOK_WIDTHS, LOOK_PX)


def _turn(old: Piece, new: Piece, period: int) -> float:
    """Return the degrees by which a piece has turned, if it looks the same after each period."""
    return abs((new.angle - old.angle + period / 2) % period - period / 2)


@dataclass(eq=False)
class Lying:
    piece: Piece
    look: Picture
    fresh: bool
    """It has been thrown, and no throw has been reported for it yet."""
    since: float
    read_at: float
    visible: bool = True
    spun_for: float = 0.0

    @property
    def needs_rereading(self) -> bool:
        may_have_rocked = self.piece.doubt is not None and self.read_at - self.since < REREAD_SECONDS
        return self.since > self.read_at or may_have_rocked

    def distance_to(self, piece: Piece) -> float:
        return math.dist((self.piece.x, self.piece.y), (piece.x, piece.y))

    def is_due(self, time: float) -> bool:
        return self.since > self.read_at or (self.needs_rereading and time - self.read_at >= REREAD_SECONDS)

    def box(self, widths: float) -> Box:
        return Box.around(self.piece.x, self.piece.y, self.piece.size * widths / 2)

    def looks_the_same(self, picture: Picture) -> bool:
        now, then = (cv2.cvtColor(look, cv2.COLOR_BGR2GRAY) for look in (_look(picture, self.piece), self.look))
        return bool(cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_LOOK)

    def is_still(self, piece: Piece, picture: Picture) -> bool:
        """Say whether a piece just read is this one, which nobody has thrown since."""
        old = self.piece
        distance = self.distance_to(piece) / old.size
        if old.spins or piece.spins:
            return old.spins == piece.spins and _turn(old, piece, 360) < SAME_HEADING
        same_face = (old.value, old.colour) == (piece.value, piece.colour)
        if same_face and distance < NUDGE and _turn(old, piece, 90) < SAME_ANGLE:
            return True
        # A finger over one pip makes a doubtful face, not a new throw.
        return distance < UNMOVED and ((piece.doubt is not None and not self.fresh) or self.looks_the_same(picture))


class OnTheTable:
    def __init__(self) -> None:
        self.all: list[Lying] = []

    @property
    def visible(self) -> list[Lying]:
        return [lying for lying in self.all if lying.visible]

    @property
    def fresh(self) -> list[Lying]:
        return [lying for lying in self.visible if lying.fresh]

    def spend(self) -> None:
        for lying in self.all:
            lying.fresh, lying.spun_for = False, 0.0

    def update(self, covered: list[Lying], pieces: list[Piece], picture: Picture, time: float) -> None:
        """Take in the pieces found by a reading that would have seen those in `covered`, were they in view."""
        for lying in covered:
            lying.visible = False
        for piece in pieces:
            near_first = sorted(self.all, key=lambda lying: lying.distance_to(piece))
            same = (lying for lying in near_first if not lying.visible and lying.is_still(piece, picture))
            if known := next(same, None):
                known.visible, known.read_at = True, time
                if known.fresh or known.piece.doubt or not piece.doubt:
                    known.piece, known.look = piece, _look(picture, piece)
            else:
                # A spinner that is first put down has not been spun.
                fresh = not piece.spins or any(lying.piece.spins for lying in self.all)
                self.all.append(Lying(piece, _look(picture, piece), fresh, time, time))
        thrown = {bool(lying.piece.value) for lying in self.fresh if not lying.piece.doubt or lying.piece.spins}
        hidden = [lying for lying in self.all if not lying.visible and bool(lying.piece.value) not in thrown]
        self.all = hidden[-MOST_HIDDEN:] + self.visible
