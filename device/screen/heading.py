"""Draws the top of every screen: who is spoken to, the page's title, and what the device is doing."""

import math

from pygame import Rect

from device.flows.screens import (
    PictureView,
    TurnView,
)
from device.flows.view import Seat, View
from device.screen import emblems, lettering
from device.screen.canvas import Canvas, cut, inset, square
from device.screen.status import Status
from device.screen.theme import ALARM, WHITE
from device.screen.tile import picture_of

HOP = 0.12  # of the picture's height


def draw_warning(canvas: Canvas, warning: str, bar: Rect) -> None:
    canvas.surface.fill(ALARM, bar)
    canvas.text(warning, bar.inflate(-bar.height // 2, -2), bar.height * 0.6, WHITE)


def _camera(canvas: Canvas, state: str, bar: Rect, size: int) -> Rect:
    width = min(lettering.width_of(state, size) + 2 * size, bar.width * 0.4)
    strip, rest = cut(bar, "right", width + size / 2)
    pill = cut(strip, "right", width)[0].inflate(0, min(round(size * 1.45) - strip.height, 0))
    canvas.panel(pill, canvas.theme.cloth, pill.height / 2)
    eye, words = cut(pill, "left", size * 1.45)
    emblems.draw_emblem(canvas, "eye", inset(eye, size * 0.12))
    canvas.text(state, words, size, canvas.theme.soft_ink, "left")
    return rest


def _steps(canvas: Canvas, step: tuple[int, int], bar: Rect, size: int) -> Rect:
    pitch = min(size * 1.1, bar.width * 0.4 / step[1])
    strip, rest = cut(bar, "right", pitch * (step[1] + 0.5))
    for number in range(1, step[1] + 1):
        dot = square((strip.left + pitch * (number - 0.25), strip.centery), pitch * 0.7)
        canvas.disc(dot, canvas.theme.accent if number <= step[0] else canvas.theme.paper, canvas.theme.accent)
    return rest


def draw_heading(canvas: Canvas, view: View, status: Status, bar: Rect, addressed: Seat | None, unit: float) -> None:
    size = lettering.size_up_to(unit * (0.055 if canvas.theme.large else 0.042))
    if isinstance(view, PictureView) and view.step:
        bar = _steps(canvas, view.step, bar, size)
    elif status.camera:
        bar = _camera(canvas, status.camera, bar, size)
    if addressed is None:
        canvas.text(view.title, bar, size, canvas.theme.soft_ink, "left")
        return
    if picture := picture_of(addressed):
        place, bar = cut(bar, "left", bar.height * 1.15)
        is_still = not isinstance(view, TurnView) or view.transfers
        hop = 0 if is_still else round(abs(math.sin(status.progress * math.tau)) * HOP * bar.height)
        emblems.draw_emblem(canvas, picture, cut(place, "left", bar.height)[0].move(0, -hop))
    canvas.text(addressed.name, bar, bar.height, align="left", is_name=True)
    taken = canvas.lettered[-1].inked.right + size - bar.left
    if not canvas.theme.large and lettering.width_of(lettering.printable(view.title), size) <= bar.width - taken:
        canvas.text(view.title, cut(bar, "left", taken)[1], size, canvas.theme.soft_ink, "right", is_name=True)
