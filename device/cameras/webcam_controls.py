"""Holds a Linux webcam's exposure and white balance. Its focus stays free, since it never says when it has found it."""

import math
import struct
from contextlib import suppress
from pathlib import Path

import cv2

from device.cameras.light import METERING_SECONDS, differs, light_in
from vision.pictures import Floats, Picture

MANUAL, AUTOMATIC = 1, 3  # V4L2's exposure modes; webcams call their automatic one "aperture priority"
TRIAL_SECONDS, JUMP = 0.5, 1.1
VIDIOC_S_CTRL, V4L2_CID_POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918
POWER_LINES = {50: 1, 60: 2}


def set_mains(device: Path, hertz: int) -> None:
    """OpenCV has no property for this."""
    import fcntl

    with suppress(OSError), device.open("r+b", buffering=0) as file:  # not every webcam has the control
        fcntl.ioctl(file, VIDIOC_S_CTRL, struct.pack("Ii", V4L2_CID_POWER_LINE_FREQUENCY, POWER_LINES[hertz]))


class WebcamControls:
    """Many webcams jump to some stored setting when they are held. Such a one is left automatic."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture, self._can_be_held = capture, True
        self._settled_at = self._trial_ends = math.inf
        self._held_in: Floats | None = None
        self.set_free()  # controls outlive a program, so another may have left the camera dark

    def set_free(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTOMATIC)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._held_in, self._trial_ends = None, math.inf

    def measure(self, now: float) -> None:
        if self._held_in is not None:
            self.set_free()
        self._settled_at = now + METERING_SECONDS if self._can_be_held else math.inf

    def hold_if_settled(self, now: float, picture: Picture) -> None:
        if now >= self._settled_at:
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL)
            self._capture.set(cv2.CAP_PROP_AUTO_WB, 0)
            self._held_in, self._settled_at, self._trial_ends = light_in(picture), math.inf, now + TRIAL_SECONDS
        elif now >= self._trial_ends and self._held_in is not None:
            self._trial_ends = math.inf
            if differs(light_in(picture), self._held_in, JUMP):
                self._can_be_held = False
                self.set_free()

    def is_stale(self, picture: Picture) -> bool:
        return self._held_in is not None and math.isinf(self._trial_ends) and differs(light_in(picture), self._held_in)
