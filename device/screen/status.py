"""What the screen shows beside the page's view: the camera's state, a warning, the last press and any animation."""

import math
from dataclasses import dataclass

from device.buttons.presses import Button
from device.flows.table_camera import TableCamera
from device.flows.view import Photo, Standing, View
from device.screen.theme import LIGHT, Theme
from device.wording import _
from vision.watching.view import Activity

PRESS_SHOWN_SECONDS, HOP_SECONDS, CELEBRATION_SECONDS = 0.25, 0.7, 2.5
MOVE_SECONDS, FURTHER_PIECE_SECONDS, MOST_MOVE_SECONDS = 0.8, 0.25, 2.4
WARNING_SECONDS = 6.0  # each is shown in turn


@dataclass(frozen=True)
class Status:
    camera: str = ""
    warning: str = ""
    pressed: Button | None = None
    virtual: Photo | None = None
    progress: float = 1.0
    """How far the view's animation has got."""
    theme: Theme = LIGHT
    keys: bool = False
    """Whether a keyboard stands in for the buttons."""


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


def _animation_seconds(view: View) -> float:
    if view.celebrating:
        return CELEBRATION_SECONDS
    if not view.transfers:
        return HOP_SECONDS
    further = sum(move.count for move in view.transfers) - 1 if view.counted is None else 0
    return min(MOVE_SECONDS + further * FURTHER_PIECE_SECONDS, MOST_MOVE_SECONDS)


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
        turn = [seat.name for seat in view.seats if seat.standing is Standing.TURN]
        if (animation := (view.transfers, view.counted, view.celebrating, turn)) != self._animation:
            self._animation, self._animated_at = animation, now
        seconds = _animation_seconds(view) if turn or view.transfers or view.celebrating else 0
        return min((now - self._animated_at) / seconds, 1) if seconds else 1

    @staticmethod
    def warning(warnings: list[str], now: float) -> str:
        return warnings[int(now / WARNING_SECONDS) % len(warnings)] if warnings else ""
