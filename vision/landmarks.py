"""Notices that the camera has been moved, from a coarse map of the view's light and dark places."""

import cv2
import numpy as np

from vision.pictures import Floats, Picture

CELLS = (64, 48)  # across and down; too few to make a picture of anyone, so a map may be stored
LEAST_CONTRAST = 0.025  # the logarithm of the ratio between a landmark and its surroundings
FEWEST_LANDMARKS = 0.04  # the share of the cells; with fewer, the table is too plain to show a shift
LEAST_CORRELATION = 0.25  # a lower peak of the phase correlation may be chance
LEAST_SHIFT = 1.0  # cells


def landmarks(picture: Picture) -> str:
    """Return a character for each cell: + if it is lighter than its surroundings, - if darker, and otherwise a dot."""
    step = max(picture.shape[1] // 400, 1)
    grey = cv2.cvtColor(picture[::step, ::step], cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, CELLS, interpolation=cv2.INTER_AREA)
    level = np.log(small.astype(np.float32) + 16)
    detail = level - cv2.GaussianBlur(level, (0, 0), 2)
    return "".join(np.where(np.abs(detail) < LEAST_CONTRAST, ".", np.where(detail > 0, "+", "-")).ravel())


def _map(marks: str) -> Floats:
    return np.array(["-.+".index(mark) - 1 for mark in marks], np.float32).reshape(CELLS[::-1])


def has_moved(then: str, now: str) -> bool:
    """Say whether the landmarks have shifted. On a table with no pattern or edge, nothing can show it."""
    before, after = _map(then), _map(now)
    if min(np.abs(before).mean(), np.abs(after).mean()) < FEWEST_LANDMARKS:
        return False
    shift, correlation = cv2.phaseCorrelate(before, after)
    return bool(correlation > LEAST_CORRELATION and np.linalg.norm(shift) > LEAST_SHIFT)
