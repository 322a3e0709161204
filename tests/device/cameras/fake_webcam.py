"""OpenCV's V4L2 back end over a webcam that sends MJPG, and the names that udev gives it."""

from collections import deque

import cv2
import numpy as np

BUFFERS, RATE, UPTIME = 4, 30, 5000.0


class Capture:
    """The camera fills each free buffer as time passes, and `grab` hands out the oldest."""

    def __init__(self, clock):
        self.clock, self.is_open, self.is_plugged_in, self.stamps = clock, False, True, True
        self.view, self.light, self.damage = np.full((96, 128, 3), (60, 140, 40), np.uint8), 1.0, lambda jpeg: jpeg
        self.properties = {cv2.CAP_PROP_AUTO_EXPOSURE: 1, cv2.CAP_PROP_AUTO_WB: 0, cv2.CAP_PROP_AUTOFOCUS: 0}
        self.exposure, self.stored_exposure, self.taken = 0.1, None, 0.0
        """Another program has left it dark. Some webcams go to a stored exposure when they are set to manual."""
        self._filled, self._sent = deque(), 0

    def isOpened(self):
        return self.is_open

    def release(self):
        self.is_open = False

    def set(self, name, value):
        self.properties[name] = value
        if (name, value) == (cv2.CAP_PROP_AUTO_EXPOSURE, 1):
            self.exposure = self.stored_exposure or self.exposure

    def get(self, name):
        assert name == cv2.CAP_PROP_POS_MSEC
        return 1000 * (UPTIME + self.taken) if self.stamps else 0.0

    def grab(self):
        while self.is_plugged_in and (not self._filled or (self._sent + 1) / RATE <= self.clock.now):
            self._sent += 1
            self.clock.now = max(self.clock.now, self._sent / RATE)
            if len(self._filled) < BUFFERS:
                self._filled.append(self._sent / RATE)
        if self.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == 3:
            self.exposure = 1 / self.light
        if self.is_plugged_in:
            self.taken = self._filled.popleft()
        return self.is_plugged_in

    def retrieve(self):
        jpeg = cv2.imencode(".jpg", cv2.convertScaleAbs(self.view, alpha=self.light * self.exposure))[1].tobytes()
        picture = cv2.imdecode(np.frombuffer(self.damage(jpeg), np.uint8), cv2.IMREAD_COLOR)
        return picture is not None, picture


def plug_in(root, number, socket, model, serial=""):
    """A webcam has a second device, for metadata. The last to come takes a name that two would share."""
    for index in (0, 1):
        (device := root / f"dev/video{number + index}").parent.mkdir(exist_ok=True)
        device.touch()
        (facts := root / "sys/class/video4linux" / device.name).mkdir(parents=True)
        (facts / "name").write_text(f"{model}: {model}\n")
        for name in (f"by-id/usb-{model}{serial}", *(f"by-path/xhci-{bus}-0:{socket}:1.0" for bus in ("usb", "usbv2"))):
            (link := root / f"dev/v4l/{name}-video-index{index}").parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(f"../../{device.name}")
    return str(root / f"dev/video{number}")
