"""Holds a Pi camera's exposure, white balance and focus."""

from typing import Any

import cv2
import numpy as np

from device.cameras.automatics import Automatics, light_in, sampled
from device.cameras.camera import Lull
from vision.frames import Frame
from vision.pictures import Picture

AF_FOCUSED = 2  # libcamera's AfStateFocused
FOCUS_SECONDS = 2.0  # for which the lens and the view must be still before the focus is held
LENS_TREMOR = 0.15  # dioptres; a lens that moves less is still
CELLS = (32, 24)  # into which the view is averaged, to tell whether it is still
CELL_CHANGE = 12  # levels; any less is noise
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
        self._cells: Picture | None = None
        self._lens: float | None = None
        self._view_moved_at = self._lens_moved_at = 0.0

    def settled(self, frame: Frame, metadata: dict[str, Any]) -> float | None:
        """Return the lens position to hold. A bare tray gives none, since it has nothing to focus on."""
        cells = np.asarray(cv2.resize(sampled(frame.preview), CELLS, interpolation=cv2.INTER_AREA), np.uint8)
        if self._cells is None or cv2.absdiff(cells, self._cells).max() > CELL_CHANGE:
            self._cells, self._view_moved_at = cells, frame.time
        lens = metadata.get("LensPosition") if metadata.get("AfState") == AF_FOCUSED else None
        if lens is None or self._lens is None or abs(lens - self._lens) > LENS_TREMOR:
            self._lens, self._lens_moved_at = lens, frame.time
        return lens if frame.time - max(self._view_moved_at, self._lens_moved_at) >= FOCUS_SECONDS else None


class _Clipping:
    """Notices small things that lie still and are burnt out."""

    def __init__(self) -> None:
        self._due = 0.0
        self._clipped: Picture | None = None

    def is_seen(self, frame: Frame) -> bool:
        if frame.time < self._due:
            return False
        self._due = frame.time + CLIPPING_SECONDS
        white = cv2.inRange(cv2.cvtColor(frame.preview, cv2.COLOR_BGR2GRAY), np.array(CLIPPED), np.array(255))
        before, self._clipped = self._clipped, np.asarray(cv2.erode(white, np.ones((GLINT_PX, GLINT_PX))), np.uint8)
        lies_still = before is not None and bool((before & self._clipped).any())
        return lies_still and cv2.countNonZero(white) < LARGEST_PIECES * white.size


class Exposure:
    """Lets the automatics settle, darkens the view until no piece is burnt out, and then holds them all."""

    def __init__(self, camera: Any, mains_hertz: int, now: float) -> None:
        self._camera = camera
        self._flicker = round(500_000 / mains_hertz)  # microseconds, since lamps flicker twice in each cycle
        self._automatics = Automatics()
        self._automatics.measure(now)
        self._free_light(USUAL_STOPS)
        self._free_focus()

    def follow(self, frame: Frame, request: Any, lull: Lull | None) -> None:
        was_held = self._automatics.are_held
        if self._stops > DARKEST_STOPS and self._clipping.is_seen(frame):
            self._is_too_bright = bool(light_in(frame.preview).max() > DARKEST_TABLE)
        # An exposure that is held stays so until the next lull, since a throw may be being read.
        darkens = self._is_too_bright and (lull or not was_held)
        if darkens:
            self._automatics.measure(frame.time)
        self._automatics.follow(frame, lull)
        is_freed = was_held and not self._automatics.are_held
        if darkens or is_freed:  # after a change of light or of table, earlier darkening no longer holds
            self._free_light(self._stops - 1 if darkens else USUAL_STOPS)
        elif self._automatics.are_held and not was_held:
            self._hold_light(request.get_metadata())
        if is_freed or lull is Lull.AIMING:
            self._free_focus()
        elif self._focus and (lens := self._focus.settled(frame, request.get_metadata())) is not None:
            self._hold_focus(lens)

    def _set(self, **controls: object) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _free_light(self, stops: int) -> None:
        from libcamera import controls

        self._stops, self._clipping, self._is_too_bright = stops, _Clipping(), False
        self._set(ExposureValue=float(stops), AeEnable=True, AwbEnable=True)
        self._set(ExposureTime=0, AnalogueGain=0.0, ColourGains=(0.0, 0.0))  # zero means automatic
        self._set(AeFlickerMode=controls.AeFlickerModeEnum.Manual, AeFlickerPeriod=self._flicker)

    def _hold_light(self, metadata: dict[str, Any]) -> None:
        measured = metadata["ExposureTime"]
        # Only whole periods of the lamps' flicker leave no bands. A float here would kill the camera's thread.
        time = int(measured / self._flicker + LINE_SLACK) * self._flicker or int(measured)
        self._set(ExposureTime=time, AnalogueGain=float(metadata["AnalogueGain"] * measured / time))
        if gains := metadata.get("ColourGains"):
            self._set(AwbEnable=False, ColourGains=tuple(map(float, gains)))

    def _free_focus(self) -> None:
        from libcamera import controls

        self._set(AfMode=controls.AfModeEnum.Continuous)
        self._focus = _Focus() if "AfMode" in self._camera.camera_controls else None

    def _hold_focus(self, lens: float) -> None:
        from libcamera import controls

        self._set(AfMode=controls.AfModeEnum.Manual, LensPosition=float(lens))
        self._focus = None
