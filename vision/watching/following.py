"""Follows what becomes of the pieces that have been read, without reading them again."""

from dataclasses import dataclass

from vision.changes import count
from vision.dice.pieces import Piece
from vision.pictures import Mask
from vision.watching.bare_table import BareTable
from vision.watching.motion import SMALLEST_MOVE, Frame, Motion
from vision.watching.on_the_table import OnTheTable
from vision.watching.places import FACE, WHOLE, WITH_CARD, WITH_PALM, WITH_SHADOW, WITH_SIDES, Places
from vision.watching.resting import Resting
from vision.watching.rolling import Mover

STIRRED = 0.06  # of a die's face
LEFT_BEHIND = 0.5  # of a die's face may differ from the table around its place, once it has been lifted
SPIN_SECONDS, ARROW_STILL_SECONDS = 0.3, 0.16  # an arrow that moves for less than the first was only knocked
ARROW_BLUR = 8  # glimpse pixels past the rim
HAND_SHARE = 0.25  # of the ring around a die


@dataclass(frozen=True)
class Follower:
    pieces: OnTheTable
    motion: Motion
    table: BareTable
    places: Places

    def stirs(self, piece: Piece) -> bool:
        face = self.places.of(piece, FACE)
        return count(self.motion.moved[face.slices]) >= (SMALLEST_MOVE if piece.spins else STIRRED * face.area)

    def check(self, frame: Frame, moving: Mask, unread: Mask) -> None:
        """Compare pieces with their own pixels, which is cheap, and shows a die that spins on its corner.

        The place of one that has changed is marked in `unread`.
        """
        for resting in self.pieces.all:
            whole = self.places.of(resting.piece, WHOLE).slices
            if resting.visible:
                self._check_in_sight(resting, frame)
                if not resting.visible:
                    unread[whole] = True
            elif resting.may_reappear and unread[whole].any() and not moving[whole].any():
                resting.uncover(frame.picture())

    def _check_in_sight(self, resting: Resting, frame: Frame) -> None:
        stirs, resting.seen_at = self.stirs(resting.piece), frame.time
        if resting.piece.spins:
            resting.visible, resting.steady = not stirs, frame.time - resting.since > ARROW_STILL_SECONDS
        elif stirs or (resting.fresh and not resting.steady):
            resting.visible = resting.looks_the_same(frame.picture())
            resting.steady |= resting.visible and not stirs

    def notice_lifting(self, movers: list[Mover], strange: Mask) -> None:
        """Note which of the dice that are out of sight have been under an arm, and whose places are bare."""
        for resting in (r for r in self.pieces.all if not (r.visible or r.was_lifted or r.piece.spins)):
            face, around = self.places.of(resting.piece, FACE), self.places.of(resting.piece, WITH_PALM).slices
            resting.was_covered |= any(not mover.is_free and mover.covers(face) for mover in movers)
            if not self.table.differs()[face.slices].any():
                # All around must be bare too, or this could be a sleeve of the table's colour, or a die pushed aside.
                others = self.places.around((r for r in self.pieces.lying if r is not resting), WITH_SHADOW)
                resting.was_lifted = count(strange[around] & ~others[around]) < LEFT_BEHIND * face.area

    def notice_spinning(self, movers: list[Mover]) -> None:
        """Count a spin that ends where it began: the arrow moves while nothing reaches in over the rim."""
        for resting in (resting for resting in self.pieces.all if resting.piece.spins):
            dial, rim = self.places.of(resting.piece, FACE), self.places.of(resting.piece, WITH_CARD).grown(ARROW_BLUR)
            if not (stirring := [mover.box for mover in movers if mover.box.meets(dial)]):
                resting.spun_for = 0
            elif self.stirs(resting.piece) and all(box | rim == rim for box in stirring):
                resting.spun_for += self.motion.step
                if resting.spun_for > SPIN_SECONDS:
                    resting.fresh, resting.steady, resting.since = True, False, self.motion.time

    def notice_hands(self) -> None:
        """Note which of the new dice lie in a hand. One that rolled to its place does not."""
        new = (r for r in self.pieces.fresh if r.visible and (r.in_hand or r.since == self.motion.time))
        if dice := [r for r in new if r.is_piece and not r.piece.spins and (r.may_be_half_covered or not r.rolled)]:
            around, arms = ~self.places.around(self.pieces.visible, WITH_SIDES), self.table.arms()
            for resting in dice:
                ring = self.places.of(resting.piece, WITH_SHADOW).slices
                is_near = resting.may_be_half_covered and count(arms[self.places.of(resting.piece, WITH_PALM).slices])
                resting.in_hand = bool(is_near) or count(arms[ring] & around[ring]) > HAND_SHARE * count(around[ring])
