"""Notices when the view itself cannot be trusted, and names what the camera is doing for the players."""

import cv2
import numpy as np

from vision.frames import Frame
from vision.masks import count
from vision.pictures import is_blurred, is_dark
from vision.sightings import Activity
from vision.tracking.glimpse import Difference, Glimpse

CHECK_SECONDS = 1.0  # between two checks of the light and the focus
PAUSE_SECONDS = 0.4  # the view is calm after so long with no motion
RESTLESS_SECONDS = 2.5  # so long with no pause may be a shaking stand
LEFT_UNEXPLAINED = 0.3  # it is a shake if shifting the view back leaves less than this share of the motion
BLURRED_CHECKS = 2  # in a row, since a lens takes a moment to focus


def _moved_as_one(before: Glimpse, now: Glimpse) -> bool:
    """Say whether shifting the whole view explains what moved, from one side of it to the other."""
    (x, y), _ = cv2.phaseCorrelate(before.brightness.astype(np.float32), now.brightness.astype(np.float32))
    height, width = now.brightness.shape
    shift = np.array([[1, 0, x], [0, 1, y]])
    shifted = cv2.warpAffine(before.brightness, shift, (width, height), borderMode=cv2.BORDER_REPLICATE)
    moved = Difference(before, now).outlines
    left = Difference(Glimpse(np.asarray(shifted, np.uint8), before.colours), now).outlines
    _, _, across, _ = cv2.boundingRect(moved.view(np.uint8))
    return across > width / 2 and count(left) < LEFT_UNEXPLAINED * count(moved)


class ViewCheck:
    def __init__(self, frame: Frame) -> None:
        self._checked_at = self._moved_at = self._paused_at = frame.time
        self._is_dark, self._is_shaking, self._blurred_checks = is_dark(frame.preview), False, 0

    @property
    def trouble(self) -> Activity | None:
        if self._is_dark:
            return Activity.DARK
        if self._is_shaking:
            return Activity.SHAKING
        return Activity.BLURRED if self._blurred_checks >= BLURRED_CHECKS else None

    def see(self, frame: Frame, before: Glimpse, now: Glimpse, has_motion: bool) -> None:
        if has_motion:
            self._moved_at = frame.time
        if is_calm := frame.time - self._moved_at >= PAUSE_SECONDS:
            self._paused_at, self._is_shaking = frame.time, False
        self._is_dark = self._is_dark and is_dark(frame.preview)
        if frame.time - self._checked_at < CHECK_SECONDS:
            return
        self._checked_at, self._is_dark = frame.time, is_dark(frame.preview)
        if is_calm:
            self._blurred_checks = self._blurred_checks + 1 if is_blurred(frame.preview) else 0
        elif frame.time - self._paused_at > RESTLESS_SECONDS and not self._is_shaking:
            self._is_shaking = _moved_as_one(before, now)
