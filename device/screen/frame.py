"""What every screen has: a heading, the four buttons, and between them a body with an instruction and a note."""

import re
from collections.abc import Sequence

from pygame import Rect

from device.flows.screens import PictureView, seats_on
from device.flows.view import Seat, View
from device.screen import lettering
from device.screen.canvas import Canvas, cut
from device.screen.heading import draw_heading, draw_warning
from device.screen.keys import draw_buttons
from device.screen.options import Options
from device.screen.status import Status
from device.screen.targets import Drawn

# Sizes of type, as shares of the screen's height.
NOTE = 0.058
LESSON_NOTE = 0.068
LARGE_NOTE = 0.078

SHORTEST_NAME = 3  # letters; a shorter first name does not stand for the whole
LONGEST_NAME = 12  # letters; a longer name is shortened in an instruction


def _with_short_names(text: str, seats: Sequence[Seat]) -> str:
    for name in sorted((seat.name for seat in seats), key=len, reverse=True):
        if len(name) > LONGEST_NAME:
            first = re.split("[ -]", name)[0]
            is_unique = sum(seat.name.startswith(first) for seat in seats) == 1
            is_plain = is_unique and SHORTEST_NAME <= len(first) <= LONGEST_NAME
            text = text.replace(name, first if is_plain else name[: LONGEST_NAME - 1].rstrip() + lettering.ELLIPSIS)
        else:
            text = text.replace(name, name.replace(" ", "\N{NO-BREAK SPACE}"))
    return text


def _addressed(view: View) -> tuple[Seat | None, str]:
    """Split "Star, throw the die" into the player, who heads the screen, and what they are to do."""
    for seat in seats_on(view):
        if view.instruction.startswith(f"{seat.name}, "):
            return seat, view.instruction.removeprefix(f"{seat.name}, ")
    return None, view.instruction


class Frame:
    """Making one draws the heading and the buttons. `body` is the room that is left."""

    def __init__(self, canvas: Canvas, view: View, status: Status, screen: Rect) -> None:
        self.canvas, self.status, self._view = canvas, status, view
        self.drawn = Drawn(lettered=canvas.lettered)
        self.large = canvas.theme.large
        self.unit = min(screen.height, screen.width * 0.75)
        self.margin = max(self.unit / 48, 3)
        addressed, instruction = _addressed(view)
        self.instruction = _with_short_names(instruction, seats_on(view))
        self.note = _with_short_names(view.note, seats_on(view))
        self.body = self._draw_edges(screen, addressed)

    def _draw_edges(self, screen: Rect, addressed: Seat | None) -> Rect:
        canvas, status, unit = self.canvas, self.status, self.unit
        warning, rest = cut(screen, "top", max(unit * 0.075, 27) if status.warning else 0)
        bar, body = cut(rest, "bottom", max(unit * 0.115, 33))
        canvas.surface.fill(canvas.theme.paper, bar)
        buttons = draw_buttons(canvas, self._view.buttons, status, bar)
        self.drawn.targets += [(rect, button) for button, rect in buttons.items()]
        body = cut(body.inflate(-2 * round(self.margin), 0), "top", self.margin / 2)[1]
        if addressed or not status.warning:
            bar, body = cut(body, "top", max(unit * ((0.14 if self.large else 0.105) if addressed else 0.07), 16))
            canvas.surface.fill(canvas.theme.paper, cut(screen, "top", bar.bottom - screen.top)[0])
            draw_heading(canvas, self._view, status, bar, addressed, unit)
        if status.warning:
            draw_warning(canvas, status.warning, warning)
        return body

    @property
    def note_size(self) -> float:
        usual = LESSON_NOTE if isinstance(self._view, PictureView) else NOTE
        return max(self.unit * (LARGE_NOTE if self.large else usual), lettering.SMALLEST + 1)

    def note_height(self, width: int) -> float:
        size = self.note_size
        lines = len(lettering.wrapped(lettering.printable(self.note), lettering.size_up_to(size * 0.8), width))
        return size * 1.3 if lines == 1 else 1 + lines * max(size, lettering.SMALLEST * lettering.TALL_LEADING)

    def draw_note(self, area: Rect, height: float) -> Rect:
        """Write the note across the bottom of an area, and return the rest."""
        strip, rest = cut(area, "bottom", height)
        self.canvas.text(self.note, strip, self.note_size, self.canvas.theme.soft_ink)
        return rest

    def _words_height(self, size: float) -> float:
        """A note of one line takes its room from the instruction, so that the table below stays still."""
        width = self.body.width - round(2 * self.margin)
        note = self.note_height(self.body.width) if self.note else 0
        line = lettering.width_of(lettering.printable(self.instruction), lettering.size_up_to(size * 0.6))
        usual = max(size * 1.1, size * 0.75 + self.note_size * 1.3, 2 * lettering.SMALLEST * lettering.TALL_LEADING)
        needs_two_lines = line > width and (self.large or self.body.height > self.body.width)
        return min(max(usual, size * (1.3 if needs_two_lines else 0.75) + note), self.body.height * 0.6)

    def draw_words(self, size: float) -> Rect:
        """Write the instruction and the note at the top of the body, and return what is below."""
        words, rest = cut(self.body, "top", self._words_height(size))
        self.drawn.words = words
        if self.note:
            words = self.draw_note(words, min(self.note_height(words.width), words.height * 0.7))
        self.canvas.text(self.instruction, words.inflate(-round(self.margin), 0), size)
        return rest

    def options(self, columns: int | None = None) -> Options:
        """With a number of columns, the options are keys."""
        labels = [_with_short_names(label, seats_on(self._view)) for label in self._view.options]
        return Options(self.canvas, self._view.choices, labels, self.unit, columns)

    def draw_options(self, area: Rect, columns: int | None = None) -> None:
        self.drawn.options += self.options(columns).draw(area)

    def draw_options_below(self, area: Rect, columns: int | None = None) -> Rect:
        """Draw the options in one row across the bottom of an area, and return the rest."""
        strip, rest = cut(area, "bottom", self.options().row_height + self.margin)
        self.draw_options(strip.inflate(0, -round(self.margin * 1.4)), columns)
        return rest
