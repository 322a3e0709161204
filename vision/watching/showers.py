"""Waits for rolling marbles, arms and heads to be done."""

from dataclasses import dataclass

import numpy as np

from vision.pictures import Mask
from vision.watching.bare_table import BareTable
from vision.watching.motion import SMALLEST_MOVE, Frame, Motion
from vision.watching.view import ViewCheck


@dataclass(frozen=True)
class Circle:
    """A playing area, in shares of the view: x of its width, y and the radius of its height."""

    x: float = 0.5
    y: float = 0.5
    radius: float = 0.48

    def in_pixels(self, shape: tuple[int, ...]) -> tuple[float, float, float]:
        return self.x * shape[1], self.y * shape[0], self.radius * shape[0]


class StillnessWatcher:
    def __init__(self, frame: Frame, area: Circle | None) -> None:
        self._motion = Motion(frame)
        self._table = BareTable(self._motion)
        self.view = ViewCheck(frame, self._motion, self._table)
        self.still_since = frame.time
        self._area: Mask = np.ones_like(self._motion.moved)
        if area is not None:
            (x, y, radius), (rows, columns) = area.in_pixels(self._area.shape), np.indices(self._area.shape)
            self._area = np.hypot(columns - x, rows - y) < radius

    def see(self, frame: Frame) -> None:
        if self._motion.see(frame):
            self.view.see(frame)
            if np.count_nonzero(self._motion.moved & self._area) >= SMALLEST_MOVE:
                self.still_since = frame.time
            if self._table.is_stale():
                self._table.keep_up(but_for=np.zeros_like(self._area))

    def sees_an_arm(self) -> bool:
        return bool(np.count_nonzero(self._table.arms() & self._area) > SMALLEST_MOVE)
