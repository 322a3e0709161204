"""Holds a Pi camera's exposure, white balance and focus."""

import math
from typing import Any

import numpy as np

from vision.pictures import Picture

METERING_SECONDS = 1.5
AF_FOCUSED = 2  # libcamera's AfStateFocused
LIGHT_CHANGE = 1.25  # in the preview's median level, which is about 1.6 times the light


def _level(preview: Picture) -> float:
    return float(np.median(preview[::8, ::8])) + 1


class Exposure:
    """Lets the automatics settle and then holds them, so that a hand in view changes no colours."""

    def __init__(self, camera: Any, mains_hertz: int) -> None:
        self._camera, self._flicker = camera, round(500_000 / mains_hertz)
        self._settled_at, self._level = math.inf, 0.0
        self._automatic = self._focusing = False

    def _set(self, **controls: object) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def measure(self, now: float) -> None:
        from libcamera import controls

        self._settled_at = now + METERING_SECONDS
        if self._automatic:
            return
        # Zero means automatic.
        self._set(AeEnable=True, AwbEnable=True, ExposureTime=0, AnalogueGain=0.0, ColourGains=(0.0, 0.0))
        self._set(AeFlickerMode=controls.AeFlickerModeEnum.Manual, AeFlickerPeriod=self._flicker)
        self._set(AfMode=controls.AfModeEnum.Continuous)
        self._automatic, self._focusing = True, "AfMode" in self._camera.camera_controls

    def hold_if_settled(self, now: float, request: Any, preview: Picture) -> None:
        from libcamera import controls

        if now < self._settled_at or not (self._automatic or self._focusing):
            return
        found = request.get_metadata()
        # A bare tray gives nothing to focus on, so the lens stays free until something does.
        if self._focusing and found.get("AfState") == AF_FOCUSED and "LensPosition" in found:
            self._set(AfMode=controls.AfModeEnum.Manual, LensPosition=float(found["LensPosition"]))
            self._focusing = False
        if not self._automatic:
            return
        measured = found["ExposureTime"]
        # Only whole periods of the lamps' flicker leave no bands. A float here would kill the camera's thread.
        time = int(measured // self._flicker * self._flicker or measured)
        self._set(ExposureTime=time, AnalogueGain=float(found["AnalogueGain"] * measured / time))
        if gains := found.get("ColourGains"):
            self._set(AwbEnable=False, ColourGains=tuple(map(float, gains)))
        self._level, self._automatic = _level(preview), False

    def is_stale(self, preview: Picture) -> bool:
        return not self._automatic and abs(math.log(_level(preview) / self._level)) > math.log(LIGHT_CHANGE)
