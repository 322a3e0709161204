"""Runs the tracker on a camera's frames, as often as what is happening on the table needs."""

import math
from dataclasses import dataclass

from vision.frames import FRAMES_A_SECOND, Frame
from vision.pictures import Box
from vision.tracking.background import Background
from vision.tracking.glimpse import Glimpse
from vision.tracking.tracker import Arrived, Event, Left, Track, Tracker
from vision.watching.view import Activity, ViewCheck

CALM_RATE = 5  # glimpses a second; even a quick throw shows in two of them
HAND_RATE = 8  # glimpses a second while only hands move
ATTENTIVE_SECONDS = 0.1  # at the full rate after a thing stops, so that its reading can be confirmed
EARLIEST = 0.9  # of the time between glimpses, since frames do not come exactly when wanted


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


class TableTracker:
    """Whatever lies on the table in the first frame is part of the table."""

    def __init__(self, frame: Frame) -> None:
        view, glimpse = Box.of(frame.picture()), Glimpse.of(frame.preview)
        self._background = Background(glimpse, view.width / glimpse.brightness.shape[1])
        self.tracker = Tracker(view)
        self._view, self._shape = ViewCheck(frame), frame.preview.shape
        self._glimpsed_at = self._attentive_until = -math.inf

    def fits(self, frame: Frame) -> bool:
        """A camera that changes its size needs a new tracker."""
        return frame.preview.shape == self._shape

    def _rate(self) -> float:
        if self.tracker.things or self._glimpsed_at < self._attentive_until:
            return FRAMES_A_SECOND
        return HAND_RATE if self.tracker.hands else CALM_RATE

    def see(self, frame: Frame) -> Update | None:
        """Return None for a frame that follows too soon to be worth the time."""
        if frame.time - self._glimpsed_at < EARLIEST / self._rate():
            return None
        tracker, background = self.tracker, self._background
        self._glimpsed_at = frame.time
        blobs = background.blobs_in(Glimpse.of(frame.preview))
        events = tracker.update(frame.time, blobs)
        background.update((event.track.blob for event in events if isinstance(event, Arrived | Left)), frame.time)
        if any(isinstance(event, Arrived) for event in events):
            self._attentive_until = frame.time + ATTENTIVE_SECONDS
        self._view.see(frame, background.before, background.now, any(blob.is_moving for blob in blobs))
        return Update(frame, events, tracker.things, tracker.hands, tracker.hands_since, self._view.trouble)
