"""A camera at an MJPEG or RTSP address, as phone apps and security cameras give."""

import math
import os
import threading

import cv2
import numpy as np

from device.cameras.backlog import Backlog
from device.cameras.camera import FRAME_SECONDS, Camera, Frames
from device.clocks import Clock
from device.problem import Problem
from device.wording import _
from vision.frames import Frame
from vision.pictures import Picture

OPENING_SECONDS = 8  # the longest wait for an answer
SILENT_SECONDS = 5  # with no picture, after which the stream is opened afresh
FRAMES_KEPT = 16  # for a reader that is behind: up to four seconds, and 100 MB at 1080p


class Stream(Camera):
    """No message names the address, since it may hold a password."""

    name = "stream"

    def __init__(self, address: str, clock: Clock) -> None:
        scheme, _colon, rest = address.partition(":")
        self._address = f"{scheme.lower()}:{rest}"
        self._clock = clock

    def _open(self) -> cv2.VideoCapture:
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # FFmpeg would print the address
        options = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPENING_SECONDS * 1000]
        options += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, SILENT_SECONDS * 1000]
        if hasattr(cv2, "CAP_PROP_N_THREADS"):  # since OpenCV 4.7. Each further thread holds back a frame.
            options += [cv2.CAP_PROP_N_THREADS, 1]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, options)
        if not capture.isOpened():
            raise Problem(_("the stream does not answer; start its app, and check its address and password"))
        return capture

    def _receive(self, capture: cv2.VideoCapture, backlog: Backlog[Picture], stop: threading.Event) -> None:
        """Keep the connection drained, or its pictures would fall ever further behind the table."""
        due = -math.inf
        try:
            while not stop.is_set() and capture.grab():
                if (now := self._clock()) >= due:
                    found, picture = capture.retrieve()
                    if found:
                        backlog.put(now, np.asarray(picture, np.uint8))
                        due = now + FRAME_SECONDS
        finally:
            backlog.close()
            capture.release()

    def frames(self) -> Frames:
        capture, backlog, stop = self._open(), Backlog[Picture](FRAMES_KEPT), threading.Event()
        receiver = threading.Thread(target=self._receive, args=(capture, backlog, stop), name="stream", daemon=True)
        receiver.start()
        try:
            while received := backlog.take(SILENT_SECONDS):
                yield Frame(*received)
        finally:
            stop.set()
            receiver.join(1)  # a program that ends while OpenCV is decoding may crash
        raise Problem(_("the stream has stopped; check its app and the Wi-Fi"))
