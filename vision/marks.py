"""The square marks on the kit's cards, which are ArUco markers."""

from typing import Any

import cv2
import numpy as np

from vision.pictures import Floats, Picture, scaled

MARK_CELLS = 7  # five across, and a black border on each side
LONGEST_SIDE = 1700  # pixels to which a picture is shrunk; a mark's cells are then still several wide


def _dictionary() -> Any:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_100)


def mark(number: int) -> Picture:
    """Return the cells of a mark, with 0 for black."""
    aruco: Any = cv2.aruco
    draw = aruco.generateImageMarker if hasattr(aruco, "ArucoDetector") else aruco.drawMarker
    return np.asarray(draw(_dictionary(), number, MARK_CELLS), np.uint8)


def find_marks(picture: Picture) -> dict[int, Floats]:
    """Return the corners of each mark in view, clockwise from its top left."""
    aruco: Any = cv2.aruco
    shrink = min(LONGEST_SIDE / max(picture.shape), 1)
    grey = cv2.cvtColor(scaled(picture, shrink), cv2.COLOR_BGR2GRAY)
    if hasattr(aruco, "ArucoDetector"):
        squares, numbers, _ = aruco.ArucoDetector(_dictionary()).detectMarkers(grey)
    else:  # OpenCV 4.6
        squares, numbers, _ = aruco.detectMarkers(grey, _dictionary())
    return {int(numbers.flat[at]): square[0] / shrink for at, square in enumerate(squares)}
