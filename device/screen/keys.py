"""Draws the four buttons, with what each means just now."""

from pygame import Rect

from device.buttons.presses import Button
from device.flows.view import Buttons
from device.screen import lettering
from device.screen.canvas import Canvas, cut, inset, part
from device.screen.status import Status
from device.screen.theme import GO, INK, SUNSHINE, WHITE, ink_on, mixed
from device.wording import _

SPANS = {Button.FIX: (0, 0.24), Button.LEFT: (0.255, 0.335), Button.RIGHT: (0.525, 0.605), Button.NEXT: (0.62, 1)}
NARROWEST_WITH_KEYS = 560  # pixels


def name_of(button: Button) -> str:
    return {Button.NEXT: _("NEXT"), Button.FIX: _("FIX")}.get(button, "")


def draw_key(
    canvas: Canvas, button: Button, rect: Rect, *labels: str, live: bool = True, pressed: bool = False, cap: str = ""
) -> None:
    """Draw a button with the first label that fits, or its arrow. `cap` is the key for it on a keyboard."""
    ground = GO if button is Button.NEXT else canvas.theme.key
    if pressed or not live:
        ground = SUNSHINE if pressed else canvas.theme.quiet
    ink, lip = ink_on(ground) if live or pressed else canvas.theme.edge, rect.height / 12
    if pressed:
        rect, lip = cut(rect, "top", lip)[1], 0
    radius = rect.height * (0.45 if button is Button.NEXT else 0.24)
    face = canvas.block(rect, ground, radius, mixed(ground, (0, 0, 0), 0.4 if live else 0.1), lip)
    room = face.inflate(-round(radius), -2)
    if cap:
        keycap, room = cut(room, "right", face.height * (0.5 + 0.17 * len(cap)))
        keycap = inset(keycap, face.height * 0.12).inflate(0, -round(face.height * 0.1))
        canvas.panel(keycap, WHITE, keycap.height * 0.2)
        canvas.text(cap, inset(keycap, 2), keycap.height * 0.62, INK)
    if any(labels):
        size = round(face.height * 0.56)
        fitting = (label for label in labels if not lettering.fitted(label, room.width, room.height, size)[2])
        canvas.text(next(fitting, labels[-1]), room, size, ink)
    else:
        canvas.badge(button.value, face.center, min(face.size) * 0.56, ink)


def draw_buttons(canvas: Canvas, buttons: Buttons, status: Status, bar: Rect) -> dict[Button, Rect]:
    """Return where each button can be touched."""
    inner = inset(bar, max(bar.height * 0.09, 2))
    places = {button: part(inner, left, 0, right, 1) for button, (left, right) in SPANS.items()}
    fix = _("FIX") if buttons.fix == _("Fix") else _("FIX: {meaning}", meaning=buttons.fix)
    onward = _("NEXT: {meaning}", meaning=buttons.next)
    labels = {Button.FIX: (fix, buttons.fix), Button.NEXT: (onward, buttons.next)}
    caps = {Button.FIX: _("Esc"), Button.NEXT: _("Enter")} if status.keys and bar.width >= NARROWEST_WITH_KEYS else {}
    for button, rect in places.items():
        live = button in labels or bool(buttons.arrows)
        pressed, cap = status.pressed is button, caps.get(button, "")
        draw_key(canvas, button, rect, *labels.get(button, ()), live=live, pressed=pressed, cap=cap)
    canvas.text(buttons.arrows, part(inner, 0.34, 0, 0.52, 1), bar.height * 0.42, canvas.theme.soft_ink)
    return {button: rect.inflate(0, bar.height - rect.height) for button, rect in places.items()}
