"""A camera module or a webcam, known by its name."""

from device.cameras.camera import Camera, Frames
from device.cameras.finding import camera_called
from device.cameras.pi import module_frames
from device.cameras.usb import webcam_frames
from device.clocks import Clock
from device.settings.declared import Settings


class NamedCamera(Camera):
    """Looks for the camera again each time that it is opened, so that a webcam can be plugged in late, or moved."""

    def __init__(self, name: str, settings: Settings, clock: Clock) -> None:
        self.name = "" if name.lower() == "auto" else name.lower()
        self._settings, self._clock = settings, clock

    def frames(self) -> Frames:
        name = self.name
        if not name:  # take the first camera; with none, the camera module's driver says what is wrong
            name = first.name if (first := camera_called("auto")) else "pi"
        frames_of = webcam_frames if name.startswith("usb") else module_frames
        return frames_of(name, self._settings, self._clock, self.take_lull)
