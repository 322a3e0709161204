"""Decides when a webcam or a phone should hold its exposure and white balance, so that a hand changes no colours."""

import math

from device.cameras.camera import Lull
from device.cameras.light import METERING_SECONDS, differs, light_in
from vision.frames import Frame
from vision.pictures import Floats

JUMP = 1.1  # a greater change in the picture's levels on being held means that the camera cannot be


class Automatics:
    """Many cameras jump to some stored setting when they are held. Such a one is left automatic."""

    def __init__(self, trial_seconds: float) -> None:
        """`trial_seconds` is how long the camera takes to show what holding it has done."""
        self._trial_seconds = trial_seconds
        self._can_be_held = True
        self._settled_at = math.inf
        self._trial_ends = math.inf
        self._held_light: Floats | None = None

    @property
    def are_held(self) -> bool:
        return self._held_light is not None

    def measure(self, now: float) -> None:
        """Free them, to be held again once they have settled."""
        self._held_light, self._trial_ends = None, math.inf
        self._settled_at = now + METERING_SECONDS if self._can_be_held else math.inf

    def follow(self, frame: Frame, lull: Lull | None) -> None:
        if lull is Lull.AIMING:
            self.measure(frame.time)
        elif self._held_light is None:
            if frame.time >= self._settled_at:
                self._held_light, self._trial_ends = light_in(frame.preview), frame.time + self._trial_seconds
        elif frame.time >= self._trial_ends:
            self._trial_ends = math.inf
            if differs(light_in(frame.preview), self._held_light, JUMP):
                self._can_be_held = False
                self.measure(frame.time)
        elif lull and math.isinf(self._trial_ends) and differs(light_in(frame.preview), self._held_light):
            self.measure(frame.time)
