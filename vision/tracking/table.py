"""Runs the tracker on a camera's frames, as often as what is happening on the table needs."""

import math
from dataclasses import dataclass

from vision.frames import FRAMES_A_SECOND, Frame
from vision.pictures import Box
from vision.sightings import Activity
from vision.tracking.background import Background
from vision.tracking.blobs import Kind
from vision.tracking.glimpse import Glimpse
from vision.tracking.tracker import Arrived, Event, Left, Track, Tracker
from vision.tracking.view import ViewCheck

USUAL_RATE = 5  # glimpses a second; even a quick throw shows in two of them
EARLIEST = 0.9  # a glimpse may come after this share of its interval, since frames do not come on time


@dataclass(frozen=True, eq=False)
class Update:
    """What the tracker made of one frame."""

    frame: Frame
    events: list[Event]
    things: list[Track]
    """What is moving by itself."""
    hands: list[Track]
    hands_since: float
    """When hands last came into a view that had none."""
    trouble: Activity | None
    """What is wrong with the view."""

    @property
    def time(self) -> float:
        return self.frame.time

    @property
    def activity(self) -> Activity:
        if self.trouble or self.hands:
            return self.trouble or Activity.HAND
        return Activity.READING if self.things else Activity.WAITING


def _needs_following(track: Track, hands: list[Track], time: float) -> bool:
    blob = track.blob
    if blob.kind is Kind.HAND:
        return track.began_at == time  # a large die that the edge of the view cuts looks like one, for a moment
    if hands:
        return blob.is_distinct and not any(hand.blob.meets(blob.middle) for hand in hands)
    return blob.is_distinct or blob.has_marks or track.began_at == time


class TableTracker:
    """Whatever lies on the table in the first frame is part of the table."""

    def __init__(self, frame: Frame) -> None:
        view, glimpse = Box.of(frame.picture()), Glimpse.of(frame.preview)
        self._background = Background(glimpse, view.width / glimpse.brightness.shape[1])
        self.tracker = Tracker(view)
        self._view, self._shape = ViewCheck(frame), frame.preview.shape
        self._glimpsed_at, self._has_just_arrived = -math.inf, False

    def fits(self, frame: Frame) -> bool:
        """A camera that changes its size needs a new tracker."""
        return frame.preview.shape == self._shape

    def _rate(self) -> float:
        """The full rate is kept for what may be a piece on its way, and for confirming one that has stopped."""
        is_coming = any(_needs_following(track, self.tracker.hands, self._glimpsed_at) for track in self.tracker.moving)
        return FRAMES_A_SECOND if is_coming or self._has_just_arrived else USUAL_RATE

    def see(self, frame: Frame) -> Update | None:
        """Return None for a frame that follows too soon to be worth the time."""
        if frame.time - self._glimpsed_at < EARLIEST / self._rate():
            return None
        tracker, background = self.tracker, self._background
        self._glimpsed_at = frame.time
        blobs = background.blobs_in(Glimpse.of(frame.preview))
        events = tracker.update(frame.time, blobs)
        background.update([event.track.blob for event in events if isinstance(event, Arrived | Left)], frame.time)
        self._has_just_arrived = any(isinstance(event, Arrived) for event in events)
        has_motion = any(blob.is_moving for blob in blobs) if blobs else background.has_shifted
        self._view.see(frame, background.before, background.now, has_motion)
        return Update(frame, events, tracker.things, tracker.hands, tracker.hands_since, self._view.trouble)
