"""Turns frames into throws: one for each time that dice are thrown, and none for hands, cups, shadows or bumps."""

from dataclasses import dataclass
from enum import Enum, Flag, auto

import numpy as np

from vision import changes
from vision.dice.reader import DiceReading, find_pieces
from vision.pictures import Box, Mask, Picture, is_dark, merged, patch
from vision.watching.lying import Lying, OnTheTable
from vision.watching.motion import BareTable, Frame, Motion, reaches_edge

STILL_SECONDS = 0.18
LONG_STILL_SECONDS = 0.55
"""After this long, a still place is read even if it joins something that keeps moving."""
REREAD_SECONDS, ASK_SECONDS = 0.2, 0.45
"""A doubtful piece is read again this often, and asked about after this long."""
ROLLING_SECONDS = 4.0
"""Something small that moves for longer than this is no die."""
SPIN_SECONDS = 0.3
CLEARANCE = 3  # glimpse pixels between a place and anything moving
CLOSE_UP_PX = 160


class Wanted(Flag):
    NUMBER = auto()
    COLOUR = auto()
    BOTH = NUMBER | COLOUR


class Activity(Enum):
    """What the camera is doing, for the players to see."""

    WAITING = auto()
    HAND = auto()
    READING = auto()
    DARK = auto()


@dataclass(frozen=True)
class SeenThrow:
    time: float
    reading: DiceReading
    picture: Picture
    close_up: Picture
    """The piece that is most in doubt."""


class ThrowWatcher:
    """Whatever lies on the table in the first frame is not a throw."""

    def __init__(self, frame: Frame, with_colour: bool) -> None:
        self.activity = Activity.WAITING
        self._with_colour = with_colour
        self._motion = Motion(frame)
        self._table = BareTable(self._motion)
        self._as_read = self._motion.now.copy()
        self._pieces = OnTheTable()
        picture = frame.picture()
        self._to_glimpse = self._as_read.shape[1] / picture.shape[1]
        self._pieces.update([], find_pieces(picture, Box.of(picture), with_colour, overhead=True), picture, frame.time)
        self._pieces.spend()
        self._table.guess_under(self._places(self._pieces.all, 2.4))

    @property
    def thrown(self) -> Wanted:
        """The parts of the next throw that already lie on the table."""
        parts = Wanted(0)
        for lying in self._pieces.fresh:
            if lying.piece.odds > 0:
                parts |= Wanted.NUMBER if lying.piece.value else Wanted.COLOUR
        return parts

    def forget(self) -> None:
        """Make whatever has been thrown so far count for nothing."""
        self._pieces.spend()

    def see(self, frame: Frame, wanted: Wanted) -> SeenThrow | None:
        if not self._motion.see(frame):
            return None
        moving = changes.spread(self._motion.within(STILL_SECONDS), CLEARANCE)
        unread = changes.changed(self._as_read, self._motion.now)
        regions = changes.blobs(changes.spread(unread, 2) | moving) if unread.any() or moving.any() else []
        busy = [(box, inside) for box, inside in regions if (moving[box.slices] & inside).any()]
        if regions:
            self._notice_lifting(unread)
            self._notice_spinning([box for box, _ in busy])
        self._read(frame, [box for box, inside in regions if not (moving[box.slices] & inside).any()], unread, moving)
        if self._table.is_stale():
            self._table.keep_up(but_for=self._places(self._pieces.all, 3))
            self.activity = Activity.DARK if is_dark(frame.preview) else Activity.WAITING
        if self.activity is not Activity.DARK:
            reaching = any(reaches_edge(box, self._as_read) for box, _ in busy)
            self.activity = Activity.HAND if reaching else Activity.READING if busy else Activity.WAITING
        return self._throw(frame, wanted, moving, [box for box, _ in busy]) if wanted in self.thrown else None

    def _box(self, lying: Lying, widths: float) -> Box:
        return lying.box(widths).scaled(self._to_glimpse).grown(1) & Box.of(self._as_read)

    def _places(self, pieces: list[Lying], widths: float) -> Mask:
        places = np.zeros(self._as_read.shape[:2], np.bool_)
        for lying in pieces:
            places[self._box(lying, 1.0 if lying.piece.spins else widths).slices] = True
        return places

    def _notice_lifting(self, unread: Mask) -> None:
        """Forget dice whose place has been seen bare, so that the next die there is a new throw however it lies."""
        dice = [lying for lying in self._pieces.all if not lying.piece.spins]
        disturbed = [lying for lying in dice if not lying.visible or unread[self._box(lying, 0.8).slices].mean() > 0.3]
        if not disturbed:
            return
        differs = self._table.differs()
        for lying in disturbed:
            place, around = self._box(lying, 0.8).slices, self._box(lying, 4).slices
            others = self._places([other for other in self._pieces.all if other is not lying], 3)
            # The surroundings must be bare too, or this could be a hand of the table's colour, or a die pushed aside.
            if differs[place].mean() < 0.1 and (differs & ~others)[around].sum() < 0.5 * differs[place].size:
                self._pieces.all.remove(lying)
                self._as_read[self._box(lying, 1.4).slices] = self._motion.now[self._box(lying, 1.4).slices]

    def _notice_spinning(self, busy: list[Box]) -> None:
        """Count a spin that ends where it began: the arrow moves while nothing reaches in over the rim."""
        for lying in self._pieces.all:
            if lying.piece.spins and (stirring := [box for box in busy if (box & self._box(lying, 0.8)).area]):
                within_rim = all(box | (rim := self._box(lying, 1.1).grown(CLEARANCE)) == rim for box in stirring)
                if within_rim and self._motion.moved[self._box(lying, 0.8).slices].any():
                    lying.spun_for += self._motion.step
                if lying.spun_for > SPIN_SECONDS:
                    lying.fresh, lying.since = True, self._motion.time
            elif not lying.fresh:
                lying.spun_for = 0

    def _is_due(self, lying: Lying, moving: Mask) -> bool:
        doubtful = lying.piece.doubt and self._motion.time - lying.read_at > REREAD_SECONDS
        patient = lying.read_at - lying.since < ASK_SECONDS
        return (
            bool((doubtful and patient) or lying.since > lying.read_at) and not moving[self._box(lying, 1).slices].any()
        )

    def _read(self, frame: Frame, still: list[Box], unread: Mask, moving: Mask) -> None:
        now = self._motion.now
        if moving.any() and unread.any():
            overdue = unread & ~changes.spread(self._motion.within(LONG_STILL_SECONDS), 3 * CLEARANCE)
            still = still + [box for box, inside in changes.blobs(changes.spread(overdue, 2)) if inside.sum() > 40]
        still = still + [self._box(lying, 1.2) for lying in self._pieces.fresh if self._is_due(lying, moving)]
        if not still:
            return
        # A piece is read whole, however little of it has changed.
        touched = [
            whole for lying in self._pieces.all if any(((whole := self._box(lying, 1.2)) & box).area for box in still)
        ]
        picture, still = frame.picture(), merged(still + touched)
        boxes = changes.reading_boxes(still, now, picture)

        def in_sight(x: float, y: float) -> bool:
            x, y = x * self._to_glimpse, y * self._to_glimpse
            return any(box.grown(2).holds(x, y) for box in still) and not moving[Box.around(x, y, 1).slices].any()

        found = [
            p
            for box in boxes
            for p in find_pieces(picture, box, self._with_colour, overhead=True)
            if in_sight(p.x, p.y)
        ]
        self._pieces.update(
            [lying for lying in self._pieces.all if in_sight(lying.piece.x, lying.piece.y)], found, picture, frame.time
        )
        as_read = changes.relit(self._as_read, now)
        for box in still:
            np.copyto(as_read[box.slices], now[box.slices], where=~moving[box.slices][..., None])
        self._as_read = as_read

    def _under_a_hand(self, pieces: list[Lying]) -> bool:
        others = self._places(self._pieces.visible, 1.7)
        arms = self._table.arms()
        rings = [
            (arms & ~others)[box].sum() / max((~others[box]).sum(), 1)
            for p in pieces
            for box in [self._box(p, 2.6).slices]
        ]
        return any(share > 0.25 for share in rings)

    def _throw(self, frame: Frame, wanted: Wanted, moving: Mask, busy: list[Box]) -> SeenThrow | None:
        def is_wanted(lying: Lying) -> bool:
            return (Wanted.NUMBER if lying.piece.value else Wanted.COLOUR) in wanted

        fresh = [lying for lying in self._pieces.fresh if is_wanted(lying)]
        newest, size = max(lying.since for lying in fresh), min(lying.piece.size for lying in fresh) * self._to_glimpse
        rolling = any(
            not reaches_edge(box, self._as_read) and size**2 < box.area < (6 * size + 4 * CLEARANCE) ** 2
            for box in busy
        )
        if (
            (rolling and frame.time - newest < ROLLING_SECONDS)
            or any(lying.read_at == frame.time or moving[self._box(lying, 1).slices].any() for lying in fresh)
            or any(self._is_unsettled(lying) for lying in fresh)
        ):
            return None
        if self._under_a_hand([lying for lying in fresh if not lying.piece.spins]):
            self.activity = Activity.HAND
            return None
        picture = frame.picture()
        # A die that spins on its corner hardly shows in a glimpse, but looks different from one frame to the next.
        if turning := [lying for lying in fresh if not lying.looks_the_same(picture)]:
            for lying in turning:
                lying.since = frame.time
            return None
        spare = [
            lying for lying in self._pieces.visible if lying.piece.value and not lying.fresh and not lying.piece.doubt
        ]
        reading = DiceReading.of(lying.piece for lying in (*fresh, *filter(is_wanted, spare)))
        shown = max(
            (lying.piece for lying in fresh),
            key=lambda piece: (piece.doubt is not None, piece.odds > 0, bool(piece.value)),
        )
        self._pieces.spend()
        return SeenThrow(
            frame.time,
            reading,
            picture,
            patch(picture, shown.x, shown.y, shown.size * (1.1 if shown.spins else 2), CLOSE_UP_PX),
        )

    def _is_unsettled(self, lying: Lying) -> bool:
        return lying.since > lying.read_at or (
            lying.piece.doubt is not None and lying.read_at - lying.since < ASK_SECONDS - REREAD_SECONDS
        )
