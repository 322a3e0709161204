"""Decides when a camera should hold its exposure and white balance, so that a hand in view changes no colours."""

import math

import numpy as np

from device.cameras.camera import Lull
from vision.frames import Frame
from vision.pictures import Floats, Picture

METERING_SECONDS = 1.5  # for the automatics to settle
LIGHT_CHANGE = 1.25  # ratio of the preview's median levels, which is about 1.6 times the light
JUMP = 1.1  # the same ratio; a camera whose picture changes more on being held cannot be held
SAMPLES_ACROSS = 160  # pixels of the preview that are looked at


def sampled(preview: Picture) -> Picture:
    step = max(preview.shape[1] // SAMPLES_ACROSS, 1)
    return np.ascontiguousarray(preview[::step, ::step])


def light_in(preview: Picture) -> Floats:
    """Return the median level of each colour, which a hand in view hardly moves. It is never 0."""
    return np.asarray(np.median(sampled(preview)[::2, ::2], axis=(0, 1)) + 1)


def _differs(preview: Picture, light: Floats, ratio: float) -> bool:
    return bool(np.abs(np.log(light_in(preview) / light)).max() > math.log(ratio))


class Automatics:
    """They are held once they have settled, and freed in a lull if the light has changed."""

    def __init__(self, trial_seconds: float = math.inf) -> None:
        """Many webcams and phones jump to some stored setting when they are held, and are better left automatic.

        `trial_seconds` is how long such a jump takes to show. Without it, the camera is trusted.
        """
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
        is_on_trial = math.isfinite(self._trial_ends)
        if lull is Lull.AIMING:
            self.measure(frame.time)
        elif self._held_light is None:
            if frame.time >= self._settled_at:
                self._held_light = light_in(frame.preview)
                self._trial_ends = frame.time + self._trial_seconds
        elif frame.time >= self._trial_ends:
            self._trial_ends = math.inf
            if _differs(frame.preview, self._held_light, JUMP):
                self._can_be_held = False
                self.measure(frame.time)
        elif lull and not is_on_trial and _differs(frame.preview, self._held_light, LIGHT_CHANGE):
            self.measure(frame.time)
