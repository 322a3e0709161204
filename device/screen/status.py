"""What the screen shows beside the page's view: the camera's state, a warning, the last press and any animation."""

import math
from dataclasses import dataclass

from device.buttons.presses import Button
from device.flows.table_camera import TableCamera
from device.flows.view import Photo, View
from device.wording import _
from vision.watching.view import Activity

PRESS_SHOWN_SECONDS, MOVE_SECONDS, CELEBRATION_SECONDS = 0.25, 0.7, 2.5
WARNING_SECONDS = 6.0  # each is shown in turn


@dataclass(frozen=True)
class Status:
    camera: str = ""
    warning: str = ""
    pressed: Button | None = None
    virtual: Photo | None = None
    progress: float = 1.0
    """How far the view's animation has got."""


def camera_state(camera: TableCamera) -> str:
    if not camera.works:
        return _("No camera")
    return {
        Activity.WAITING: _("Watching"),
        Activity.HAND: _("Hand"),
        Activity.READING: _("Reading"),
        Activity.DARK: _("Too dark"),
        Activity.BLURRED: _("Blurred"),
        Activity.SHAKING: _("Shaking"),
    }[camera.doing.activity]


class Timing:
    """Knows what should be on the screen at a moment, of the things that show only for a while."""

    def __init__(self) -> None:
        self._button, self._pressed_at = Button.NEXT, -math.inf
        self._animation: object = None
        self._animated_at = -math.inf

    def note_press(self, button: Button, now: float) -> None:
        self._button, self._pressed_at = button, now

    def pressed(self, now: float) -> Button | None:
        return self._button if now - self._pressed_at < PRESS_SHOWN_SECONDS else None

    def progress(self, view: View, now: float) -> float:
        if (animation := (view.transfers, view.celebrating)) != self._animation:
            self._animation, self._animated_at = animation, now
        if not (view.transfers or view.celebrating):
            return 1
        return min((now - self._animated_at) / (CELEBRATION_SECONDS if view.celebrating else MOVE_SECONDS), 1)

    @staticmethod
    def warning(warnings: list[str], now: float) -> str:
        return warnings[int(now / WARNING_SECONDS) % len(warnings)] if warnings else ""
