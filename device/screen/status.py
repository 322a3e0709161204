"""What the screen shows beside the page's view: the camera's state, a warning, the last press and any animation."""

import math
from dataclasses import dataclass

from device.buttons.presses import Button
from device.flows.screens import TurnView, is_celebrating
from device.flows.table_camera import TableCamera
from device.flows.view import Paint, Photo, Standing, View
from device.screen.theme import LIGHT, Theme
from device.wording import _
from vision.sightings import Activity

PRESS_SHOWN_SECONDS = 0.25  # a pressed button is lit for so long
HOP_SECONDS = 0.7  # a player's picture hops for so long when their turn comes
CELEBRATION_SECONDS = 2.5
MOVE_SECONDS = 0.8  # one piece flies for so long
FURTHER_PIECE_SECONDS = 0.25  # each further piece adds this, since they set off one after another
MOST_MOVE_SECONDS = 2.4
SPIN_SECONDS = 1.5
WARNING_SECONDS = 6.0  # several warnings take turns of this length


@dataclass(frozen=True)
class Status:
    camera: str = ""
    warning: str = ""
    pressed: Button | None = None
    virtual: Photo | None = None
    """The virtual table, which is drawn beside the view."""
    virtual_is_counting: bool = False
    progress: float = 1.0
    """How far the view's animation has got."""
    spin: float = 1.0
    """How far the screen's spinner has turned. The rest of the animation waits for it."""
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


def _animation(view: View) -> tuple[object, float]:
    """Return what tells one animation from the next, and how many seconds it takes."""
    if is_celebrating(view):
        return "celebration", CELEBRATION_SECONDS
    if not isinstance(view, TurnView):
        return None, 0
    turn = [seat.name for seat in view.seats if seat.standing is Standing.TURN]
    if not view.transfers:
        return turn, HOP_SECONDS if turn else 0
    further = sum(move.count for move in view.transfers) - 1 if view.counted is None else 0
    seconds = min(MOVE_SECONDS + further * FURTHER_PIECE_SECONDS, MOST_MOVE_SECONDS)
    return (turn, view.transfers, view.counted, view.is_cheering), seconds


class Timing:
    """Knows what should be on the screen at a moment, of the things that show only for a while."""

    def __init__(self) -> None:
        self._button, self._pressed_at = Button.NEXT, -math.inf
        self._animation: object = None
        self._animated_at = self._spun_at = -math.inf
        self._spun_for: object = None

    def note_press(self, button: Button, now: float) -> None:
        self._button, self._pressed_at = button, now

    def pressed(self, now: float) -> Button | None:
        return self._button if now - self._pressed_at < PRESS_SHOWN_SECONDS else None

    def progress(self, view: View, now: float) -> float:
        animation, seconds = _animation(view)
        if animation != self._animation:
            self._animation, self._animated_at = animation, now
        began_at = max(self._animated_at, self._spun_at + SPIN_SECONDS) if self._spun_for else self._animated_at
        return min(max((now - began_at) / seconds, 0), 1) if seconds else 1

    def spin(self, view: View, now: float) -> float:
        """Return how far the screen's spinner has turned. It spins once in a turn, however often the view changes."""
        if not isinstance(view, TurnView):
            return 1
        spun = [token for token in view.tokens if isinstance(token, Paint) and token.is_spun and token.colour]
        if (spun_for := (spun, view.seats) if spun else None) != self._spun_for:
            self._spun_for, self._spun_at = spun_for, now
        return min((now - self._spun_at) / SPIN_SECONDS, 1) if spun else 1

    @staticmethod
    def warning(warnings: list[str], now: float) -> str:
        return warnings[int(now / WARNING_SECONDS) % len(warnings)] if warnings else ""
