"""Keeps the list of pieces on the table true, reading only the places that have changed and come to rest."""

import numpy as np

from vision import changes
from vision.dice.reader import find_pieces
from vision.pictures import Box, Mask, is_dark, merged
from vision.watching.bare_table import BareTable, reaches_edge
from vision.watching.lying import Lying, OnTheTable
from vision.watching.motion import Frame, Motion

STILL_SECONDS = 0.18  # three glimpses
LONG_STILL_SECONDS = 0.55
"""After this long, a still place is read even if it joins something that keeps moving."""
SPIN_SECONDS = 0.3  # an arrow that moves for less was only knocked
CLEARANCE = 3  # glimpse pixels between a place and anything moving
SMALLEST_PIECE = 8  # glimpse pixels that differ from the table
SMALLEST_OVERDUE = 40  # glimpse pixels; a die, with the margin that it is given
DISTURBED, LEFT_BEHIND = 0.15, 0.5  # shares of a die's face: changed since its reading, and not bare around its place
# The widths of squares around a piece, in its own widths.
FACE, WHOLE, WITH_BLUR, WITH_SIDES, WITH_EDGES = 0.8, 1.2, 1.4, 1.5, 1.7
WITH_SHADOW, WITH_FINGERS, WITH_LONG_SHADOW, WITH_PALM = 2.4, 2.6, 3, 7
WITH_CARD = 1.1  # a spinner's
DIE_LIKE = (0.4, 8)  # the area of a tumbling die with its blur, in faces
HAND_SHARE = 0.25  # of the ring around a die


class Survey:
    """Boxes and masks here are in the pixels of a glimpse. Pieces are in those of the full picture."""

    def __init__(self, frame: Frame, with_colour: bool) -> None:
        self.pieces, self.dark = OnTheTable(), is_dark(frame.preview)
        self.busy: list[Box] = []
        """The changed places in which something still moves."""
        self._with_colour, self._motion = with_colour, Motion(frame)
        self._table, self._as_read = BareTable(self._motion), self._motion.now.copy()
        self._moving = self._unread = np.zeros_like(self._motion.moved)
        picture, self._overdue_at = frame.picture(), frame.time
        self._to_glimpse = self._as_read.shape[1] / picture.shape[1]
        self.pieces.update([], find_pieces(picture, Box.of(picture), with_colour, overhead=True), picture, frame.time)
        self.pieces.spend()
        self._table.guess_under(self._places(self.pieces.all, WITH_SHADOW))

    @property
    def reaching(self) -> bool:
        return any(reaches_edge(box, self._as_read) for box in self.busy)

    def see(self, frame: Frame) -> bool:
        """Take in a frame, or return False if it follows too soon to be worth the time."""
        if not self._motion.see(frame):
            return False
        # Most frames show nothing new. A change too slow to count as motion is caught when the table is relearnt.
        if self._motion.is_calm(STILL_SECONDS) and not (self.busy or self.pieces.fresh or self._table.is_stale()):
            return True
        self._moving = changes.spread(self._motion.within(STILL_SECONDS), CLEARANCE)
        self._unread = changes.changed(self._as_read, self._motion.now)
        self.busy, still = [], list[Box]()
        if self._unread.any() or self._moving.any():
            for box, inside in changes.blobs(changes.spread(self._unread, 2) | self._moving):
                (self.busy if (self._moving[box.slices] & inside).any() else still).append(box)
            self._notice_lifting()
        self._notice_spinning()
        due = (lying for lying in self.pieces.fresh if lying.is_due(frame.time) and not self._stirs(lying))
        self._read(frame, [*still, *self._overdue(), *(self._box(lying, WHOLE) for lying in due)])
        if self._table.is_stale():
            self._table.keep_up(but_for=self._places(self.pieces.all, WITH_LONG_SHADOW))
            self.dark = is_dark(frame.preview)
        return True

    def _stirs(self, lying: Lying) -> bool:
        return bool(self._moving[self._box(lying, 1).slices].any())

    def more_are_coming(self, frame: Frame, dice: list[Lying]) -> bool:
        """Say whether anything like these dice is still rolling or unread. What has stopped is read now."""
        face = (min(lying.piece.size for lying in dice) * self._to_glimpse + 2) ** 2
        # Leaving out shadows parts a die from the arm that threw it, and a finger's shadow from a die.
        unknown = self._table.covered(lighter_by=changes.LEAST_CHANGE) & self._unread
        found = [
            box
            for box, inside in changes.blobs(unknown & ~self._places(self.pieces.visible, WITH_SIDES))
            if DIE_LIKE[0] * face < inside.sum() < DIE_LIKE[1] * face and not reaches_edge(box, self._as_read)
        ]
        self._read(frame, [box for box in found if not self._moving[box.slices].any()])
        return bool(found)

    def hand_is_on(self, dice: list[Lying]) -> bool:
        around, arms = ~self._places(self.pieces.visible, WITH_EDGES), self._table.arms()
        rings = (self._box(lying, WITH_FINGERS).slices for lying in dice)
        return any((arms[ring] & around[ring]).sum() > HAND_SHARE * around[ring].sum() for ring in rings)

    def _box(self, lying: Lying, widths: float) -> Box:
        return lying.box(widths).scaled(self._to_glimpse).grown(1) & Box.of(self._as_read)

    def _places(self, pieces: list[Lying], widths: float) -> Mask:
        places = np.zeros_like(self._moving)
        for lying in pieces:
            places[self._box(lying, 1.0 if lying.piece.spins else widths).slices] = True
        return places

    def _notice_lifting(self) -> None:
        """Forget dice whose place has been seen bare, so that the next die there is a new throw however it lies."""
        dice = [lying for lying in self.pieces.all if not lying.piece.spins]
        disturbed = [d for d in dice if not d.visible or self._unread[self._box(d, FACE).slices].mean() > DISTURBED]
        differs = self._table.differs() if disturbed else self._unread
        for lying in disturbed:
            place, around = differs[self._box(lying, FACE).slices], self._box(lying, WITH_PALM).slices
            if place.any():
                continue
            # All around must be bare too, or this could be a palm of the table's colour, or the die pushed aside.
            others = self._places([other for other in self.pieces.all if other is not lying], WITH_LONG_SHADOW)
            if (differs[around] & ~others[around]).sum() < LEFT_BEHIND * place.size:
                self.pieces.all.remove(lying)
                bare = self._box(lying, WITH_BLUR).slices
                self._as_read = changes.relit(self._as_read, self._motion.now)
                self._as_read[bare] = self._motion.now[bare]

    def _notice_spinning(self) -> None:
        """Count a spin that ends where it began: the arrow moves while nothing reaches in over the rim."""
        for lying in (lying for lying in self.pieces.all if lying.piece.spins):
            dial, rim = self._box(lying, FACE), self._box(lying, WITH_CARD).grown(CLEARANCE)
            stirring = [box for box in self.busy if (box & dial).area]
            if not stirring:
                lying.spun_for = 0
            elif self._motion.moved[dial.slices].any() and all(box | rim == rim for box in stirring):
                lying.spun_for += self._motion.step
                if lying.spun_for > SPIN_SECONDS:
                    lying.fresh, lying.since = True, self._motion.time

    def _overdue(self) -> list[Box]:
        if not self.busy or self._motion.time - self._overdue_at < STILL_SECONDS:
            return []
        self._overdue_at = self._motion.time
        overdue = self._unread & ~changes.spread(self._motion.within(LONG_STILL_SECONDS), 3 * CLEARANCE)
        return [box for box, inside in changes.blobs(changes.spread(overdue, 2)) if inside.sum() > SMALLEST_OVERDUE]

    def _read(self, frame: Frame, places: list[Box]) -> None:
        if not places:
            return
        # A piece is read whole, however little of it has changed.
        known = (self._box(lying, WHOLE) for lying in self.pieces.all)
        places = merged(places + [whole for whole in known if any((whole & box).area for box in places)])
        now, picture = self._motion.now, frame.picture()

        def in_sight(x: float, y: float) -> bool:
            x, y = x * self._to_glimpse, y * self._to_glimpse
            is_still = not self._moving[Box.around(x, y, 1).slices].any()
            return is_still and any(box.grown(2).holds(x, y) for box in places)

        # Where the table is bare again, there is nothing to find.
        differs = self._table.differs()
        covered = [box for box in places if differs[box.slices].sum() >= SMALLEST_PIECE]
        boxes = changes.reading_boxes(covered, now, picture)
        found = [piece for box in boxes for piece in find_pieces(picture, box, self._with_colour, overhead=True)]
        looked_for = [lying for lying in self.pieces.all if in_sight(lying.piece.x, lying.piece.y)]
        self.pieces.update(looked_for, [piece for piece in found if in_sight(piece.x, piece.y)], picture, frame.time)
        self._as_read = changes.relit(self._as_read, now)
        for box in places:
            np.copyto(self._as_read[box.slices], now[box.slices], where=~self._moving[box.slices][..., None])
