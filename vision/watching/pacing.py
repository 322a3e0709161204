"""Spaces out the looks that can wait, so that a slow device keeps its frames for the throws, which cannot."""

import math

REST, LONGEST_REST = 3, 1.5  # times as long as the frames that a look cost, and seconds


class Pacing:
    """A device that drops no frames is never held back."""

    def __init__(self, time: float) -> None:
        self._time, self._cameras_step, self._rests_until = time, math.inf, time
        self._has_looked = False

    def note_frame(self, time: float) -> None:
        step, self._time = time - self._time, time
        if step > 0:
            self._cameras_step = min(self._cameras_step, step)
            if self._has_looked:
                self._rests_until = time + min(REST * (step - 1.5 * self._cameras_step), LONGEST_REST)
        self._has_looked = False

    def note_look(self) -> None:
        self._has_looked = True

    @property
    def is_resting(self) -> bool:
        return self._time < self._rests_until
