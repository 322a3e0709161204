"""A real camera, known by its name."""

from device.cameras.camera import Camera, Frames, Lull
from device.cameras.finding import camera_called
from device.cameras.pi import PiCamera
from device.cameras.usb import Webcam
from device.clocks import Clock
from device.settings.declared import Settings


class NamedCamera:
    """Looks for the camera again each time that it is opened, so that a webcam can be plugged in late, or moved."""

    def __init__(self, name: str, settings: Settings, clock: Clock) -> None:
        self.name, self._settings, self._clock = name.lower(), settings, clock
        self._camera: Camera | None = None

    def frames(self) -> Frames:
        name = self.name
        if name == "auto":
            name = first.name if (first := camera_called(name)) else "pi"
        self._camera = (Webcam if name.startswith("usb") else PiCamera)(self._settings, self._clock, name)
        return self._camera.frames()

    def in_lull(self, lull: Lull) -> None:
        if self._camera:
            self._camera.in_lull(lull)
