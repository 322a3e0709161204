"""A phone's browser as a camera. The web server hands in its pictures, which stay in memory until they are read."""

import math

import cv2
import numpy as np

from device.cameras.automatics import Automatics
from device.cameras.backlog import Backlog
from device.cameras.camera import Camera, Frames
from device.clocks import Clock
from device.problem import Problem
from device.wording import _
from vision.frames import Frame

SILENT_SECONDS = 5.0  # with no picture, after which the table plays on by hand and another phone may take over
FRAMES_KEPT = 64  # for a reader that is behind, or a link that catches up after a stall
FRESH_SECONDS = 0.5  # after a silence, an older picture may show a throw that was entered by hand meanwhile
TRIAL_SECONDS = 1.5  # for the phone to hear that it should hold its exposure, and for the result to come back


class PhoneCamera(Camera):
    name = "phone"

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._backlog = Backlog[bytes](FRAMES_KEPT)
        self.automatics = Automatics(TRIAL_SECONDS)
        self._sender = ""
        self._heard_at = -math.inf
        self._offset = math.inf  # this clock less the phone's, with the least delay that a picture has had
        self._latest_time = -math.inf
        self._latest_jpeg = b""

    def close(self) -> None:
        self._backlog.close()

    def receive(self, sender: str, jpeg: bytes, taken: float, sent: float) -> bool:
        """Take in a picture, unless another phone is the camera. An empty one means that nothing has changed.

        `taken` and `sent` are seconds on the phone's clock. They keep a throw's pace when pictures come in a rush.
        """
        now = self._clock()
        if now - self._heard_at > SILENT_SECONDS:
            self._sender, self._offset, self._latest_time = sender, math.inf, now - FRESH_SECONDS
        if sender != self._sender:
            return False
        self._heard_at = now
        self._offset = min(self._offset, now - sent)
        self._latest_jpeg = jpeg or self._latest_jpeg
        if self._latest_jpeg and taken + self._offset > self._latest_time:
            self._latest_time = taken + self._offset
            self._backlog.put(self._latest_time, self._latest_jpeg)
        return True

    def frames(self) -> Frames:
        self.automatics.measure(self._clock())
        while received := self._backlog.take(SILENT_SECONDS):
            time, jpeg = received
            if (picture := cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) is not None:
                frame = Frame(time, np.asarray(picture, np.uint8))
                self.automatics.follow(frame, self.take_lull())
                yield frame
        if not self._backlog.is_closed:
            raise Problem(_("no phone is filming; wake it, or scan the code under Settings, Choose the camera"))
