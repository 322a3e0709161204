"""A USB webcam, through OpenCV."""

import sys
from pathlib import Path

import cv2
import numpy as np

from device.cameras.camera import Frames, Lull
from device.clocks import Clock
from device.problem import Problem
from vision.watching.motion import GLIMPSES_A_SECOND, Frame

WANTED_SIZE = (1920, 1080)
SETTLING_SECONDS = 1.0
FRAME_SECONDS = 0.92 / GLIMPSES_A_SECOND  # a little early, so that jitter does not skip a frame


def webcams() -> list[Path]:
    """Return the webcams that Linux knows. Going by number could pick a Pi camera's raw device instead."""
    return sorted(Path("/dev/v4l/by-id").glob("*-video-index0"))


class Webcam:
    def __init__(self, number: int | None, clock: Clock) -> None:
        self._number, self._clock = number, clock

    def _open(self) -> cv2.VideoCapture:
        backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        if self._number is None and (found := webcams()):
            capture = cv2.VideoCapture(str(found[0]), backend)
        else:
            capture = cv2.VideoCapture(self._number or 0, backend)
        if not capture.isOpened():
            raise Problem("no webcam answers; plug it in, and close other programs that use it")
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        return capture

    def frames(self) -> Frames:
        capture = self._open()
        due = self._clock() + SETTLING_SECONDS
        try:
            # Every frame is taken, so that none grows stale, but only those that will be looked at are decoded.
            while capture.grab():
                if (now := self._clock()) >= due:
                    found, picture = capture.retrieve()
                    if found:
                        due = now + FRAME_SECONDS
                        yield Frame(now, np.asarray(picture, np.uint8))
            raise Problem("the webcam has stopped; check its cable")
        finally:
            capture.release()

    def in_lull(self, lull: Lull) -> None:
        pass
