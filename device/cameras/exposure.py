"""Holds a Pi camera's exposure, white balance and focus."""

import math
from typing import Any

import cv2
import numpy as np

from device.cameras.light import METERING_SECONDS, Stillness, differs, light_in
from vision.pictures import Floats, Picture

AF_FOCUSED = 2  # libcamera's AfStateFocused
FOCUS_SECONDS = 2.0
LENS_TREMOR = 0.15  # dioptres
LINE_SLACK = 0.02  # of a flicker period; the sensor cuts each exposure down to whole lines
# libcamera raises the brightest 2% of the view to half of full scale on a Pi 5, and to a fifth on a Pi 4. A die is far
# smaller than that, so it is the bare table that is raised, and the darker the table the more the die burns out.
USUAL_STOPS = -1  # below the camera's own choice; this suits green felt
DARKEST_STOPS = -4  # this suits a white die on black felt, which is about 25 times darker
DARKEST_TABLE = 50  # level; a table that is already darker than this is not darkened further
CLIPPED = 248  # level
GLINT_PX = 3  # in the preview; a clipped patch that is narrower than this is a reflection of the lamp
LARGEST_PIECES = 0.02  # of the view; more than this is an arm, or is allowed for by the camera itself
CLIPPING_SECONDS = 0.4  # between looks for clipping, so that a hand has moved on and the exposure has followed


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


class _Clipping:
    """Notices small things that lie still and are burnt out."""

    def __init__(self) -> None:
        self._due = 0.0
        self._clipped: Picture | None = None

    def is_seen(self, now: float, preview: Picture) -> bool:
        if now < self._due:
            return False
        white = cv2.inRange(cv2.cvtColor(preview, cv2.COLOR_BGR2GRAY), np.array(CLIPPED), np.array(255))
        before, self._clipped = self._clipped, np.asarray(cv2.erode(white, np.ones((GLINT_PX, GLINT_PX))), np.uint8)
        self._due = now + CLIPPING_SECONDS
        lies_still = before is not None and bool((before & self._clipped).any())
        return lies_still and cv2.countNonZero(white) < LARGEST_PIECES * white.size


class Exposure:
    """Lets the automatics settle, darkens the view until no piece is burnt out, and then holds them all.

    So a hand in view changes no colours.
    """

    def __init__(self, camera: Any, mains_hertz: int) -> None:
        self._camera, self._flicker = camera, round(500_000 / mains_hertz)
        self._settled_at = math.inf
        self._held_in: Floats | None = None
        self._focus: _Focus | None = None
        self._stops = USUAL_STOPS
        self._clipping = _Clipping()
        self._is_too_bright = False

    def _set(self, **controls: object) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _expose(self, stops: int) -> None:
        self._stops, self._clipping, self._is_too_bright = stops, _Clipping(), False
        self._set(ExposureValue=float(stops))

    def _mind_the_pieces(self, now: float, preview: Picture) -> None:
        """An exposure that is held stays so until the next lull, since a throw may be being read."""
        if self._stops > DARKEST_STOPS and self._clipping.is_seen(now, preview):
            self._is_too_bright = bool(light_in(preview).max() > DARKEST_TABLE)
        if self._is_too_bright and self._held_in is None:
            self._expose(self._stops - 1)
            self._settled_at = now + METERING_SECONDS

    def measure(self, now: float) -> None:
        from libcamera import controls

        is_automatic, self._settled_at = math.isfinite(self._settled_at), now + METERING_SECONDS
        self._held_in, self._focus = None, _Focus() if "AfMode" in self._camera.camera_controls else None
        if is_automatic:
            return
        # After a change of light or of table, what was learnt about the pieces no longer holds.
        self._expose(self._stops - 1 if self._is_too_bright else USUAL_STOPS)
        # Zero means automatic.
        self._set(AeEnable=True, AwbEnable=True, ExposureTime=0, AnalogueGain=0.0, ColourGains=(0.0, 0.0))
        self._set(AeFlickerMode=controls.AeFlickerModeEnum.Manual, AeFlickerPeriod=self._flicker)
        self._set(AfMode=controls.AfModeEnum.Continuous)

    def hold_if_settled(self, now: float, request: Any, preview: Picture) -> None:
        from libcamera import controls

        self._mind_the_pieces(now, preview)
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
        return self._held_in is not None and (self._is_too_bright or differs(light_in(preview), self._held_in))
