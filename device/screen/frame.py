"""Draws the two bars that frame every screen: what the device is doing, and what the buttons mean."""

from pygame import Rect

from device.buttons.presses import Button
from device.flows.view import View
from device.screen import theme
from device.screen.canvas import Canvas, inset, part
from device.screen.status import Status
from device.screen.theme import INK, NIGHT, SUNSHINE, WHITE
from device.wording import _


def draw_heading(canvas: Canvas, view: View, status: Status, bar: Rect) -> None:
    canvas.surface.fill(theme.ALARM if status.warning else NIGHT, bar)
    inner = bar.inflate(-bar.height, -2)
    if status.warning:
        canvas.text(status.warning, inner, bar.height * 0.6, WHITE)
        return
    canvas.text(view.title, part(inner, 0, 0, 0.72, 1), bar.height * 0.6, WHITE, "left", is_name=True)
    canvas.text(status.camera, part(inner, 0.73, 0, 1, 1), bar.height * 0.55, SUNSHINE, "right", is_name=True)


def _key(canvas: Canvas, rect: Rect, button: Button, live: bool, pressed: bool) -> tuple[theme.Colour, Rect]:
    """Draw a button's ground, and return the ink for it and the room inside."""
    ground = theme.GO if button is Button.NEXT else NIGHT
    if pressed or not live:
        ground = SUNSHINE if pressed else theme.MIST
    canvas.panel(rect, ground, rect.height * (0.5 if button is Button.NEXT else 0.16))
    return theme.ink_on(ground) if live else theme.SOFT_INK, rect.inflate(-round(rect.height * 0.4), -2)


def draw_buttons(canvas: Canvas, view: View, status: Status, bar: Rect) -> dict[Button, Rect]:
    """Return where each button can be touched."""
    inner, size = inset(bar, max(bar.height * 0.08, 2)), bar.height * 0.5
    spans = {Button.FIX: (0, 0.22), Button.LEFT: (0.235, 0.325), Button.RIGHT: (0.525, 0.615), Button.NEXT: (0.63, 1)}
    keys = {button: part(inner, left, 0, right, 1) for button, (left, right) in spans.items()}
    fix = _("FIX") if view.fix_means == _("Fix") else _("FIX: {meaning}", meaning=view.fix_means)
    labels = {Button.FIX: fix, Button.NEXT: _("NEXT: {meaning}", meaning=view.next_means)}
    for button, rect in keys.items():
        ink, room = _key(canvas, rect, button, button in labels or bool(view.arrows_mean), status.pressed is button)
        if button in labels:
            canvas.text(labels[button], room, size, ink)
        else:
            canvas.badge(button.value, rect.center, min(rect.size) * 0.6, ink)
    canvas.text(view.arrows_mean, part(inner, 0.33, 0, 0.52, 1), size * 0.9, INK)
    return {button: rect.inflate(0, bar.height - rect.height) for button, rect in keys.items()}
