"""Reads the marbles each time that the floor comes to rest, and says what moved them. The tracker sees the motion."""

import math

from vision.frames import Frame
from vision.marbles.clues import Known
from vision.marbles.looks import Look, are_one_scene, look_at, pooled
from vision.marbles.reader import reading_of
from vision.marbles.reading import Marble, MarbleReading
from vision.pictures import Box, Picture, scaled
from vision.sightings import Activity, Circle, SeenMarbles, Snapshot
from vision.tracking.blobs import Blob
from vision.tracking.table import Update
from vision.tracking.tracker import Arrival, Arrived, Left, Track

STILL_SECONDS = 0.4  # reading in a lull does no harm, since the count shows that more are due
RESTLESS_SECONDS = 0.8  # between looks at a view that never keeps still; the marbles' places then tell of rest
ROLLING_SECONDS = 1.6  # between looks while something seems to roll on and on
SLOWEST_SECONDS = 3.2  # between looks, once they keep finding nothing new
HOVER_SECONDS = 3.0  # what stays over the marbles for so long may be only a shadow
CROWD_SECONDS = 0.3  # the longest that rolling marbles stay merged
PONDERING_SECONDS = 0.75  # a doubtful reading gets further looks for so long after rest
MOST_LOOKS = 3  # looks at one scene that are averaged into a reading
MOST_HAND_SHAPES = 100  # remembered between two readings
KEPT_PIXELS = 600_000  # in a snapshot; about six are kept at a time
KEPT_MARGIN = 14  # marble radii around a snapshot's marbles


def snapshot_of(picture: Picture, look: Look) -> Snapshot:
    box = Box.of(picture)
    if box.area > KEPT_PIXELS and len(look.circles):
        centres, margin = look.circles[:, :2], KEPT_MARGIN * look.circles[:, 2].max()
        box &= Box(*map(round, [*(centres.min(0) - margin).tolist(), *(centres.max(0) + margin).tolist()]))
    scale = min(math.sqrt(KEPT_PIXELS / box.area), 1)
    return Snapshot(scaled(picture[box.slices], scale).copy(), box.left, box.top, scale)


def _covers(hands: list[Blob], marbles: tuple[Marble, ...]) -> bool:
    return any(hand.meets(Box.around(marble.x, marble.y, marble.r)) for hand in hands for marble in marbles)


class Floor:
    """Reports the floor whenever it has changed, and once for each new request."""

    def __init__(self, frame: Frame, area: Circle | None) -> None:
        self._view = Box.of(picture := frame.picture())
        self._area = area.in_pixels(picture.shape) if area else None
        self._now = self._moved_at = self._calm_at = self._clear_at = frame.time
        self._rolled_at = self._looked_at = -math.inf
        self._request: int | None = None
        self._looks: list[Look] = []
        """The latest looks, all of one scene."""
        self._wants_another = False
        self._restless_seconds = RESTLESS_SECONDS
        self._reported: Look | None = None
        self._marbles: tuple[Marble, ...] = ()
        self._hands: list[Blob] = []
        self._has_rolled = False
        self._hand_shapes: list[Blob] = []
        """Where hands have been since the last reading."""

    @property
    def activity(self) -> Activity:
        if self._hands:
            return Activity.HAND
        return Activity.READING if self._has_rolled else Activity.WAITING

    @property
    def _is_calm(self) -> bool:
        return self._now - self._moved_at >= STILL_SECONDS

    @property
    def _is_rolling(self) -> bool:
        return self._now - self._rolled_at < STILL_SECONDS

    def _is_inside(self, track: Track) -> bool:
        if self._area is None:
            return True
        x, y, radius = self._area
        nearest = ((min(max(x, b.left), b.right), min(max(y, b.top), b.bottom)) for b in track.blob.bands)
        return any(math.dist(point, (x, y)) < radius for point in nearest)

    def _may_be_a_crowd(self, hand: Track, has_company: bool) -> bool:
        """Rolling marbles can merge into a blob as large as a hand. It has no arm, or else it soon falls apart."""
        if self._view.grown(-1).contains(hand.blob.box):
            return has_company or hand.began_at < self._rolled_at + CROWD_SECONDS
        return self._is_rolling and self._now - hand.began_at < CROWD_SECONDS

    def _follow(self, update: Update) -> None:
        self._now = now = update.time
        moving = [thing for thing in update.things if thing.blob.is_moving and self._is_inside(thing)]
        if any(thing.arrival is Arrival.ROLLED for thing in moving):
            self._rolled_at, self._has_rolled = now, True
        hands = [hand for hand in update.hands if self._is_inside(hand)]
        crowds = [hand for hand in hands if self._may_be_a_crowd(hand, has_company=bool(moving))]
        moving += [crowd for crowd in crowds if crowd.blob.is_moving]
        self._hands = [hand.blob for hand in hands if hand not in crowds]
        self._hand_shapes = [*self._hand_shapes, *self._hands][-MOST_HAND_SHAPES:]
        is_covered = _covers(self._hands, self._marbles)
        if not is_covered:
            self._clear_at = now
        if moving or is_covered:  # a knee beside the marbles is no motion
            self._moved_at = now
        # What a hand has put down may never have been seen to move.
        changes = (event.track for event in update.events if isinstance(event, Arrived | Left))
        self._moved_at = max([self._moved_at, *(track.moved_at for track in changes if self._is_inside(track))])
        if self._is_calm:
            self._calm_at, self._restless_seconds = now, RESTLESS_SECONDS

    def _is_worth_a_look(self) -> bool:
        if self._is_calm:
            return self._wants_another or self._looked_at <= self._moved_at
        is_covered = self._clear_at < self._now
        if is_covered and self._now - self._clear_at < HOVER_SECONDS and not self._has_rolled:
            return False
        pause = self._restless_seconds
        if self._has_rolled:  # a look costs frames, which marbles on their way can least spare
            pause = ROLLING_SECONDS if self._is_rolling else STILL_SECONDS
        return self._now - max(self._looked_at, self._calm_at) >= pause

    def see(self, update: Update, request: int, diameter: float | None, known: Known) -> SeenMarbles | None:
        self._follow(update)
        if request != self._request:
            self._request, self._reported, self._looks, self._wants_another = request, None, [], True
            self._restless_seconds = RESTLESS_SECONDS
        if not self._is_worth_a_look():
            return None
        picture = update.frame.picture()
        look = look_at(picture, diameter, area=self._area)
        is_unmoved = bool(self._looks) and are_one_scene(self._looks[-1], look)
        self._looks = [*self._looks, look][-MOST_LOOKS:] if is_unmoved else [look]
        self._looked_at, self._wants_another = self._now, not self._is_calm
        if not (is_unmoved or self._is_calm):
            self._restless_seconds = RESTLESS_SECONDS
            return None
        if self._reported and are_one_scene(self._reported, look):
            self._restless_seconds = min(2 * self._restless_seconds, SLOWEST_SECONDS)
            self._has_rolled, self._hand_shapes = False, []
            return None
        reading = reading_of(pooled(self._looks), known)
        has_time = self._is_calm and self._now - self._moved_at < PONDERING_SECONDS
        if has_time and len(self._looks) < MOST_LOOKS and not reading.sure:
            self._wants_another = True
            return None
        return self._report(reading, snapshot_of(picture, look), request)

    def _report(self, reading: MarbleReading, snapshot: Snapshot, request: int) -> SeenMarbles:
        handled = _covers(self._hand_shapes, (*self._marbles, *reading.marbles))
        since = self._moved_at if self._is_calm else self._now - STILL_SECONDS
        seen = SeenMarbles(reading, snapshot, since, self._has_rolled, handled, request)
        self._reported, self._marbles = self._looks[-1], reading.marbles
        self._has_rolled, self._hand_shapes = False, []
        return seen
