import shutil
import sys

import cv2
import pytest

from device import assembly
from device.cameras import finding
from device.clocks import SetClock
from device.settings.declared import Settings
from tests.device.cameras import fake_pi, fake_webcam


class Bench:
    """A Pi to which cameras can be attached."""

    def __init__(self, root):
        self.root, self.clock, self.modules, self.webcams = root, SetClock(), [], {}

    def ribbon(self, port=0, model="imx708"):
        self.modules.append(fake_pi.Module(self.clock, f"/base/axi/rp1/i2c@8{port}000/{model}@1a", model))
        return self.modules[-1]

    def webcam(self, number=0, socket=1, model="C270", serial=""):
        device = fake_webcam.plug_in(self.root, number, socket, model, serial)
        return self.webcams.setdefault(device, fake_webcam.Capture(self.clock))

    def unplug_webcams(self):
        shutil.rmtree(self.root)
        self.root.mkdir()
        self.webcams.clear()

    def video_capture(self, device, _backend=None):
        capture = self.webcams.get(device, fake_webcam.Capture(self.clock))
        capture.is_open = device in self.webcams
        return capture

    def open(self, name, **settings):
        self.camera = assembly.choose_camera(name, Settings(**settings), self.clock, None)
        self.frames = self.camera.frames()
        return next(self.frames)

    def film(self, seconds, lull=None):
        """Take frames for so long, and return the last."""
        until = self.clock.now + seconds
        while (frame := next(self.frames)).time < until:
            if lull:
                self.camera.in_lull(lull)
        return frame


@pytest.fixture
def bench(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("these cameras are Linux's")
    (root := tmp_path / "root").mkdir()
    bench = Bench(root)
    monkeypatch.setattr(finding, "ROOT", root)
    monkeypatch.setattr("device.system.board.pi_model", lambda: "Raspberry Pi 5")
    monkeypatch.setattr(cv2, "VideoCapture", bench.video_capture)
    monkeypatch.setitem(sys.modules, "libcamera", fake_pi.LIBCAMERA)
    monkeypatch.setitem(sys.modules, "picamera2", fake_pi.picamera2_with(bench.modules))
    return bench
