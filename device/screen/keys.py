"""Draws the four buttons, with what each means just now."""

from pygame import Rect

from device.buttons.presses import Button
from device.flows.view import Buttons
from device.screen import lettering
from device.screen.canvas import Canvas
from device.screen.rects import cut, inset, part, trimmed
from device.screen.status import Status
from device.screen.theme import GO, INK, SUNSHINE, WHITE, ink_on, mixed
from device.wording import _

SPANS = {Button.FIX: (0, 0.24), Button.LEFT: (0.255, 0.335), Button.RIGHT: (0.525, 0.605), Button.NEXT: (0.62, 1)}
"""Each button's left and right, in shares of the bar. What the arrows do is written between them."""
NARROWEST_WITH_KEYS = 560  # pixels; a narrower bar has no room to name the keyboard's keys


def draw_key(
    canvas: Canvas, button: Button, rect: Rect, *labels: str, live: bool = True, pressed: bool = False, key: str = ""
) -> None:
    """Draw a button with the first label that fits, or with its arrow. `key` stands for it on a keyboard."""
    ground = GO if button is Button.NEXT else canvas.theme.key
    ink, depth = ink_on(ground), rect.height / 12
    if pressed:
        ground, ink, rect, depth = SUNSHINE, INK, trimmed(rect, "top", depth), 0
    elif not live:
        ground, ink = canvas.theme.quiet, canvas.theme.edge
    radius = rect.height * (0.45 if button is Button.NEXT else 0.24)
    face = canvas.block(rect, ground, radius, mixed(ground, (0, 0, 0), 0.4 if live else 0.1), depth)
    room = face.inflate(-round(radius), -2)
    if key:
        keycap, room = cut(room, "right", face.height * (0.5 + 0.17 * len(key)))
        keycap = inset(keycap, face.height * 0.12).inflate(0, -round(face.height * 0.1))
        canvas.panel(keycap, WHITE, keycap.height * 0.2)
        canvas.text(key, inset(keycap, 2), keycap.height * 0.62, INK)
    if any(labels):
        size = face.height * 0.56
        fitting = (label for label in labels if not lettering.fitted(label, *room.size, size).was_cut)
        canvas.text(next(fitting, labels[-1]), room, size, ink)
    else:
        canvas.badge(button.value, face.center, min(face.size) * 0.56, ink)


def draw_buttons(canvas: Canvas, buttons: Buttons, status: Status, bar: Rect) -> list[tuple[Rect, Button]]:
    """Return where each button can be touched."""
    inner = inset(bar, max(bar.height * 0.09, 2))
    places = {button: part(inner, left, 0, right, 1) for button, (left, right) in SPANS.items()}
    fix = _("FIX") if buttons.fix == _("Fix") else _("FIX: {meaning}", meaning=buttons.fix)
    labels = {Button.FIX: (fix, buttons.fix), Button.NEXT: (_("NEXT: {meaning}", meaning=buttons.next), buttons.next)}
    keys = {Button.FIX: _("Esc"), Button.NEXT: _("Enter")} if status.keys and bar.width >= NARROWEST_WITH_KEYS else {}
    for button, rect in places.items():
        live, pressed = button in labels or bool(buttons.arrows), status.pressed is button
        draw_key(canvas, button, rect, *labels.get(button, ()), live=live, pressed=pressed, key=keys.get(button, ""))
    canvas.text(buttons.arrows, part(inner, 0.34, 0, 0.52, 1), bar.height * 0.42, canvas.theme.soft_ink)
    return [(rect.inflate(0, bar.height - rect.height), button) for button, rect in places.items()]
