"""Notices when a new printed card is turned."""

from collections import deque

import numpy as np

from vision.marks import read_marks
from vision.watching.motion import Frame, Motion

STILL_SECONDS = 0.25
SMALLEST_CARD, MOSTLY_STOPPED = 30, 5  # glimpse pixels; and how many have stopped for each that still moves
REMEMBERED = 3
"""So many of the last cards may be covered and uncovered without counting again."""


class CardWatcher:
    """Cards that lie face up in the first frame are not turned."""

    def __init__(self, frame: Frame) -> None:
        self._motion, self._stirred = Motion(frame), np.zeros(0, np.bool_)
        self._in_view = read_marks(frame.picture())
        self._recent = deque(self._in_view, REMEMBERED)

    def see(self, frame: Frame) -> int | None:
        if not self._motion.see(frame):
            return None
        moving = self._motion.within(STILL_SECONDS)
        self._stirred = self._stirred | moving if self._stirred.size else moving
        # Reading is worth it once most of what moved has stopped, whatever fidgets elsewhere.
        if np.count_nonzero(self._stirred) <= SMALLEST_CARD + MOSTLY_STOPPED * np.count_nonzero(moving):
            return None
        before, self._in_view, self._stirred = self._in_view, read_marks(frame.picture()), moving
        turned = self._in_view - before - set(self._recent)
        self._recent.extend(turned)
        return turned.pop() if len(turned) == 1 else None
