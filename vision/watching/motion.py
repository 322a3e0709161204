"""Follows what moves on the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import changes
from vision.pictures import Mask, Picture

GLIMPSES_A_SECOND, GLIMPSES_WHEN_CALM, CALM_SECONDS = 16, 5, 0.5
EARLIEST = 0.9  # of the time between glimpses, since frames do not come exactly when wanted
SMALLEST_MOVE = 3  # glimpse pixels; any fewer are noise
SPECK_PX, MOST_SPECKS = 12, 6  # with its margin; more specks than that are blocks of compression
NOISE_STEP, NOISE_FADES = 1.3, 5.0  # a ratio, and levels a second


@dataclass(frozen=True)
class Frame:
    time: float
    preview: Picture
    """The whole view at any size. It is looked at in every frame."""
    fetch: Callable[[], Picture] | None = None
    """Gets the full picture, where that is dearer than the preview. Good until the next frame is asked for."""

    def picture(self) -> Picture:
        return self.fetch() if self.fetch else self.preview

    @cached_property
    def glimpse(self) -> "Glimpse":
        """Every watcher of the frame shares it."""
        return Glimpse(changes.glimpse(self.preview))


class Glimpse:
    """A small picture of the view, whose edges are worked out when they are first wanted."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._edges: Picture | None = None

    def edges(self) -> Picture:
        if self._edges is None:
            self._edges = changes.edges(self.picture)
        return self._edges

    def changed_since(self, earlier: "Glimpse", least: float, unevenness: float, forgiving: bool = True) -> Mask:
        """Being forgiving overlooks a shift of one pixel, which a swaying stand or hunting focus can cause."""

        def leeway() -> Picture:
            return np.asarray(cv2.min(earlier.edges(), self.edges()), np.uint8)

        relit = changes.relit(earlier.picture, self.picture, unevenness)
        return changes.changed(relit, self.picture, least, leeway if forgiving else None)


def _is_speckled(moved: Mask) -> bool:
    if np.count_nonzero(moved) <= MOST_SPECKS:
        return False
    return (
        sum(max(box.width, box.height) < SPECK_PX for box in changes.outlines(changes.spread(moved, 3))) > MOST_SPECKS
    )


class Motion:
    """Knows when each part of the view last moved."""

    def __init__(self, frame: Frame, forgiving: bool = False) -> None:
        self.time, self.step, self._forgiving = frame.time, 0.0, forgiving
        self.before = self.now = frame.glimpse
        self.moved: Mask = np.zeros(self.now.picture.shape[:2], np.bool_)
        self.noise: float = changes.LEAST_CHANGE
        """A change must be larger than this to count."""
        self._began, self._last_move = frame.time, -np.inf
        self._moved_at = np.full(self.moved.shape, -np.inf, np.float32)  # since it began

    def see(self, frame: Frame, a_second: float = GLIMPSES_A_SECOND) -> bool:
        """Take in a frame, or return False if it follows too soon to be worth the time."""
        if frame.time - self.time < EARLIEST / (GLIMPSES_WHEN_CALM if self.is_calm(CALM_SECONDS) else a_second):
            return False
        self.before, self.now = self.now, frame.glimpse
        self.time, self.step = frame.time, frame.time - self.time
        self.noise = max(self.noise - NOISE_FADES * self.step, changes.LEAST_CHANGE)
        self.moved = self.changed_since(self.before)
        while self.noise < changes.MOST_NOISE and _is_speckled(self.moved):
            self.noise *= NOISE_STEP
            self.moved = self.changed_since(self.before)
        if np.count_nonzero(self.moved) >= SMALLEST_MOVE:
            np.copyto(self._moved_at, self.time - self._began, where=self.moved)
            self._last_move = self.time
        return True

    def changed_since(self, earlier: Glimpse) -> Mask:
        return self.now.changed_since(earlier, self.noise, changes.IN_A_MOMENT, self._forgiving)

    def is_calm(self, seconds: float) -> bool:
        return bool(self.time - self._last_move >= seconds)

    def within(self, seconds: float) -> Mask:
        """Return what has moved in the last so many seconds."""
        if self.is_calm(seconds):
            return np.zeros_like(self.moved)
        return self._moved_at >= np.float32(self.time - self._began - seconds)
