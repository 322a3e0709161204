"""One piece at rest on the table: what has been seen of it, and whether a piece just read is the same one."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice.pieces import Piece
from vision.evidence import Evidence
from vision.pictures import Picture, patch
from vision.watching.rolling import Arrival

PUSHED_ASIDE, NUDGED, UNMOVED, EXACTLY = 3.0, 1.5, 0.6, 0.06
"""In die widths: a spare die moved out of the way, a bump, a knock to the stand, and no move at all."""
SAME_ANGLE, SAME_HEADING = 12, 5  # degrees
SAME_LOOK, VERY_SAME_LOOK = 0.9, 0.97  # correlations
LOOK_PX, LOOK_WIDTHS, SWAY_PX = 20, 1.1, 3
CLOSE_UP_PX = 160
LOOKING_SECONDS = 0.85
"""What is in doubt gets further looks for so long: it may still rock, or the lens may be hunting."""
WORTH_ASKING = {Arrival.THROWN: 0.01, Arrival.FREELY: 0.1}
"""The least chance that what rolled there is a die, for the players to be asked."""


def _look(picture: Picture, piece: Piece, margin: int = 0) -> Picture:
    pixels = LOOK_PX + 2 * margin
    square = patch(picture, piece.x, piece.y, piece.size * LOOK_WIDTHS * pixels / LOOK_PX, pixels)
    return np.asarray(cv2.GaussianBlur(cv2.cvtColor(square, cv2.COLOR_BGR2GRAY), (3, 3), 0), np.uint8)


def _close_up(picture: Picture, piece: Piece) -> Picture:
    return patch(picture, piece.x, piece.y, piece.size * (1.1 if piece.spins else 2), CLOSE_UP_PX)


def _turn(old: Piece, new: Piece, period: int) -> float:
    """Return the degrees by which a piece has turned, if it looks the same after each period."""
    return abs((new.angle - old.angle + period / 2) % period - period / 2)


class Resting:
    def __init__(self, piece: Piece, picture: Picture, time: float, arrival: Arrival) -> None:
        self.piece, self.since, self.read_at, self.arrival = piece, time, time, arrival
        self.seen_at = time
        self.fresh = True
        """It has newly come to rest, and no throw has been reported for it yet."""
        self.steady = False
        """A later frame has shown it just the same."""
        self.visible, self.was_thrown, self.in_hand = True, False, False
        self.was_covered = self.was_lifted = False
        """Since it was last seen, an arm has been over it; or its place has been seen bare."""
        self.may_be_pushed = self.may_be_half_covered = False
        """It may be an earlier die that nobody threw: passed on by hand, or with a finger over some pips."""
        self.spun_for = 0.0
        self.close_up = _close_up(picture, piece)
        """Kept for the question, by which time a hand may have taken the piece."""
        self._looks, self._look = [piece], _look(picture, piece)

    @property
    def is_piece(self) -> bool:
        return self.piece.evidence.is_piece

    @property
    def rolled(self) -> bool:
        return self.arrival is not Arrival.BY_HAND

    @property
    def may_reappear(self) -> bool:
        return not (self.fresh or self.was_lifted or self.piece.spins)

    def wants_another_look(self, time: float) -> bool:
        return self.visible and not (self.piece.is_plain or self.piece.spins) and time - self.since < LOOKING_SECONDS

    def has_settled(self, time: float) -> bool:
        is_steady = self.steady or not self.is_piece
        return is_steady and not (self.in_hand or self.spun_for or self.wants_another_look(time))

    def vouch_for(self, time: float) -> None:
        """Take into account that it came here by itself."""
        evidence, is_overdue = self.piece.evidence, time - self.since >= LOOKING_SECONDS
        is_thrown_piece = evidence.is_piece and self.arrival is Arrival.THROWN
        is_worth_asking = not evidence.is_piece and is_overdue and evidence.presence > WORTH_ASKING[self.arrival]
        if is_thrown_piece or is_worth_asking:
            self.piece = replace(self.piece, evidence=replace(evidence, thrown=True))

    def _likeness(self, picture: Picture, at: Piece, sway: int) -> float:
        now = _look(picture, replace(self.piece, x=at.x, y=at.y), sway)
        return float(cv2.matchTemplate(now, self._look, cv2.TM_CCOEFF_NORMED).max())

    def looks_the_same(self, picture: Picture, at: Piece | None = None) -> bool:
        return self._likeness(picture, at or self.piece, SWAY_PX) > SAME_LOOK

    def uncover(self, picture: Picture) -> None:
        """Take it as in sight again, without reading it, if its pixels are just as they were."""
        if self._likeness(picture, self.piece, 1) > VERY_SAME_LOOK:
            self.visible, self.was_covered = True, False

    def see_again(self, piece: Piece, picture: Picture, time: float) -> None:
        """Add a further look. The sharper it is, the more it counts."""
        if self.fresh:
            alike = (look for look in self._looks if look.evidence.outcomes == piece.evidence.outcomes)
            self._looks = [*alike, piece] if self.looks_the_same(picture, piece) and not piece.spins else [piece]
            worth = [look.sharpness**2 + 1e-6 for look in self._looks]
            self.piece = replace(piece, evidence=Evidence.pooled([look.evidence for look in self._looks], worth))
            self.close_up = _close_up(picture, piece)
        elif piece.is_plain and piece.evidence.is_piece:
            self.piece = piece
        else:
            self.piece = replace(self.piece, x=piece.x, y=piece.y)
        self._look, self.read_at, self.visible = _look(picture, self.piece), time, True
        self.was_covered = self.was_lifted = False

    def is_same(self, piece: Piece, picture: Picture, arrival: Arrival) -> bool:
        """Say whether a piece just read is this one, which nobody has thrown since."""
        old, distance = self.piece, self.piece.widths_from(piece)
        if old.spins or piece.spins:
            return old.spins == piece.spins and _turn(old, piece, 360) < SAME_HEADING
        reach = NUDGED if self.was_thrown else PUSHED_ASIDE
        if distance > (reach if piece.evidence.is_piece else UNMOVED) or (
            arrival is Arrival.THROWN and self.was_lifted
        ):
            return False
        looks_the_same, rolled = self.looks_the_same(picture, piece), arrival is not Arrival.BY_HAND
        if distance < EXACTLY and looks_the_same:
            return True
        if self.was_lifted or (rolled and self.was_covered):
            return False
        if old.shows == piece.shows:
            return looks_the_same or _turn(old, piece, 90) < SAME_ANGLE or not (rolled or self.was_thrown)
        # A finger over one pip makes a doubtful face, not a new throw.
        return distance < UNMOVED and not rolled and (looks_the_same or not (piece.is_plain and old.is_plain))
