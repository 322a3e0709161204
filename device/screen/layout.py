"""Lays a view out on a screen of any size: a line that says what to do, and under it the table or the choices."""

import re
from dataclasses import replace

from pygame import Rect, Surface

from device.buttons.presses import Button
from device.flows.view import Code, Numeral, Photo, Pile, Seat, View
from device.screen import lettering, tokens
from device.screen.canvas import Canvas, cut, inset, part
from device.screen.confetti import draw_confetti
from device.screen.heading import draw_heading, draw_warning
from device.screen.keys import draw_buttons
from device.screen.options import Options, draw_typed
from device.screen.photo import draw_photo
from device.screen.pieces import Moves
from device.screen.qr_code import draw_code
from device.screen.seats import draw_seats
from device.screen.status import Status
from device.screen.targets import Drawn
from device.screen.theme import INK, SUNSHINE, WHITE
from device.wording import _

__all__ = ["Drawn", "draw"]

INSTRUCTION, LARGE_INSTRUCTION, QUESTION = 0.205, 0.24, 0.11
"""Sizes of type, as shares of the screen's height. On a 7-inch screen the first makes capitals of 12 mm."""
SHORTEST_NAME, LONGEST_NAME = 3, 12  # letters of a name in an instruction
MIDDLE = (None, None)


def _short_names(text: str, view: View) -> str:
    for name in sorted((seat.name for seat in view.seats), key=len, reverse=True):
        if len(name) > LONGEST_NAME:
            first = re.split("[ -]", name)[0]
            is_unique = sum(seat.name.startswith(first) for seat in view.seats) == 1
            is_plain = is_unique and SHORTEST_NAME <= len(first) <= LONGEST_NAME
            text = text.replace(name, first if is_plain else name[: LONGEST_NAME - 1].rstrip() + lettering.ELLIPSIS)
    return text


def _addressed(view: View) -> tuple[Seat | None, str]:
    """Split "Star, throw the die" into the player, who heads the screen, and what they are to do."""
    for seat in view.seats:
        if view.instruction.startswith(f"{seat.name}, "):
            return seat, view.instruction.removeprefix(f"{seat.name}, ")
    return None, view.instruction


class _Layout:
    def __init__(self, canvas: Canvas, view: View, status: Status, screen: Rect) -> None:
        self.canvas, self.view, self.status, self.drawn = canvas, view, status, Drawn(lettered=canvas.lettered)
        self.unit, self.large = min(screen.height, screen.width * 0.75), canvas.theme.large
        self.margin = max(self.unit / 48, 3)
        self.has_options = bool(view.choice or view.grid)
        addressed, instruction = _addressed(view)
        self.instruction, self.note = _short_names(instruction, view), _short_names(view.note, view)
        self.body = self._frame(screen, addressed)

    def _frame(self, screen: Rect, addressed: Seat | None) -> Rect:
        canvas, view, status, unit = self.canvas, self.view, self.status, self.unit
        if status.warning:
            bar, screen = cut(screen, "top", max(unit * 0.075, 27))
            draw_warning(canvas, status.warning, bar)
        bar, body = cut(screen, "bottom", max(unit * 0.115, 33))
        self.drawn.targets += [(rect, button) for button, rect in draw_buttons(canvas, view, status, bar).items()]
        if view.celebrating and canvas.theme.drawings:
            draw_confetti(canvas, cut(body, "top", unit * 0.09)[1], status.progress)
        body = cut(body.inflate(-2 * round(self.margin), 0), "top", self.margin / 2)[1]
        if addressed or not status.warning:
            bar, body = cut(body, "top", max(unit * ((0.14 if self.large else 0.105) if addressed else 0.07), 16))
            draw_heading(canvas, view, status, bar, addressed, unit)
        return body.inflate(-round(screen.width * 0.11), 0) if view.celebrating and canvas.theme.drawings else body

    def _words(self, text: str, area: Rect, side: str, size: float, most: float, soft: bool = False) -> Rect:
        """Write across the top or the bottom of an area, within so many pixels, and return the rest."""
        strip, rest = cut(area, side, most)
        self.canvas.text(text, strip, size, self.canvas.theme.soft_ink if soft else None)
        return rest

    def _note(self, area: Rect, keeps_room: bool) -> Rect:
        """Room is kept for a note where they come and go, so that nothing jumps under a finger."""
        size = max(self.unit * (0.08 if self.large else 0.058), lettering.SMALLEST + 1)
        needed = lettering.width_of(lettering.printable(self.note), lettering.size_up_to(size * 0.8)) / area.width
        lines = min(int(needed * 1.1) + 1, 4) if self.note or keeps_room else 0
        height = size * 1.3 if lines == 1 else lines * size * 0.9 + 2 * (size < 2 * lettering.SMALLEST) * lines
        return self._words(self.note, area, "bottom", size, min(height, area.height * 0.45), soft=True)

    def _options(self) -> Options:
        labels = [_short_names(label, self.view) for label in self.view.options or (self.view.choice,)]
        return Options(self.canvas, self.view, labels, self.unit)

    def _draw_options(self, area: Rect) -> None:
        targets = self._options().draw(area)
        if self.view.options:
            self.drawn.options += targets
        else:
            self.drawn.targets += [(rect, Button.NEXT) for rect, _pick in targets]

    def _stage(self, area: Rect) -> None:
        """Draw the table: the throw on one side, and the players."""
        canvas, view = self.canvas, self.view
        canvas.panel(area, canvas.theme.cloth, self.unit * 0.05)
        area, moves = inset(area, self.margin), Moves(view.transfers, self.status.progress, view.counted)
        things = [replace(t, count=moves.count(MIDDLE, t.count)) if isinstance(t, Pile) else t for t in view.tokens]
        things += [Numeral(str(view.counted))] if view.counted else []
        tray = area if view.seats else inset(area, self.margin)
        if view.seats and things:
            is_wide = area.width > area.height
            most = area.width * (0.3 if len(things) > 1 else 0.2) if is_wide else area.height * 0.25
            tray = cut(area, "left" if is_wide else "top", most)[0]
            used = (places := tokens.arranged(things, tray))[0].unionall(places)
            tray, area = cut(area, "left", used.width + 1) if is_wide else cut(area, "top", used.height + 1)
            area = cut(area, "left" if is_wide else "top", self.margin * 1.5)[1]
        for thing, place in zip(things, tokens.draw_tokens(canvas, things, tray), strict=True):
            if isinstance(thing, Pile):
                moves.lies_at(MIDDLE, part(place, 0.4, 0.1, 0.6, 0.3))
        if view.seats:
            draw_seats(canvas, view, area, moves)
            moves.draw_flights(canvas)

    def table(self) -> None:
        view, unit = self.view, self.unit
        size = unit * (LARGE_INSTRUCTION if self.large else INSTRUCTION)
        if not (view.seats or view.tokens):
            self.canvas.text(self.instruction, inset(self._note(self.body, False), self.margin), size)
            return
        height = size * 1.1
        if self.has_options:
            height *= 0.72
        elif self.large or self.body.height > self.body.width:
            height *= 1.5
        rest = self._note(self._words(self.instruction, self.body, "top", size, height), keeps_room=False)
        if self.has_options:
            strip, rest = cut(rest, "bottom", self._options().row_height + self.margin)
            self._draw_options(strip.inflate(0, -round(self.margin * 1.4)))
        self._stage(cut(rest, "bottom", 0 if self.note else self.margin / 3)[1])

    def menu(self) -> None:
        view, size = self.view, self.unit * QUESTION * (1.35 if self.large else 1)
        head, rest = cut(self.body, "top", max(size * 1.3, 30))
        if view.grid and view.grid.typed is not None:
            head, field = cut(head, "left", head.width * 0.45) if self.instruction else (head, head)
            draw_typed(self.canvas, view.grid.typed, field.inflate(-round(self.margin), -round(self.margin / 2)))
        self.canvas.text(self.instruction, head, size)
        rest = self._note(rest, keeps_room=not view.grid).inflate(0, -round(self.margin))
        is_pictured = view.grid or any(row.picture for row in view.rows)
        if view.tokens and not is_pictured:
            beside, rest = cut(rest, "left", rest.width * 0.26)
            tokens.draw_tokens(self.canvas, view.tokens, inset(beside, self.margin))
        self._draw_options(rest)

    def feature(self, feature: Photo | Code) -> None:
        body = cut(self.body, "bottom", self.margin / 2)[1]
        if body.width > body.height:
            stage, words = part(body, 0, 0, 0.56, 1), part(body, 0.58, 0, 1, 1)
        else:
            stage, words = part(body, 0, 0.42, 1, 1), part(body, 0, 0, 1, 0.4)
        if isinstance(feature, Photo):
            draw_photo(self.canvas, feature, stage)
            self.drawn.photo = feature, stage
        else:
            draw_code(self.canvas, feature, stage)
        height = words.height
        if self.note:
            words = self._words(self.note, words, "bottom", self.unit * 0.06, height * 0.3, soft=True)
        if self.has_options:
            rows = min(max(len(self.view.options), 1), 2 if self.note or self.large else 3)
            area, words = cut(words, "bottom", min(rows * self._options().row_height, words.height * 0.6))
            self._draw_options(area)
        self.canvas.text(self.instruction, words.inflate(0, -round(self.margin)), self.unit * 0.15)


def _virtual_table(canvas: Canvas, table: Photo, area: Rect) -> None:
    canvas.surface.fill(INK, area)
    room = inset(area, area.width * 0.04)
    canvas.text(_("Virtual table"), part(room, 0, 0, 1, 0.12), room.height * 0.08, SUNSHINE)
    draw_photo(canvas, table, part(room, 0, 0.13, 1, 0.83))
    canvas.text(_("Click here or press Space to throw"), part(room, 0, 0.85, 1, 1), room.height * 0.055, WHITE)


def draw(surface: Surface, view: View, status: Status) -> Drawn:
    canvas, screen, beside = Canvas(surface, status.theme), surface.get_rect(), None
    surface.fill(status.theme.paper)
    if status.virtual:
        screen, beside = part(screen, 0, 0, 0.64, 1), part(screen, 0.64, 0, 1, 1)
        _virtual_table(canvas, status.virtual, beside)
    layout = _Layout(canvas, view, status, screen)
    if view.feature:
        layout.feature(view.feature)
    elif layout.has_options and not view.seats:
        layout.menu()
    else:
        layout.table()
    return replace(layout.drawn, virtual_table=beside)
