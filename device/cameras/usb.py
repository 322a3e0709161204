"""A USB webcam, through OpenCV."""

import math
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from device.cameras.automatics import Automatics
from device.cameras.camera import FRAME_SECONDS, Frames, Lull
from device.cameras.finding import camera_called
from device.clocks import Clock
from device.problem import Problem
from device.settings.declared import Settings
from device.wording import _
from vision.frames import Frame
from vision.pictures import Picture

WANTED_SIZE = (1920, 1080)  # pixels; a webcam gives the nearest that it has
SETTLING_SECONDS = 1.0  # the first frames are dark
DAMAGED_SECONDS = 5.0  # of nothing but damaged frames, before the webcam is given up
TRIAL_SECONDS = 0.5  # for a change of exposure to show
QUEUED_FRAMES = 4  # that OpenCV holds
STALE_SECONDS = 0.04  # a frame that has waited longer is skipped
MISSING_GREY = 128  # what a JPEG decoder puts where the data ran out
# From Linux's videodev2.h and v4l2-controls.h.
V4L2_EXPOSURE_MANUAL = 1
V4L2_EXPOSURE_APERTURE_PRIORITY = 3  # which is what webcams call automatic
VIDIOC_S_CTRL = 0xC008561C
V4L2_CID_POWER_LINE_FREQUENCY = 0x00980918
POWER_LINES = {50: 1, 60: 2}  # that control's value for each frequency


def _set_mains(device: Path, hertz: int) -> None:
    """OpenCV has no property for this."""
    import fcntl

    with suppress(OSError), device.open("r+b", buffering=0) as file:  # not every webcam has the control
        fcntl.ioctl(file, VIDIOC_S_CTRL, struct.pack("Ii", V4L2_CID_POWER_LINE_FREQUENCY, POWER_LINES[hertz]))


def _hold(capture: cv2.VideoCapture, held: bool) -> None:
    """Hold or free the exposure and white balance. The focus stays free: a webcam never says when it has found it."""
    if sys.platform == "linux":  # each system has its own values
        capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_EXPOSURE_MANUAL if held else V4L2_EXPOSURE_APERTURE_PRIORITY)
        capture.set(cv2.CAP_PROP_AUTO_WB, int(not held))
        capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)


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
    offset = math.inf  # our clock less the driver's, with the least delay that a frame has had
    last_stamp, skipped = 0.0, 0
    while capture.grab():
        now, stamp = clock(), capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        # Some back ends stamp nothing. And once the whole queue is skipped, a frame is fresh whatever it says.
        counts_as_fresh = stamp <= last_stamp or skipped == QUEUED_FRAMES
        offset = now - stamp if counts_as_fresh else min(offset, now - stamp)
        last_stamp, taken = stamp, stamp + offset
        if now - taken > STALE_SECONDS:
            skipped += 1
        else:
            skipped = 0
            yield taken


def _whole_frames(capture: cv2.VideoCapture, clock: Clock) -> Frames:
    """Only the frames that will be looked at are decoded."""
    due, damaged_since = clock() + SETTLING_SECONDS, math.inf
    for taken in _fresh_grabs(capture, clock):
        if taken < due:
            continue
        if (picture := _whole_picture(capture)) is not None:
            due, damaged_since = taken + FRAME_SECONDS, math.inf
            yield Frame(taken, picture)
        else:
            damaged_since = min(damaged_since, taken)
            if taken - damaged_since > DAMAGED_SECONDS:
                raise Problem(_("the webcam gives only damaged pictures; try it in another socket"))


def _open(name: str, mains_hertz: int) -> cv2.VideoCapture:
    found, number = camera_called(name), name.partition(":")[2] or "0"
    capture = None
    if sys.platform == "linux" and (found or number.isdigit()):
        device = str(found.address) if found else f"/dev/video{int(number)}"
        if (capture := cv2.VideoCapture(device, cv2.CAP_V4L2)).isOpened():
            _set_mains(Path(device), mains_hertz)
    elif number.isdigit():
        capture = cv2.VideoCapture(int(number))
    if capture is None or not capture.isOpened():
        raise Problem(_("no webcam answers; plug it in, and close other programs that use it"))
    capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    return capture


def webcam_frames(name: str, settings: Settings, clock: Clock, take_lull: Callable[[], Lull | None]) -> Frames:
    capture, automatics = _open(name, settings.mains_hertz), Automatics(TRIAL_SECONDS)
    try:
        _hold(capture, False)  # controls outlive a program, so another may have left the camera dark
        automatics.measure(clock() + SETTLING_SECONDS)
        for frame in _whole_frames(capture, clock):
            were_held = automatics.are_held
            automatics.follow(frame, take_lull())
            if automatics.are_held != were_held:
                _hold(capture, automatics.are_held)
            yield frame
        raise Problem(_("the webcam has stopped; check its cable"))
    finally:
        _hold(capture, False)
        capture.release()
