"""Notices when the view itself cannot be trusted, and names what the camera is doing for the players."""

from enum import Enum, auto

import cv2
import numpy as np

from vision.pictures import is_blurred, is_dark
from vision.watching.bare_table import BareTable
from vision.watching.motion import Frame, Glimpse, Motion

CHECK_SECONDS = 1.0
RESTLESS_SECONDS, PAUSE_SECONDS = 2.5, 0.4  # so long with no such pause may be a shaking stand
EXPLAINED = 0.3  # of what moved is left once a shake is undone
BLURRED_CHECKS = 2  # in a row, since a lens takes a moment to focus


class Activity(Enum):
    WAITING = auto()
    HAND = auto()
    READING = auto()
    DARK = auto()
    BLURRED = auto()
    SHAKING = auto()


class ViewCheck:
    def __init__(self, frame: Frame, motion: Motion, table: BareTable) -> None:
        self._motion, self._table = motion, table
        self._checked_at = self._paused_at = frame.time
        self._dark, self._blurred, self._shaking = is_dark(frame.preview), 0, False

    @property
    def trouble(self) -> Activity | None:
        if self._dark or self._shaking:
            return Activity.DARK if self._dark else Activity.SHAKING
        return Activity.BLURRED if self._blurred >= BLURRED_CHECKS else None

    def see(self, frame: Frame) -> None:
        if is_calm := self._motion.is_calm(PAUSE_SECONDS):
            self._paused_at, self._shaking = frame.time, False
        self._dark = self._dark and is_dark(frame.preview)
        if frame.time - self._checked_at < CHECK_SECONDS:
            return
        self._checked_at, self._dark = frame.time, is_dark(frame.preview)
        if is_calm:
            self._blurred = self._blurred + 1 if is_blurred(frame.preview) else 0
        elif frame.time - self._paused_at > RESTLESS_SECONDS and not self._shaking:
            self._shaking = self._all_moved_together()

    def _all_moved_together(self) -> bool:
        motion = self._motion
        before, now = (cv2.cvtColor(glimpse.picture, cv2.COLOR_BGR2GRAY) for glimpse in (motion.before, motion.now))
        (x, y), _ = cv2.phaseCorrelate(before.astype(np.float32), now.astype(np.float32))
        shift = np.array([[1, 0, x], [0, 1, y]])
        shifted = cv2.warpAffine(motion.before.picture, shift, now.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        left = np.count_nonzero(motion.changed_since(Glimpse(np.asarray(shifted, np.uint8))))
        return bool(left < EXPLAINED * np.count_nonzero(motion.moved) and not self._table.arms().any())
