"""The square marks on printed cards."""

from typing import Any

import cv2
import numpy as np

from vision.pictures import Picture, scaled

MARK_CELLS = 7
"""A mark is five cells square, within a black border."""
LONGEST_SIDE = 1700  # a mark's cells are still several pixels wide at this size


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
