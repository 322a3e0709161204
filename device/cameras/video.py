"""A video file as a camera. It runs on its own clock."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from device.cameras.backlog import LONGEST_GAP
from device.cameras.camera import Camera, Frames
from device.clocks import Clock
from device.problem import Problem, reason
from vision.frames import Frame
from vision.pictures import Picture

USUAL_RATE = 30  # frames a second, for a file that does not say
MOST_BAD_FRAMES = 100  # in a row, before the file is taken to have ended
# Some encoders leave out frames that show nothing new, so across a long step the last frame is repeated. A shorter step
# may be a slow camera's dropped frame, and repeating that would bring a tumbling die to rest.
LONGEST_STEP = 0.7  # seconds
REPEAT_STEP = 1 / 15  # seconds between the repeats
LONGEST_REPEAT = 5.0  # seconds, by when everything is at rest
TOO_LATE = 0.1  # seconds; a slow machine passes over later frames, as it would a camera's
SHORT_BY = 1.0  # seconds; a stated length is not exact
TEXT_AS_VIDEO = int.from_bytes(b"ansi", "little")  # FFmpeg would draw a text file as a terminal does
NOT_A_VIDEO = "it is not a video that Umpire can open, or it is cut short; save it again as MP4"
MOST_MEGAPIXELS = 36  # in a frame; 8K has 33


def _rate(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if math.isfinite(rate) and rate > 0 else USUAL_RATE


def _grabbed_picture(capture: cv2.VideoCapture) -> Picture | None:
    found, picture = capture.retrieve()
    return np.asarray(picture, np.uint8) if found else None


def _grab(capture: cv2.VideoCapture) -> int | None:
    """Move to the next frame that decodes, and return how many were passed over, or None at the end."""
    return next((bad for bad in range(MOST_BAD_FRAMES) if capture.grab()), None)


def _open(path: Path) -> cv2.VideoCapture:
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise Problem("the file is empty")
        name = os.path.realpath(path).encode().decode()
    except OSError as error:
        raise Problem(f"it cannot be opened: {reason(error)}") from error
    except UnicodeEncodeError:  # OpenCV would crash
        raise Problem("its name, or its folder's, is not in UTF-8; rename it") from None
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    if capture.get(cv2.CAP_PROP_FOURCC) == TEXT_AS_VIDEO:
        raise Problem(NOT_A_VIDEO)
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_MEGAPIXELS * 1e6:
        raise Problem(f"its frames have more than the limit of {MOST_MEGAPIXELS} megapixels; save a smaller copy")
    return capture


def _repeats(frame: Frame, until: float) -> Iterator[Frame]:
    if (gap := until - frame.time) > LONGEST_STEP:
        for step in range(1, int(min(gap, LONGEST_REPEAT) / REPEAT_STEP)):
            yield replace(frame, time=frame.time + step * REPEAT_STEP)


class Video(Camera):
    name = "video"

    def __init__(self, path: Path, paced_by: Clock | None = None) -> None:
        """Check the file at once. With a clock, frames come no sooner than it reaches their time."""
        self._path, self._clock = path, paced_by
        self.flaw = ""
        """What was found wrong with the file, once it has been read to its end."""
        with closing(self.unpaced()) as frames:
            next(frames)

    def unpaced(self) -> Frames:
        capture = _open(self._path)
        try:
            yield from self._decoded(capture)
        finally:
            capture.release()

    def _decoded(self, capture: cv2.VideoCapture) -> Frames:
        if _grab(capture) is None or (picture := _grabbed_picture(capture)) is None:
            raise Problem(NOT_A_VIDEO)
        if (undecodable := _grab(capture)) is None:
            raise Problem("it holds a single picture, not a video; use 'umpire read' for pictures")
        yield (frame := Frame(0.0, picture))
        while undecodable is not None:
            # Some containers have no times, and some decoders lose those of the last frames.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            now = stamp if stamp > frame.time else frame.time + 1 / _rate(capture)
            if undecodable:
                self.flaw = f"it is damaged at {frame.time:.1f} s, where a throw may be missed"
            else:
                yield from _repeats(frame, now)
            if (picture := _grabbed_picture(capture)) is not None:
                yield (frame := Frame(now, picture))
            undecodable = _grab(capture)
        if frame.time + SHORT_BY < (stated := capture.get(cv2.CAP_PROP_FRAME_COUNT) / _rate(capture)):
            self.flaw = f"its pictures end at {frame.time:.1f} s of {stated:.1f} s, so it may be cut short"

    def frames(self) -> Frames:
        given_at = -math.inf
        for frame in self.unpaced():
            early = frame.time - self._clock() if self._clock else 0
            if early > -TOO_LATE or frame.time - given_at > LONGEST_GAP:
                time.sleep(max(early, 0))
                given_at = frame.time
                yield frame
