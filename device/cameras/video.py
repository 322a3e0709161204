"""A video file as a camera. It runs on its own clock."""

import math
import os
import time
from pathlib import Path

import cv2
import numpy as np

from device.cameras.camera import Frames, Lull
from device.clocks import Clock
from device.problem import Problem, reason
from vision.pictures import Picture
from vision.watching.motion import Frame

USUAL_RATE = 30
MOST_MEGAPIXELS = 36


def _rate(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if math.isfinite(rate) and rate > 0 else USUAL_RATE


def _grabbed_picture(capture: cv2.VideoCapture) -> Picture | None:
    found, picture = capture.retrieve()
    return np.asarray(picture, np.uint8) if found else None


class Video:
    def __init__(self, path: Path, paced_by: Clock | None = None) -> None:
        """Check the file at once. With a clock, frames come no sooner than it reaches their time."""
        self._path, self._clock = path, paced_by
        frames = self.unpaced()
        next(frames)
        frames.close()

    def _open(self) -> cv2.VideoCapture:
        try:
            with self._path.open("rb") as file:
                if not file.read(1):
                    raise Problem("the file is empty")
        except OSError as error:
            raise Problem(f"it cannot be opened: {reason(error)}") from error
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        capture = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_MEGAPIXELS * 1e6:
            raise Problem(f"its frames have more than the limit of {MOST_MEGAPIXELS} megapixels; save a smaller copy")
        return capture

    def unpaced(self) -> Frames:
        capture = self._open()
        try:
            picture = _grabbed_picture(capture) if capture.grab() else None
            if picture is None:
                raise Problem("it is not a video that Umpire can open, or it is cut short; save it again as MP4")
            if not capture.grab():
                raise Problem("it holds a single picture, not a video; use 'umpire read' for pictures")
            yield Frame(0.0, picture)
            now, step = 0.0, 1 / _rate(capture)
            while (picture := _grabbed_picture(capture)) is not None:
                # Some containers have no times, and some decoders lose those of the last frames.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamp if stamp > now else now + step
                yield Frame(now, picture)
                if not capture.grab():
                    return
        finally:
            capture.release()

    def frames(self) -> Frames:
        for frame in self.unpaced():
            if self._clock:
                time.sleep(max(frame.time - self._clock(), 0))
            yield frame

    def in_lull(self, lull: Lull) -> None:
        pass
