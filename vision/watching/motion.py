"""Follows what moves on the table."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision import changes
from vision.pictures import Mask, Picture

GLIMPSES_A_SECOND, GLIMPSES_WHEN_CALM, CALM_SECONDS = 16, 5, 0.5
EARLIEST = 0.9  # of the time between glimpses, since frames do not come exactly when wanted
SMALLEST_MOVE = 3  # glimpse pixels; any fewer are noise


@dataclass(frozen=True)
class Frame:
    time: float
    preview: Picture
    """The whole view at any size. It is looked at in every frame."""
    fetch: Callable[[], Picture] | None = None
    """Gets the full picture, where that is dearer than the preview. Good until the next frame is asked for."""

    def picture(self) -> Picture:
        return self.fetch() if self.fetch else self.preview


class Motion:
    """Knows when each part of the view last moved."""

    def __init__(self, frame: Frame) -> None:
        self.time, self.step = frame.time, 0.0
        self.now = changes.glimpse(frame.preview)
        self.moved: Mask = np.zeros(self.now.shape[:2], np.bool_)
        self._moved_at = np.full(self.now.shape[:2], -np.inf)
        self._last_move = -np.inf

    def see(self, frame: Frame) -> bool:
        """Take in a frame, or return False if it follows too soon to be worth the time."""
        rate = GLIMPSES_WHEN_CALM if self.is_calm(CALM_SECONDS) else GLIMPSES_A_SECOND
        if frame.time - self.time < EARLIEST / rate:
            return False
        before, self.now = self.now, changes.glimpse(frame.preview)
        self.time, self.step = frame.time, frame.time - self.time
        self.moved = changes.changed(before, self.now)
        if np.count_nonzero(self.moved) >= SMALLEST_MOVE:
            self._moved_at[self.moved] = self._last_move = self.time
        return True

    def is_calm(self, seconds: float) -> bool:
        return bool(self.time - self._last_move >= seconds)

    def within(self, seconds: float) -> Mask:
        """Return what has moved in the last so many seconds."""
        if self.is_calm(seconds):
            return np.zeros_like(self.moved)
        return self._moved_at > self.time - seconds
