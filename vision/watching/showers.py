"""Waits for rolling marbles, arms and heads to be done, and reads what has come to rest."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from vision.frames import Frame
from vision.marbles.clues import Known
from vision.marbles.looks import Look, are_one_scene, look_at, pooled
from vision.marbles.reader import reading_of
from vision.marbles.reading import Marble, MarbleReading, Place
from vision.pictures import Box, Picture, scaled
from vision.tracking.table import Update
from vision.tracking.tracker import Track
from vision.watching.view import Activity

STILL_SECONDS = 0.4  # reading in a lull does no harm, since the count shows that more are due
RESTLESS_SECONDS = 0.8
"""In a view that never keeps still, it looks this often, and the marbles' own places tell whether they rest."""
MOST_LOOKS, PONDERING_SECONDS = 3, 0.75  # for a doubtful reading, and counted from rest
KEPT_PIXELS, KEPT_MARGIN = 2_000_000, 14  # of a snapshot, and radii around its marbles


@dataclass(frozen=True)
class Circle:
    """A playing area, in shares of the view: x of its width, y and the radius of its height."""

    x: float = 0.5
    y: float = 0.5
    radius: float = 0.48

    def in_pixels(self, shape: tuple[int, ...]) -> tuple[float, float, float]:
        return self.x * shape[1], self.y * shape[0], self.radius * shape[0]


class Snapshot(NamedTuple):
    """The part of a picture that holds the marbles, small enough to keep while the next is read."""

    picture: Picture
    left: int = 0
    top: int = 0
    scale: float = 1

    @classmethod
    def of(cls, picture: Picture, look: Look) -> "Snapshot":
        box = Box.of(picture)
        if box.area > KEPT_PIXELS and len(look.circles):
            centres, margin = look.circles[:, :2], KEPT_MARGIN * look.circles[:, 2].max()
            box &= Box(*map(round, [*(centres.min(0) - margin).tolist(), *(centres.max(0) + margin).tolist()]))
        scale = min(math.sqrt(KEPT_PIXELS / box.area), 1)
        return cls(scaled(picture[box.slices], scale).copy(), box.left, box.top, scale)

    def circle_of(self, marble: Marble) -> tuple[float, float, float]:
        return (marble.x - self.left) * self.scale, (marble.y - self.top) * self.scale, marble.r * self.scale

    def place_at(self, x: float, y: float) -> Place:
        return x / self.scale + self.left, y / self.scale + self.top


class Rest(NamedTuple):
    reading: MarbleReading
    snapshot: Snapshot
    since: float


class Showers:
    def __init__(self, frame: Frame, area: Circle | None) -> None:
        self._area, self._shape = area, frame.picture().shape
        self._now = self._moved_at = self._calm_at = frame.time
        self._arm = False
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget what has been read."""
        self._looks: list[Look] = []
        self._looked_at = self._rest_since = -math.inf
        self._wants_another = self._rests_regardless = False

    @property
    def _is_calm(self) -> bool:
        return self._now - self._moved_at >= STILL_SECONDS

    @property
    def activity(self) -> Activity:
        without_arm = Activity.WAITING if self._is_calm or self._rests_regardless else Activity.READING
        return Activity.HAND if self._arm else without_arm

    def _is_inside(self, track: Track) -> bool:
        if self._area is None:
            return True
        x, y, radius = self._area.in_pixels(self._shape)
        nearest = ((min(max(x, b.left), b.right), min(max(y, b.top), b.bottom)) for b in track.blob.bands)
        return any(math.dist(point, (x, y)) < radius for point in nearest)

    def see(self, update: Update) -> None:
        self._now = update.time
        if any(track.blob.is_moving and self._is_inside(track) for track in [*update.things, *update.hands]):
            self._moved_at = update.time
        if self._is_calm:
            self._calm_at, self._rests_regardless = update.time, False
        self._arm = any(map(self._is_inside, update.hands))

    def _is_worth_a_look(self) -> bool:
        if self._is_calm:
            return self._wants_another or self._looked_at < self._moved_at + STILL_SECONDS
        return self._now - max(self._looked_at, self._calm_at) >= RESTLESS_SECONDS

    def read(self, frame: Frame, diameter: float | None, known: Known, at_once: bool = False) -> Rest | None:
        """Return a reading of the frame just seen, if there is a new one. `at_once` gives one without waiting."""
        if not (not self._looks if at_once else self._is_worth_a_look()):
            return None
        picture = frame.picture()
        look = look_at(picture, diameter, area=self._area.in_pixels(picture.shape) if self._area else None)
        is_unmoved = bool(self._looks) and are_one_scene(self._looks[-1], look)
        if not is_unmoved:
            self._looks, self._rest_since = [], self._moved_at
        self._looks, self._looked_at = [*self._looks, look][-MOST_LOOKS:], frame.time
        self._rests_regardless, self._wants_another = is_unmoved and not self._is_calm, False
        if not (at_once or is_unmoved or self._is_calm):
            return None
        reading = reading_of(pooled(self._looks), known)
        has_time = self._is_calm and not at_once and frame.time - self._moved_at < PONDERING_SECONDS
        self._wants_another = has_time and len(self._looks) < MOST_LOOKS and not reading.sure
        if self._wants_another:
            return None
        return Rest(reading, Snapshot.of(picture, look), self._rest_since)
