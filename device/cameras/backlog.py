"""Frames that have come over the network, and wait for the camera's thread to read them."""

import math
import threading
from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")
LONGEST_GAP = 0.25  # seconds that may be left between two frames; a die that is snatched up lies still for longer


class Backlog(Generic[T]):
    """When the reader falls behind, frames are thinned out evenly, so that no whole throw is passed over."""

    def __init__(self, most: int) -> None:
        self._waiting = deque[tuple[float, T]](maxlen=most)
        self._last_taken = -math.inf
        self.is_closed = False
        self._changed = threading.Condition()

    def put(self, time: float, picture: T) -> None:
        with self._changed:
            if self._waiting:  # the last one is dropped, if that leaves no long gap
                before_the_last = self._waiting[-2][0] if len(self._waiting) > 1 else self._last_taken
                if time - before_the_last <= LONGEST_GAP:
                    self._waiting.pop()
            self._waiting.append((time, picture))
            self._changed.notify()

    def take(self, patience: float) -> tuple[float, T] | None:
        """Return the oldest with its time, or nothing if none comes in so many seconds."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self.is_closed, patience)
            if not self._waiting:
                return None
            self._last_taken = self._waiting[0][0]
            return self._waiting.popleft()

    def close(self) -> None:
        """Say that no more will come."""
        with self._changed:
            self.is_closed = True
            self._changed.notify()
