"""Tells when a spinner has been spun. It may stop on the very spot that it started from."""

import math

from vision.dice import pieces
from vision.dice.pieces import Piece
from vision.dice.spinner.arrow import find_spinner
from vision.pictures import Box
from vision.tracking.table import Update

SAME_HEADING = 5  # degrees by which two readings of a still arrow may differ
SPIN_SECONDS = 0.3  # an arrow that moves for less, and ends where it began, was only knocked
STEADY_SECONDS = 0.12  # between two readings that must agree, since an arrow creeps before it stops
CARD_WIDTHS = 1.3  # the spinner's card with the blur of its arrow, in widths of the dial


def _is_same_heading(before: Piece, now: Piece) -> bool:
    return abs((now.angle - before.angle + 180) % 360 - 180) < SAME_HEADING


class Spins:
    """Follows one spinner, from when it is first found. One that is only put down has not been spun."""

    def __init__(self) -> None:
        self.spun: list[Piece] = []
        """The spinner as it stopped, until that has been reported."""
        self._spinner: Piece | None = None
        self._card = Box(0, 0, 0, 0)
        self._time = self._spun_for = 0.0
        self._read_at = math.inf
        """When the dial is next to be read, since it has been stirred."""
        self._last_read: Piece | None = None

    @property
    def is_spinning(self) -> bool:
        return self._read_at < math.inf

    def holds(self, box: Box) -> bool:
        return self._card.contains(box)

    def found(self, spinner: Piece) -> None:
        if not self.holds(spinner.place):
            self._place(spinner)

    def forget(self) -> None:
        self.spun = []

    def _place(self, spinner: Piece) -> None:
        self._spinner, self._card = spinner, Box.around(spinner.x, spinner.y, CARD_WIDTHS * spinner.size / 2)

    def follow(self, update: Update) -> None:
        step, self._time = update.time - self._time, update.time
        arrows = [thing.blob for thing in update.things if self.holds(thing.blob.box)]
        if any(arrow.is_moving for arrow in arrows):
            self._spun_for += step
        if arrows or any(event.track.blob.meets(self._card) for event in update.events):
            self._read_at, self._last_read = update.time, None
        elif self._spinner and update.time >= self._read_at:
            self._read(self._spinner, update)

    def _read(self, before: Piece, update: Update) -> None:
        picture = update.frame.picture()
        found = find_spinner(picture, self._card & Box.of(picture))
        now = pieces.spinner(found) if found else None
        is_hidden = now is None and any(hand.blob.meets(self._card) for hand in update.hands)
        may_be_creeping = now is not None and not (self._last_read and _is_same_heading(self._last_read, now))
        if is_hidden or may_be_creeping:
            self._last_read, self._read_at = now, update.time + STEADY_SECONDS
            return
        if now is not None:
            if self._spun_for > SPIN_SECONDS or not _is_same_heading(before, now):
                self.spun = [now]
            self._place(now)
        self._spun_for, self._read_at = 0.0, math.inf
