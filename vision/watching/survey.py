"""Keeps the list of pieces on the table true, reading only the places that have changed and come to rest."""

import numpy as np

from vision import changes
from vision.changes import count
from vision.dice.company import in_company
from vision.dice.pieces import Piece
from vision.dice.reader import find_pieces
from vision.pictures import Box, Mask, merged
from vision.watching.bare_table import BareTable
from vision.watching.following import Follower
from vision.watching.motion import GLIMPSES_A_SECOND, Frame, Motion
from vision.watching.on_the_table import OnTheTable
from vision.watching.pacing import Pacing
from vision.watching.places import FACE, SMALLEST_PIECE, WHOLE, WITH_SHADOW, WITH_SIDES, Places, reaches_edge
from vision.watching.resting import Resting
from vision.watching.rolling import Arrival, Mover, Rolling
from vision.watching.unexplained import Thing, Unexplained
from vision.watching.view import ViewCheck

USUAL_GLIMPSES = 10  # a second; the full rate is kept for confirming a throw
STILL_SECONDS, LONG_STILL_SECONDS = 0.09, 0.2
"""After the second, a still place is read even if it joins something that keeps moving."""
LOOK_AGAIN_SECONDS = 0.16
CLEARANCE = 2  # glimpse pixels between a place and anything moving
NEWLY_THERE = 0.1  # of a die's face differs from the table, or else it is furniture that was overlooked before


class Survey:
    def __init__(self, frame: Frame, with_colour: bool) -> None:
        self._with_colour, self._motion, self._rolling = with_colour, Motion(frame, forgiving=True), Rolling()
        self._moving, self._unread = np.zeros_like(self._motion.moved), np.zeros_like(self._motion.moved)
        self._table, self._overdue_at, picture = BareTable(self._motion), frame.time, frame.picture()
        self.pieces, self.places = OnTheTable(), Places(self._moving, picture.shape[1])
        self.movers: list[Mover] = []
        self._pacing = Pacing(frame.time)
        self.view = ViewCheck(frame, self._motion, self._table)
        self.unexplained = Unexplained(self.pieces, self._table, self.places, self._rolling)
        self._follower = Follower(self.pieces, self._motion, self._table, self.places)
        found = in_company(find_pieces(picture, Box.of(picture), with_colour, overhead=True))
        self.pieces.take_in(found, picture, frame.time, lambda _: Arrival.BY_HAND)
        self.pieces.spend(thrown=False)
        self._table.guess_under(self.places.around(self.pieces.all, WITH_SHADOW))

    def see(self, frame: Frame) -> bool:
        """Take in a frame, or return False if it follows too soon to be worth the time."""
        self._pacing.note_frame(frame.time)
        is_confirming = any(r.visible and r.is_piece and not r.steady for r in self.pieces.fresh)
        if not self._motion.see(frame, GLIMPSES_A_SECOND if is_confirming else USUAL_GLIMPSES):
            return False
        self.view.see(frame)
        if not self._motion.is_calm(STILL_SECONDS) or self.movers or self.pieces.fresh or self.unexplained.things:
            self._follow(frame)
        if self._table.is_stale():
            self._table.keep_up(but_for=self.places.around(self.pieces.lying, WITH_SHADOW))
        return True

    def _follow(self, frame: Frame) -> None:
        moving = self._motion.within(STILL_SECONDS)
        self._moving = changes.spread(moving, CLEARANCE)
        self._unread |= self._moving
        self._follower.check(frame, self._moving, self._unread)
        strange = self._strange()
        self.movers, still = self._parted(strange, moving)
        self._rolling.note(self.movers, frame.time)
        self._follower.notice_lifting(self.movers, strange)
        self._follower.notice_spinning(self.movers)
        self._read(frame, self._in_doubt(frame.time), any_size=True)
        self._read(frame, [*still, *self._overdue(strange)])
        self.pieces.vouch_for_rolled(frame.time)
        self._follower.notice_hands()
        self.unexplained.follow([box for box in still if self.places.is_no_arm(box)], strange, frame.time)
        self.pieces.tidy(frame.time)

    def _strange(self) -> Mask:
        return self._table.differs() & ~self.places.around(self.pieces.visible, WITH_SIDES)

    def _parted(self, strange: Mask, moving: Mask) -> tuple[list[Mover], list[Box]]:
        """Part what differs from the table into things that move, and places that have stopped and are unread."""
        movers, still, things = [], [], changes.spread(strange | moving, CLEARANCE)
        self._unread &= things
        for box, inside in changes.blobs(things):
            thing, is_no_arm = strange[box.slices] & inside, self.places.is_no_arm(box)
            if (moving[box.slices] & inside).any():
                movers.append(Mover(self._motion.time, box, inside, thing, is_no_arm))
            elif count(thing) >= SMALLEST_PIECE and (unread := self._unread[box.slices] & inside).any():
                still.append(box if is_no_arm else changes.bounds(unread).shifted(box.left, box.top))
        return movers, still

    def _overdue(self, strange: Mask) -> list[Box]:
        if not self.movers or self._motion.time - self._overdue_at < STILL_SECONDS:
            return []
        self._overdue_at = self._motion.time
        overdue = strange & self._unread & ~changes.spread(self._motion.within(LONG_STILL_SECONDS), 2 * CLEARANCE)
        small = ((box, inside) for box, inside in changes.blobs(overdue) if self.places.is_no_arm(box))
        return [box for box, inside in small if self.places.is_a_dies_area(count(inside))]

    def _in_doubt(self, time: float) -> list[Box]:
        doubted: list[tuple[Resting | Thing, Box]] = [
            (t, t.box) for t in self.unexplained.things if t.wants_a_look(time) and not self._pacing.is_resting
        ]
        doubted += [(r, self.places.of(r.piece, WHOLE)) for r in self.pieces.fresh if r.wants_another_look(time)]
        due = [(each, box) for each, box in doubted if time - each.read_at > LOOK_AGAIN_SECONDS]
        for each, _ in due:
            each.read_at = time
            self._pacing.note_look()
        return [box for _, box in due]

    def _read(self, frame: Frame, boxes: list[Box], any_size: bool = False) -> None:
        """Look for dice of the table's usual size or, for a die that may have been swapped, of any."""
        if not boxes:
            return
        # A piece is read whole, however little of it has changed.
        hidden = (self.places.of(resting.piece, WHOLE) for resting in self.pieces.lying if not resting.visible)
        boxes = merged(boxes + [whole for whole in hidden if any(map(whole.meets, boxes))])
        picture, size = frame.picture(), None if any_size else self.places.usual_size
        parts = changes.reading_boxes(boxes, self._motion.now.picture, picture)
        found = [piece for part in parts for piece in find_pieces(picture, part, self._with_colour, True, size)]

        def is_news(piece: Piece) -> bool:
            face = self.places.of(piece, FACE)
            is_new = count(self._table.differs()[face.slices]) > (0 if piece.spins else NEWLY_THERE * face.area)
            return is_new and any(map(face.meets, boxes)) and not self._follower.stirs(piece)

        def arrival(piece: Piece) -> Arrival:
            return self._rolling.arrival(self.places.of(piece, WITH_SIDES), self._strange())

        self.pieces.take_in(list(filter(is_news, in_company(found, self.places.known))), picture, frame.time, arrival)
        for box in boxes:
            self._unread[box.slices] &= self._moving[box.slices]

    def more_are_coming(self, frame: Frame, size: float) -> bool:
        """Say whether anything like a die of some size is still rolling or unread. What has stopped is read now."""
        if any(thing.was_thrown or self.places.is_a_dies_area(thing.area, size) for thing in self.unexplained.things):
            return True
        if not self.movers:
            return False
        # Leaving out shadows parts a die from the arm that threw it, and a finger's shadow from a die.
        things = self._table.covered(changes.LEAST_CHANGE) & ~self.places.around(self.pieces.visible, WITH_SIDES)
        found = [
            box
            for box, inside in changes.blobs(things)
            if self.places.is_a_dies_area(count(inside), size)
            and not reaches_edge(box, things)
            and self._unread[box.slices][inside].any()
        ]
        self._read(frame, [box for box in found if not self._moving[box.slices].any()])
        return bool(found)
