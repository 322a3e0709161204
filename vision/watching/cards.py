"""Reads the marks on printed cards, and notices when a new card is turned."""

from collections import deque
from typing import Any

import cv2
import numpy as np

from vision.pictures import Picture, scaled
from vision.watching.motion import Frame, Motion

MARK_CELLS = 7
"""A mark is five cells square, within a black border."""
LONGEST_SIDE = 1700
STILL_SECONDS = 0.25
REMEMBERED = 3
"""So many of the last cards may be covered and uncovered without counting again."""


def _dictionary() -> Any:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_100)


def mark(number: int) -> Picture:
    """Return the cells of a mark, with 0 for black."""
    aruco: Any = cv2.aruco
    draw = aruco.generateImageMarker if hasattr(aruco, "ArucoDetector") else aruco.drawMarker
    return np.asarray(draw(_dictionary(), number, MARK_CELLS), np.uint8)


def read_marks(picture: Picture) -> set[int]:
    aruco: Any = cv2.aruco
    grey = cv2.cvtColor(scaled(picture, min(LONGEST_SIDE / max(picture.shape), 1)), cv2.COLOR_BGR2GRAY)
    if hasattr(aruco, "ArucoDetector"):
        numbers = aruco.ArucoDetector(_dictionary()).detectMarkers(grey)[1]
    else:  # OpenCV 4.6
        numbers = aruco.detectMarkers(grey, _dictionary())[1]
    return set() if numbers is None else set(numbers.ravel().tolist())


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
        if np.count_nonzero(self._stirred) <= 30 + 5 * np.count_nonzero(moving):
            return None
        before, self._in_view, self._stirred = self._in_view, read_marks(frame.picture()), moving
        turned = self._in_view - before - set(self._recent)
        self._recent.extend(turned)
        return turned.pop() if len(turned) == 1 else None
