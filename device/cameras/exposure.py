"""Holds a Pi camera's exposure, white balance and focus."""

import math
from typing import Any

from device.cameras.light import METERING_SECONDS, Stillness, differs, light_in
from vision.pictures import Floats, Picture

AF_FOCUSED = 2  # libcamera's AfStateFocused
FOCUS_SECONDS, LENS_TREMOR = 2.0, 0.15  # the second is in dioptres
LINE_SLACK = 0.02  # of a flicker period; the sensor cuts each exposure down to whole lines


class _Focus:
    """libcamera says "focused" while the lens still moves, and of a passing hand. So both must have come to rest."""

    def __init__(self) -> None:
        self._view, self._lens, self._lens_since = Stillness(), math.inf, 0.0

    def settled(self, now: float, found: dict[str, Any], preview: Picture) -> float | None:
        """Return the lens position to hold. A bare tray gives none, since it has nothing to focus on."""
        lens = found.get("LensPosition") if found.get("AfState") == AF_FOCUSED else None
        if lens is None or abs(lens - self._lens) > LENS_TREMOR:
            self._lens, self._lens_since = math.inf if lens is None else lens, now
        return lens if min(self._view.seconds(now, preview), now - self._lens_since) >= FOCUS_SECONDS else None


class Exposure:
    """Lets the automatics settle and then holds them, so that a hand in view changes no colours."""

    def __init__(self, camera: Any, mains_hertz: int) -> None:
        self._camera, self._flicker = camera, round(500_000 / mains_hertz)
        self._settled_at = math.inf
        self._held_in: Floats | None = None
        self._focus: _Focus | None = None

    def _set(self, **controls: object) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def measure(self, now: float) -> None:
        from libcamera import controls

        is_automatic, self._settled_at = math.isfinite(self._settled_at), now + METERING_SECONDS
        self._held_in, self._focus = None, _Focus() if "AfMode" in self._camera.camera_controls else None
        if is_automatic:
            return
        # Zero means automatic.
        self._set(AeEnable=True, AwbEnable=True, ExposureTime=0, AnalogueGain=0.0, ColourGains=(0.0, 0.0))
        self._set(AeFlickerMode=controls.AeFlickerModeEnum.Manual, AeFlickerPeriod=self._flicker)
        self._set(AfMode=controls.AfModeEnum.Continuous)

    def hold_if_settled(self, now: float, request: Any, preview: Picture) -> None:
        from libcamera import controls

        if now >= self._settled_at:
            self._hold_light(request.get_metadata())
            self._held_in, self._settled_at = light_in(preview), math.inf
        if self._focus and (lens := self._focus.settled(now, request.get_metadata(), preview)) is not None:
            self._set(AfMode=controls.AfModeEnum.Manual, LensPosition=float(lens))
            self._focus = None

    def _hold_light(self, found: dict[str, Any]) -> None:
        measured = found["ExposureTime"]
        # Only whole periods of the lamps' flicker leave no bands. A float here would kill the camera's thread.
        time = int(measured / self._flicker + LINE_SLACK) * self._flicker or int(measured)
        self._set(ExposureTime=time, AnalogueGain=float(found["AnalogueGain"] * measured / time))
        if gains := found.get("ColourGains"):
            self._set(AwbEnable=False, ColourGains=tuple(map(float, gains)))

    def is_stale(self, preview: Picture) -> bool:
        return self._held_in is not None and differs(light_in(preview), self._held_in)
