"""The four buttons, and the filters that make a tremor's strikes or a stuck button count once."""

import math
from enum import Enum
from typing import NamedTuple

ROUNDING = 1e-6  # seconds; a gap of exactly the delay must count


class Button(Enum):
    NEXT = "next"
    LEFT = "left"
    RIGHT = "right"
    FIX = "fix"


class Contact(NamedTuple):
    """A button's contact closed or opened."""

    button: Button
    closed: bool
    time: float


class FingerFilter:
    """A finger that trembles on glass strikes the same place again, where the next page has something else."""

    def __init__(self) -> None:
        self._point, self._time = (0.0, 0.0), -math.inf

    def is_tap(self, point: tuple[float, float], reach: float, time: float, delay: float) -> bool:
        is_repeat = math.dist(point, self._point) < reach and time - self._time < delay - ROUNDING
        self._point, self._time = point, time
        return not is_repeat


class TremorFilter:
    def __init__(self) -> None:
        self._released_at = dict.fromkeys(Button, -math.inf)
        self._held_since: dict[Button, float] = {}

    def is_press(self, contact: Contact, delay: float) -> bool:
        """Say whether to act. A button counts again only once it has been left alone for the delay."""
        button = contact.button
        if not contact.closed:
            self._held_since.pop(button, None)
            self._released_at[button] = contact.time
            return False
        was_held = button in self._held_since
        self._held_since.setdefault(button, contact.time)
        return not was_held and contact.time - self._released_at[button] > delay - ROUNDING

    def held_since(self, time: float) -> set[Button]:
        return {button for button, since in self._held_since.items() if since < time}
