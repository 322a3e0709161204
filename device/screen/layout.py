"""Lays a view out on a screen of any size. The instruction comes first, and as large as it can be."""

import re
from dataclasses import dataclass, field

from pygame import Rect, Surface

from device.buttons.presses import Button
from device.flows.view import Code, Photo, View
from device.screen import theme, tokens
from device.screen.canvas import Canvas, Lettered, inset, part, square
from device.screen.confetti import draw_confetti
from device.screen.frame import draw_buttons, draw_heading
from device.screen.lettering import ELLIPSIS
from device.screen.photo import draw_photo
from device.screen.qr_code import draw_code
from device.screen.seats import draw_seats
from device.screen.status import Status
from device.screen.theme import INK, PAPER, SOFT_INK, WHITE
from device.wording import _

INSTRUCTION = 0.21
"""Its font's share of the screen's height. On a 7-inch screen that makes capitals of 12 mm."""
SHORTEST_NAME, LONGEST_NAME = 3, 12  # letters of a name in an instruction
MOST_DOTS, LOWEST_WITH_DOTS = 14, 70  # options, and pixels of height
LONG_NOTE = 60  # letters that need a second line


@dataclass
class Drawn:
    targets: list[tuple[Rect, Button]] = field(default_factory=list)
    virtual_table: Rect | None = None
    lettered: list[Lettered] = field(default_factory=list)


def _short_names(text: str, view: View) -> str:
    for name in sorted((seat.name for seat in view.seats), key=len, reverse=True):
        if len(name) > LONGEST_NAME:
            first = re.split("[ -]", name)[0]
            is_unique = sum(seat.name.startswith(first) for seat in view.seats) == 1
            is_plain = is_unique and SHORTEST_NAME <= len(first) <= LONGEST_NAME
            text = text.replace(name, first if is_plain else name[: LONGEST_NAME - 1].rstrip() + ELLIPSIS)
    return text


def _tokens(canvas: Canvas, view: View, area: Rect, most_width: float) -> Rect:
    """Draw the tokens in a row from the left, and return the room that they leave."""
    aspects, gap = [tokens.aspect(token) for token in view.tokens], 0.07
    if not aspects:
        return area
    height = min(area.height, most_width / (sum(aspects) + gap * len(aspects)))
    row_width = height * (sum(aspects) + gap * (len(aspects) - 1))
    left = area.left if most_width < area.width else area.centerx - row_width / 2
    for token, aspect in zip(view.tokens, aspects, strict=True):
        place = Rect(round(left), round(area.centery - height / 2), round(height * aspect), round(height))
        tokens.draw_token(canvas, token, place)
        left += height * (aspect + gap)
    return Rect(round(left), area.top, area.right - round(left), area.height)


def _choice(canvas: Canvas, view: View, area: Rect, size: float, drawn: Drawn) -> None:
    pill = area
    if len(view.options) > 1:
        side = min(area.height * 0.55, area.width * 0.1)
        pill = area.inflate(-round(2.2 * side), 0)
        for button, x in ((Button.LEFT, area.left + side / 2), (Button.RIGHT, area.right - side / 2)):
            canvas.badge(button.value, (x, area.centery), side, theme.NIGHT)
            drawn.targets.append((Rect(round(x - side * 0.6), area.top, round(side * 1.2), area.height), button))
    if 1 < len(view.options) <= MOST_DOTS and pill.height > LOWEST_WITH_DOTS:
        pitch = min(pill.height * 0.12, pill.width / len(view.options))
        pill = part(pill, 0, 0.06, 1, 0.86)
        for index in range(len(view.options)):
            centre = pill.centerx + (index - (len(view.options) - 1) / 2) * pitch, area.bottom - pitch * 0.4
            canvas.disc(square(centre, pitch * 0.62), theme.NIGHT if index == view.chosen else PAPER, theme.NIGHT)
    canvas.panel(pill, theme.GLOW, min(pill.size) * 0.2, INK, min(pill.size) / 36)
    canvas.text(_short_names(view.choice, view), inset(pill, min(pill.size) * 0.09), size)
    drawn.targets.append((pill, Button.NEXT))


def _with_feature(canvas: Canvas, view: View, feature: Photo | Code, body: Rect, unit: float, drawn: Drawn) -> None:
    if body.width > body.height:
        stage, words = part(body, 0, 0, 0.58, 1), part(body, 0.6, 0, 1, 1)
    else:
        stage, words = part(body, 0, 0.42, 1, 1), part(body, 0, 0, 1, 0.4)
    if isinstance(feature, Photo):
        draw_photo(canvas, feature, stage)
    else:
        draw_code(canvas, feature, stage)
    foot = 0.72 if view.note else 1
    middle = foot - 0.27 if view.choice else foot
    canvas.text(_short_names(view.instruction, view), part(words, 0, 0, 1, middle - 0.02), unit * 0.15)
    if view.choice:
        _choice(canvas, view, part(words, 0, middle, 1, foot - 0.02), unit * 0.1, drawn)
    canvas.text(_short_names(view.note, view), part(words, 0, foot, 1, 1), unit * 0.06, SOFT_INK)


def _without_feature(canvas: Canvas, view: View, body: Rect, unit: float, status: Status, drawn: Drawn) -> None:
    note = _short_names(view.note, view)
    note_height = 0.13 if note or not view.seats else 0
    if len(note) > LONG_NOTE:
        note_height = 0.19
    is_menu = view.choice and not view.seats
    band, menu_height = 0.42 if view.seats else 0.4, 0.17 if view.choice and view.seats else 0
    top = 1 - note_height - menu_height - band
    instruction, size = _short_names(view.instruction, view), unit * (0.15 if is_menu else INSTRUCTION)
    canvas.text(instruction, part(body, 0.02, 0, 0.98, top - 0.015), size)
    stage, beside_seats = part(body, 0, top, 1, top + band), 0.42 if view.seats else 1
    room = _tokens(canvas, view, stage, stage.width * (0.28 if is_menu else beside_seats))
    if view.seats:
        draw_seats(canvas, view.seats, view.transfers, room, status.progress)
        room = part(body, 0.1, top + band + 0.025, 0.9, top + band + menu_height)
    if view.choice:
        _choice(canvas, view, room, unit * 0.17, drawn)
    canvas.text(note, part(body, 0, 1 - note_height + 0.015, 1, 1), unit * 0.065, SOFT_INK)


def _virtual_table(canvas: Canvas, table: Photo, area: Rect) -> None:
    canvas.surface.fill(INK, area)
    room = inset(area, area.width * 0.04)
    canvas.text(_("Virtual table"), part(room, 0, 0, 1, 0.12), room.height * 0.08, theme.SUNSHINE)
    draw_photo(canvas, table, part(room, 0, 0.13, 1, 0.75))
    canvas.text(_("Click here or press Space to throw"), part(room, 0, 0.76, 1, 0.87), room.height * 0.05, WHITE)
    canvas.text(_("Enter is NEXT. Arrow keys choose. F is FIX."), part(room, 0, 0.88, 1, 1), room.height * 0.04, WHITE)


def draw(surface: Surface, view: View, status: Status) -> Drawn:
    canvas, drawn, screen = Canvas(surface), Drawn(), surface.get_rect()
    surface.fill(PAPER)
    if status.virtual:
        screen, drawn.virtual_table = part(screen, 0, 0, 0.64, 1), part(screen, 0.64, 0, 1, 1)
        _virtual_table(canvas, status.virtual, drawn.virtual_table)
    unit = min(screen.height, screen.width * 0.75)
    heading = Rect(screen.topleft, (screen.width, max(round(unit * 0.07), 26 if status.warning else 18)))
    buttons = Rect(screen.left, 0, screen.width, max(round(unit * 0.105), 30))
    buttons.bottom = screen.bottom
    body = Rect(screen.left, heading.bottom, screen.width, buttons.top - heading.bottom)
    if view.celebrating:
        draw_confetti(canvas, body, status.progress)
    body = body.inflate(-round(screen.width * (0.16 if view.celebrating else 0.03)), -round(unit * 0.02))
    draw_heading(canvas, view, status, heading)
    if view.feature:
        _with_feature(canvas, view, view.feature, body, unit, drawn)
    else:
        _without_feature(canvas, view, body, unit, status, drawn)
    drawn.targets += [(rect, button) for button, rect in draw_buttons(canvas, view, status, buttons).items()]
    drawn.lettered = canvas.lettered
    return drawn
