"""A video behaving as a ribbon camera does: its frames cost the device nothing, and those not asked for are gone."""

import ctypes
import multiprocessing
import time
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np

from device.cameras.camera import Frames
from device.cameras.video import Video
from vision.frames import Frame


def _film(path: Path, pixels: "ctypes.Array[ctypes.c_uint8]", device: Connection) -> None:
    """Decode in real time from the first request, and answer each request with the next frame."""
    device.poll(None)
    began = time.monotonic()
    for frame in Video(path, paced_by=lambda: time.monotonic() - began).frames():
        if device.poll():
            device.recv()
            np.frombuffer(memoryview(pixels), np.uint8)[:] = frame.preview.ravel()
            device.send(frame.time)
    device.recv()
    device.send(None)


class VideoCamera(Video):
    """Make it outside the measured process, and pass it in."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        processes, first = multiprocessing.get_context("spawn"), next(self.unpaced()).preview
        self._shape, self._pixels = first.shape, processes.RawArray(ctypes.c_uint8, first.size)
        self._requests, theirs = processes.Pipe()
        processes.Process(target=_film, args=(path, self._pixels, theirs), daemon=True).start()

    def frames(self) -> Frames:
        while True:
            self._requests.send("next")
            if (taken := self._requests.recv()) is None:
                return
            picture = np.frombuffer(memoryview(self._pixels), np.uint8).reshape(self._shape)
            yield Frame(taken, picture, cache(picture.copy))
