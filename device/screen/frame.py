"""What every screen has: a heading, the four buttons, and between them a body with an instruction and a note."""

import math
import re
from collections.abc import Sequence

from pygame import Rect

from device.flows.screens import PictureView, TurnView, seats_on
from device.flows.view import Seat, View
from device.screen import lettering
from device.screen.canvas import Canvas
from device.screen.controls import Drawn, Wish
from device.screen.emblems import draw_emblem
from device.screen.keys import draw_buttons
from device.screen.options import Options
from device.screen.rects import at_most, cut, inset, square, strip, trimmed
from device.screen.status import Status
from device.screen.theme import ALARM, WHITE

# Sizes of type, as shares of the screen's height.
NOTE = 0.058
LESSON_NOTE = 0.068
LARGE_NOTE = 0.078

SHORTEST_NAME = 3  # letters; a shorter first name does not stand for the whole
LONGEST_NAME = 12  # letters; a longer name is shortened in an instruction
LOWEST_LINE = lettering.SMALLEST * lettering.TALL_LEADING  # pixels


def _with_short_names(text: str, names: Sequence[str]) -> str:
    for name in sorted(names, key=len, reverse=True):
        first = re.split("[ -]", name)[0]
        is_first_enough = len(first) >= SHORTEST_NAME and sum(other.startswith(first) for other in names) == 1
        short = first if len(name) > LONGEST_NAME and is_first_enough else name
        short = lettering.shortened(short, lambda cut: len(cut) <= LONGEST_NAME, names)
        text = text.replace(name, short.replace(" ", "\N{NO-BREAK SPACE}"))
    return text


def _addressed(view: View) -> tuple[Seat | None, str]:
    """Split "Star, throw the die" into the player, who heads the screen, and what they are to do."""
    for seat in seats_on(view):
        if view.instruction.startswith(f"{seat.name}, "):
            return seat, view.instruction.removeprefix(f"{seat.name}, ")
    return None, view.instruction


class Frame:
    """The heading and the buttons, which are drawn when it is made. `body` is the room that is left between them."""

    def __init__(self, canvas: Canvas, view: View, status: Status, screen: Rect) -> None:
        self.canvas, self.status, self._view = canvas, status, view
        self.large = canvas.theme.large
        self.unit = unit = min(screen.height, screen.width * 0.75)
        """The screen's height, or less if it is narrower than 4 by 3. Sizes are shares of this."""
        self.margin = max(unit / 48, 3)
        canvas.names = [seat.name for seat in seats_on(view)]
        player, instruction = _addressed(view)
        self.instruction = _with_short_names(instruction, canvas.names)
        self.note = _with_short_names(view.note, canvas.names)
        note_share = LARGE_NOTE if self.large else LESSON_NOTE if isinstance(view, PictureView) else NOTE
        self._note_size = max(unit * note_share, lettering.SMALLEST + 1)

        warning, body = cut(screen, "top", max(unit * 0.075, 27) if status.warning else 0)
        buttons, body = cut(body, "bottom", max(unit * 0.115, 33))
        body = trimmed(body.inflate(-2 * round(self.margin), 0), "top", self.margin / 2)
        has_heading = player or not status.warning  # a warning takes the title's place
        heading_share = (0.14 if self.large else 0.105) if player else 0.07
        heading, self.body = cut(body, "top", max(unit * heading_share, 16) if has_heading else 0)
        for edge in (buttons, strip(screen, "top", heading.bottom)):  # they may be drawn again without the body
            canvas.surface.fill(canvas.theme.paper, edge)
        self.drawn = Drawn(draw_buttons(canvas, view.buttons, status, buttons), lettered=canvas.lettered)
        if has_heading:
            self._draw_heading(heading, player)
        if status.warning:
            canvas.surface.fill(ALARM, warning)
            canvas.text(status.warning, warning.inflate(-warning.height // 2, -2), warning.height * 0.6, WHITE)

    def _draw_heading(self, bar: Rect, player: Seat | None) -> None:
        canvas, view, soft_ink = self.canvas, self._view, self.canvas.theme.soft_ink
        size = lettering.size_up_to(self.unit * (0.055 if self.large else 0.042))
        if isinstance(view, PictureView) and view.step:
            bar = self._draw_page_dots(*view.step, bar, size)
        elif self.status.camera:
            bar = self._draw_camera_state(bar, size)
        if player is None:
            canvas.text(view.title, bar, size, soft_ink, "left")
            return
        if player.portrait:
            hops = isinstance(view, TurnView) and not view.transfers
            hop = round(abs(math.sin(self.status.progress * math.tau)) * 0.12 * bar.height) if hops else 0
            draw_emblem(canvas, player.portrait, strip(bar, "left", bar.height).move(0, -hop))
            bar = trimmed(bar, "left", bar.height * 1.15)
        canvas.text(player.name, bar, bar.height, align="left", is_name=True)
        beside_name = trimmed(bar, "left", canvas.lettered[-1].inked.right + size - bar.left)
        if not self.large and lettering.width_of(view.title, size) <= beside_name.width:
            canvas.text(view.title, beside_name, size, soft_ink, "right", is_name=True)

    def _draw_page_dots(self, page: int, pages: int, bar: Rect, size: int) -> Rect:
        theme, pitch = self.canvas.theme, min(size * 1.1, bar.width * 0.4 / pages)
        dots, rest = cut(bar, "right", pitch * (pages + 0.5))
        for number in range(1, pages + 1):
            dot = square((dots.left + pitch * (number - 0.25), dots.centery), pitch * 0.7)
            self.canvas.disc(dot, theme.accent if number <= page else theme.paper, theme.accent)
        return rest

    def _draw_camera_state(self, bar: Rect, size: int) -> Rect:
        canvas, width = self.canvas, min(lettering.width_of(self.status.camera, size) + 2 * size, bar.width * 0.4)
        pill = at_most(strip(bar, "right", width), height=size * 1.45)
        canvas.panel(pill, canvas.theme.cloth, pill.height / 2)
        eye, words = cut(pill, "left", size * 1.45)
        draw_emblem(canvas, "eye", inset(eye, size * 0.12))
        canvas.text(self.status.camera, words, size, canvas.theme.soft_ink, "left")
        return trimmed(bar, "right", width + size / 2)

    def note_height(self, width: float) -> float:
        """Return the height that the note needs at this width. Its type may shrink by a fifth to save a line."""
        size = self._note_size
        lines = len(lettering.wrapped(self.note, size * 0.8, width))
        return size * lettering.TALL_LEADING if lines == 1 else 1 + lines * max(size, LOWEST_LINE)

    def draw_note(self, area: Rect, most: float, stretch: float = 1) -> Rect:
        """Write the note across the bottom of an area, in at most that share of it, and return the rest."""
        note, rest = cut(area, "bottom", min(self.note_height(area.width) * stretch, area.height * most))
        self.canvas.text(self.note, note, self._note_size, self.canvas.theme.soft_ink)
        return rest

    def _words_height(self, size: float) -> float:
        """Return the height for instruction and note. A one-line note adds none, so that the table stays still."""
        body = self.body
        usual = max(size * 1.1, size * 0.75 + self._note_size * lettering.TALL_LEADING, 2 * LOWEST_LINE)
        is_long = lettering.width_of(self.instruction, size * 0.6) > body.width - round(2 * self.margin)
        has_two_lines = is_long and (self.large or body.height > body.width)
        needed = size * (1.3 if has_two_lines else 0.75) + (self.note_height(body.width) if self.note else 0)
        return min(max(usual, needed), body.height * 0.6)

    def draw_words(self, size: float) -> Rect:
        """Write the instruction and the note at the top of the body, and return what is below."""
        words, rest = cut(self.body, "top", self._words_height(size))
        self.drawn.wishes.append((words, Wish.SAY_AGAIN))
        if self.note:
            words = self.draw_note(words, most=0.7)
        self.canvas.text(self.instruction, words.inflate(-round(self.margin), 0), size)
        return rest

    def options(self, columns: int | None = None) -> Options:
        labels = [_with_short_names(label, self.canvas.names) for label in self._view.options]
        return Options(self.canvas, self._view.choices, labels, self.unit, columns)

    def draw_options(self, area: Rect, columns: int | None = None) -> None:
        self.drawn.options = self.options(columns).draw(area)

    def draw_options_below(self, area: Rect, columns: int | None = None) -> Rect:
        """Draw the options in one row across the bottom of an area, and return the rest."""
        row, rest = cut(area, "bottom", self.options().row_height + self.margin)
        self.draw_options(row.inflate(0, -round(self.margin * 1.4)), columns)
        return rest
