"""Spaces out the looks that can wait, so that a slow device keeps its frames for the throws, which cannot."""

import math

WAIT_FACTOR = 3  # after a look that made the device drop frames, it waits this many times the time lost
LONGEST_WAIT = 1.5  # seconds that a look may be put off, at most
ON_TIME = 1.5  # a step between frames of up to this many times the camera's own has dropped none


class Pacing:
    """A device that drops no frames is never held back."""

    def __init__(self, time: float) -> None:
        self._time, self._cameras_step, self._waits_until = time, math.inf, time
        self._has_looked = False

    def note_frame(self, time: float) -> None:
        step, self._time = time - self._time, time
        if step > 0:
            self._cameras_step = min(self._cameras_step, step)
            if self._has_looked:
                self._waits_until = time + min(WAIT_FACTOR * (step - ON_TIME * self._cameras_step), LONGEST_WAIT)
        self._has_looked = False

    def note_look(self) -> None:
        self._has_looked = True

    @property
    def must_wait(self) -> bool:
        return self._time < self._waits_until
