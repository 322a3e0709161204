"""Lays a view out on a screen of any size: a line that says what to do, and under it the table or the choices."""

import re
from dataclasses import replace

from pygame import Rect, Surface

from device.buttons.presses import Button
from device.flows.view import Code, Numeral, Photo, Pile, Seat, Token, Trophy, View
from device.screen import lettering, tokens
from device.screen.canvas import Canvas, cut, inset, part
from device.screen.celebration import draw_confetti, draw_winners_cup
from device.screen.heading import draw_heading, draw_warning
from device.screen.keys import draw_buttons
from device.screen.options import Options, draw_typed
from device.screen.photo import draw_photo
from device.screen.pieces import Moves
from device.screen.qr_code import draw_code
from device.screen.seats import draw_scores, draw_seats
from device.screen.status import Status
from device.screen.targets import Drawn
from device.screen.theme import INK, SUNSHINE, WHITE
from device.wording import _

__all__ = ["Drawn", "draw", "touch_up"]

INSTRUCTION, LARGE_INSTRUCTION, QUESTION, NOTE, LARGE_NOTE = 0.205, 0.24, 0.11, 0.058, 0.078
"""Sizes of type, as shares of the screen's height. On a 7-inch screen the first makes capitals of 12 mm."""
LESSON_NOTE, OVER_PICTURES = 0.068, 0.14
"""Children go by the voice and the pictures, so over cards and lessons the instruction gives way."""
SHORTEST_NAME, LONGEST_NAME = 3, 12  # letters of a name in an instruction
ALWAYS_KEYS, LEAST_FOR_KEYS = 3, 400
"""More keys than so many go under the players only where the screen is so many pixels high."""
MIDDLE = (None, None)


def _short_names(text: str, view: View) -> str:
    for name in sorted((seat.name for seat in view.seats), key=len, reverse=True):
        if len(name) > LONGEST_NAME:
            first = re.split("[ -]", name)[0]
            is_unique = sum(seat.name.startswith(first) for seat in view.seats) == 1
            is_plain = is_unique and SHORTEST_NAME <= len(first) <= LONGEST_NAME
            text = text.replace(name, first if is_plain else name[: LONGEST_NAME - 1].rstrip() + lettering.ELLIPSIS)
        else:
            text = text.replace(name, name.replace(" ", "\N{NO-BREAK SPACE}"))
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
        self.is_cramped = bool(view.seats) and (self.large or self.unit < LEAST_FOR_KEYS)
        self.has_options = bool(
            view.choice or (view.grid and not (self.is_cramped and len(view.options) > ALWAYS_KEYS))
        )
        addressed, instruction = _addressed(view)
        self.instruction, self.note = _short_names(instruction, view), _short_names(view.note, view)
        self.body = self._frame(screen, addressed)

    def _frame(self, screen: Rect, addressed: Seat | None) -> Rect:
        canvas, view, status, unit = self.canvas, self.view, self.status, self.unit
        warning, rest = cut(screen, "top", max(unit * 0.075, 27) if status.warning else 0)
        bar, body = cut(rest, "bottom", max(unit * 0.115, 33))
        canvas.surface.fill(canvas.theme.paper, bar)
        self.drawn.targets += [(rect, button) for button, rect in draw_buttons(canvas, view, status, bar).items()]
        body = cut(body.inflate(-2 * round(self.margin), 0), "top", self.margin / 2)[1]
        if addressed or not status.warning:
            bar, body = cut(body, "top", max(unit * ((0.14 if self.large else 0.105) if addressed else 0.07), 16))
            canvas.surface.fill(canvas.theme.paper, cut(screen, "top", bar.bottom - screen.top)[0])
            draw_heading(canvas, view, status, bar, addressed, unit)
        if status.warning:
            draw_warning(canvas, status.warning, warning)
        return body

    def celebrate(self) -> None:
        draw_confetti(self.canvas, self.body.inflate(round(self.margin), 0), self.status.progress)
        self.body = self.body.inflate(-round(self.body.width * 0.11), 0)

    def _note_size(self) -> float:
        return max(
            self.unit * (LARGE_NOTE if self.large else LESSON_NOTE if self.view.step else NOTE), lettering.SMALLEST + 1
        )

    def _note_height(self, width: int) -> float:
        size = self._note_size()
        lines = len(lettering.wrapped(lettering.printable(self.note), lettering.size_up_to(size * 0.8), width))
        return size * 1.3 if lines == 1 else 1 + lines * max(size, lettering.SMALLEST * lettering.TALL_LEADING)

    def _note(self, area: Rect, height: float) -> Rect:
        """Write the note across the bottom of an area, and return the rest."""
        strip, rest = cut(area, "bottom", height)
        self.canvas.text(self.note, strip, self._note_size(), self.canvas.theme.soft_ink)
        return rest

    def _options(self) -> Options:
        labels = [_short_names(label, self.view) for label in self.view.options or (self.view.choice,)]
        return Options(self.canvas, self.view, labels, self.unit)

    def _draw_options(self, area: Rect) -> None:
        targets = self._options().draw(area)
        if self.view.options:
            self.drawn.options += targets
        else:
            self.drawn.targets += [(rect, Button.NEXT) for rect, _pick in targets]

    def _tray(self, things: list[Token], area: Rect) -> tuple[Rect, Rect]:
        """Return the room for the throw, and the room that is left for the players."""
        if area.width < area.height:
            tray, rest = cut(area, "top", area.height * 0.22)
            return tray, cut(rest, "top", self.margin)[1]
        is_asked_about = any(isinstance(thing, Photo) for thing in things)
        share = 0.2 if len(things) == 1 else 0.42 if self.large else 0.3 if is_asked_about else 0.25
        places = tokens.arranged(things, cut(area, "left", area.width * share)[0])
        tray, rest = cut(area, "left", places[0].unionall(places).width + 1)
        return tray, cut(rest, "left", self.margin * 1.5)[1]

    def _stage(self, area: Rect) -> None:
        """Draw the table: the throw on one side, and the players."""
        canvas, view = self.canvas, self.view
        canvas.panel(area, canvas.theme.cloth, self.unit * 0.05)
        area, moves = inset(area, self.margin), Moves(view.transfers, self.status.progress, view.counted)
        things = [replace(t, count=moves.count(MIDDLE, t.count)) if isinstance(t, Pile) else t for t in view.tokens]
        things += [Numeral(str(view.counted))] if view.counted else []
        tray = area if view.seats else inset(area, self.margin)
        if view.seats and things:
            tray, area = self._tray(things, area)
        for thing, place in zip(things, tokens.arranged(things, tray), strict=True):
            if isinstance(thing, Trophy):
                draw_winners_cup(canvas, view.seats, place, self.status.progress)
            else:
                tokens.draw_token(canvas, thing, place)
            if isinstance(thing, Pile):
                moves.lies_at(MIDDLE, part(place, 0.4, 0.1, 0.6, 0.3))
        if view.seats:
            draw_seats(canvas, view, area, moves)
            moves.draw_flights(canvas)

    def _words_height(self, size: float) -> float:
        """A note of one line takes its room from the instruction, so that the table below stays still."""
        width, note = self.body.width - round(2 * self.margin), self._note_height(self.body.width) * bool(self.note)
        in_one_line = (
            lettering.width_of(lettering.printable(self.instruction), lettering.size_up_to(size * 0.6)) <= width
        )
        usual = max(size * 1.1, size * 0.75 + self._note_size() * 1.3, 2 * lettering.SMALLEST * lettering.TALL_LEADING)
        needs_two = not in_one_line and (self.large or self.body.height > self.body.width)
        return min(max(usual, size * (1.3 if needs_two else 0.75) + note), self.body.height * 0.6)

    def table(self) -> None:
        view, size = self.view, self.unit * (LARGE_INSTRUCTION if self.large else INSTRUCTION)
        if not (view.seats or view.tokens):
            words, rest = inset(self.body, self.margin), None
        else:
            needs_room = view.choice or view.step or (self.has_options and self.is_cramped)
            if needs_room or (any(seat.cards for seat in view.seats) and not self.large):
                size *= OVER_PICTURES / INSTRUCTION
            words, rest = cut(self.body, "top", self._words_height(size))
        if self.note:
            words = self._note(words, min(self._note_height(words.width), words.height * 0.7))
        self.canvas.text(self.instruction, words.inflate(-round(self.margin), 0), size)
        if rest is None:
            return
        if self.has_options:
            strip, rest = cut(rest, "bottom", self._options().row_height + self.margin)
            self._draw_options(strip.inflate(0, -round(self.margin * 1.4)))
        self._stage(cut(rest, "bottom", self.margin / 3)[1])

    def menu(self) -> None:
        view, size = self.view, self.unit * QUESTION * (1.15 if self.large else 1)
        head, rest = cut(self.body, "top", max(size * 1.2, 30))
        if view.grid and view.grid.typed is not None:
            head, field = cut(head, "left", head.width * 0.45) if self.instruction else (head, head)
            draw_typed(self.canvas, view.grid.typed, field.inflate(-round(self.margin), -round(self.margin / 2)))
        self.canvas.text(self.instruction, head, size)
        # Notes come and go in a list. Room is kept for them, so that nothing jumps under a finger.
        if self.note or not view.grid:
            rest = self._note(rest, min(self._note_height(rest.width), rest.height * 0.45))
        rest = rest.inflate(0, -round(self.margin))
        is_pictured = view.grid or any(row.picture for row in view.rows)
        if view.tokens and not is_pictured:
            beside, rest = cut(rest, "left", rest.width * 0.26)
            tokens.draw_tokens(self.canvas, view.tokens, inset(beside, self.margin))
        self._draw_options(rest)

    def feature(self, feature: Photo | Code) -> None:
        body = cut(self.body, "bottom", self.margin / 2)[1]
        is_wide = body.width > body.height
        note_is_long = self._note_height(round(body.width * (0.4 if is_wide else 1))) > body.height * 0.4
        if note_is_long:
            body = self._note(body, min(self._note_height(body.width), body.height * 0.5))
        elif self.view.seats and not (self.has_options or self.large):
            strip, body = cut(body, "bottom", max(self.unit * 0.1, 26))
            draw_scores(self.canvas, self.view, range(len(self.view.seats)), strip, Moves(self.view.transfers))
            body = cut(body, "bottom", self.margin)[1]
        if is_wide:
            share = 0.5 if self.has_options else 0.58
            stage, words = part(body, 0, 0, share, 1), part(body, share + 0.02, 0, 1, 1)
        else:
            stage, words = part(body, 0, 0.42, 1, 1), part(body, 0, 0, 1, 0.4)
        if isinstance(feature, Photo):
            draw_photo(self.canvas, feature, stage)
            self.drawn.photo = feature, stage
        else:
            draw_code(self.canvas, feature, stage)
        if self.has_options:
            rows = min(max(len(self.view.options), 1), 2 if self.large else 3 if self.note else 4)
            area, words = cut(words, "bottom", min(rows * self._options().row_height, words.height * 0.65))
            self._draw_options(area)
        if self.note and not note_is_long:
            words = self._note(words, min(self._note_height(words.width) * 1.3, words.height * 0.65))
        self.canvas.text(self.instruction, words.inflate(0, -round(self.margin)), self.unit * 0.15)


def _virtual_table(canvas: Canvas, table: Photo, area: Rect) -> None:
    canvas.surface.fill(INK, area)
    room = inset(area, area.width * 0.04)
    canvas.text(_("Virtual table"), part(room, 0, 0, 1, 0.12), room.height * 0.08, SUNSHINE)
    draw_photo(canvas, table, part(room, 0, 0.13, 1, 0.83))
    canvas.text(_("Click here or press Space to throw"), part(room, 0, 0.85, 1, 1), room.height * 0.055, WHITE)


def _framed(surface: Surface, view: View, status: Status) -> _Layout:
    """Draw all but the body: the heading, the buttons and any virtual table."""
    canvas, screen, beside = Canvas(surface, status.theme), surface.get_rect(), None
    if status.virtual:
        screen, beside = part(screen, 0, 0, 0.64, 1), part(screen, 0.64, 0, 1, 1)
        _virtual_table(canvas, status.virtual, beside)
    layout = _Layout(canvas, view, status, screen)
    layout.drawn.virtual_table = beside
    return layout


def touch_up(surface: Surface, view: View, before: Status, status: Status) -> bool:
    """Bring a view that is already drawn up to date, if only its frame has changed, and say whether that was so."""
    body_moves = status.progress != before.progress and (view.transfers or view.celebrating)
    if body_moves or (before.theme, before.warning, not before.virtual) != (
        status.theme,
        status.warning,
        not status.virtual,
    ):
        return False
    _framed(surface, view, status)
    return True


def draw(surface: Surface, view: View, status: Status) -> Drawn:
    surface.fill(status.theme.paper)
    layout = _framed(surface, view, status)
    if view.celebrating and status.theme.drawings:
        layout.celebrate()
    if view.feature:
        layout.feature(view.feature)
    elif layout.has_options and not view.seats:
        layout.menu()
    else:
        layout.table()
    return layout.drawn
