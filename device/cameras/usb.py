"""A USB webcam, through OpenCV."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from device.cameras.camera import Frames, Lull
from device.cameras.finding import camera_called
from device.cameras.webcam_controls import WebcamControls, set_mains
from device.clocks import Clock
from device.problem import Problem
from device.settings.declared import Settings
from device.wording import _
from vision.pictures import Picture
from vision.watching.motion import GLIMPSES_A_SECOND, Frame

WANTED_SIZE = (1920, 1080)
SETTLING_SECONDS, DAMAGED_SECONDS = 1.0, 5.0
FRAME_SECONDS = 0.92 / GLIMPSES_A_SECOND  # a little early, so that jitter does not skip a frame
QUEUED_FRAMES, STALE_SECONDS = 4, 0.04
MISSING_GREY = 128  # what a JPEG decoder puts where the data ran out


def _whole_picture(capture: cv2.VideoCapture) -> Picture | None:
    """Return the frame that was grabbed, unless it came empty or cut short."""
    try:
        found, picture = capture.retrieve()
    except cv2.error:
        return None
    if not found or picture is None or (picture[-1] == MISSING_GREY).all():
        return None
    return np.asarray(picture, np.uint8)


def _fresh_grabs(capture: cv2.VideoCapture, clock: Clock) -> Iterator[float]:
    """Grab frames, and yield when each was taken. OpenCV gives the oldest first, so those that waited are skipped."""
    least_delay, last_stamp, skipped = math.inf, 0.0, 0
    while capture.grab():
        now, stamp = clock(), capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        # Some back ends stamp nothing. And once the whole queue is skipped, a frame is fresh whatever it says.
        if stamp <= last_stamp or skipped == QUEUED_FRAMES or now - stamp < least_delay:
            least_delay = now - stamp
        last_stamp, taken = stamp, stamp + least_delay
        skipped = skipped + 1 if now - taken > STALE_SECONDS else 0
        if not skipped:
            yield taken


class Webcam:
    def __init__(self, settings: Settings, clock: Clock, name: str = "usb") -> None:
        self._settings, self._clock, self._name = settings, clock, name
        self._lull: Lull | None = None

    def in_lull(self, lull: Lull) -> None:
        self._lull = lull

    def _open(self) -> cv2.VideoCapture:
        found, number = camera_called(self._name), self._name.partition(":")[2] or "0"
        capture = None
        if sys.platform == "linux" and (found or number.isdigit()):
            device = str(found.address) if found else f"/dev/video{int(number)}"
            if (capture := cv2.VideoCapture(device, cv2.CAP_V4L2)).isOpened():
                set_mains(Path(device), self._settings.mains_hertz)
        elif number.isdigit():
            capture = cv2.VideoCapture(int(number))
        if capture is None or not capture.isOpened():
            raise Problem(_("no webcam answers; plug it in, and close other programs that use it"))
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        return capture

    def frames(self) -> Frames:
        capture = self._open()
        controls = WebcamControls(capture) if sys.platform == "linux" else None  # each system has its own values
        try:
            if controls:
                controls.measure(self._clock() + SETTLING_SECONDS)
            for frame in self._whole_frames(capture):
                if controls:
                    self._mind_light(controls, frame)
                yield frame
            raise Problem(_("the webcam has stopped; check its cable"))
        finally:
            if controls:
                controls.set_free()
            capture.release()

    def _whole_frames(self, capture: cv2.VideoCapture) -> Frames:
        """Only the frames that will be looked at are decoded."""
        due, damaged_since = self._clock() + SETTLING_SECONDS, math.inf
        for taken in _fresh_grabs(capture, self._clock):
            if taken < due:
                continue
            if (picture := _whole_picture(capture)) is not None:
                due, damaged_since = taken + FRAME_SECONDS, math.inf
                yield Frame(taken, picture)
            elif taken - (damaged_since := min(damaged_since, taken)) > DAMAGED_SECONDS:
                raise Problem(_("the webcam gives only damaged pictures; try it in another socket"))

    def _mind_light(self, controls: WebcamControls, frame: Frame) -> None:
        controls.hold_if_settled(frame.time, frame.preview)
        lull, self._lull = self._lull, None
        if lull is Lull.AIMING or (lull and controls.is_stale(frame.preview)):
            controls.measure(frame.time)
