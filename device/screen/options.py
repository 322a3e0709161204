"""Draws a view's options a page at a time, with the choice marked.

A few that all have pictures are tiles, many short ones are keys, and any others are the rows of a list.
"""

import math
from collections.abc import Sequence

from pygame import Rect

from device.flows.view import Choices
from device.screen import lettering, tokens
from device.screen.canvas import Canvas
from device.screen.controls import Pick
from device.screen.rects import Side, at_most, best_columns, cells, cut, even_grid, part, square, strip, trimmed

# Heights of a row, as shares of the screen's height.
ROW = 0.115
LARGE_ROW = 0.175  # in the large theme
TALLEST_ROW = 0.2  # a short list's rows may grow to this

LOWEST_ROW = 32  # pixels, so that a finger can hit it
LOWEST_HEADING = 15  # pixels
LOWEST_TILE = 64  # pixels; lower tiles have no room for a picture over a label
LETTER_WIDTH = 0.25  # of a row's height: about what a letter needs to stay easy to read
WIDEST_COLUMN = 6  # times a row's height; a longer label is wrapped
MOST_TILES = 6  # more options than this are never tiles
MOST_COLUMNS = 3  # a list has at most so many columns on a page
FEWEST_KEYS = 4  # fewer options than this are rows, however short
LONGEST_KEY = 4  # letters; a longer label is no key
Page = dict[int, Rect]
"""Where each option on a page lies."""


class Options:
    def __init__(self, canvas: Canvas, choices: Choices, labels: Sequence[str], unit: float, columns: int | None):
        """With a number of columns, the options are keys."""
        self._canvas, self._unit, self._key_columns = canvas, unit, columns
        self._rows, self._chosen, self._labels = choices.rows, choices.chosen, labels
        self._gap = max(unit / 70, 3)
        self.row_height = max(unit * (LARGE_ROW if canvas.theme.large else ROW), LOWEST_ROW)

    def _are_tiles(self, area: Rect) -> bool:
        theme = self._canvas.theme
        if self._key_columns or not 1 < len(self._rows) <= MOST_TILES or theme.large or not theme.drawings:
            return False
        is_plain = all(row.picture and not row.heading and not row.value for row in self._rows)
        width, height = self._tile_pages(area)[0][0].size
        if not is_plain or height < LOWEST_TILE or width < max(1.5 * LOWEST_TILE, 0.3 * self._unit):
            return False
        room = round(width * 0.8), round(height * 0.3)
        return not any(lettering.fitted(label, *room, lettering.SMALLEST).was_cut for label in self._labels)

    def _tile_pages(self, area: Rect) -> list[Page]:
        return [dict(enumerate(even_grid(len(self._rows), area, 1.2, 1.5 * self._gap)))]

    def _draw_tile(self, index: int, room: Rect) -> None:
        label, picture = cut(room, "bottom", room.height * 0.4)
        self._draw_picture(index, picture.move(0, round(room.height * 0.03)))
        self._canvas.text(self._labels[index], label, min(self._unit * 0.11, room.width * 0.15))

    def _are_keys(self) -> bool:
        is_short = all(len(label) <= LONGEST_KEY for label in self._labels)
        is_bare = not any(row.picture or row.heading or row.value for row in self._rows)
        return bool(self._key_columns) or (is_short and is_bare and len(self._rows) >= FEWEST_KEYS)

    def _key_pages(self, area: Rect) -> list[Page]:
        count, lowest = len(self._rows), self.row_height * (0.6 if self._key_columns else 1.2)
        most_columns, most_rows = max(int(area.width / (lowest * 1.3)), 1), max(int(area.height / lowest), 1)
        columns = self._key_columns or min(best_columns(count, area, 1.3), most_columns)
        rows = min(math.ceil(count / columns), most_rows)
        places = cells(at_most(area, height=rows * self._unit * 0.3), columns, rows, self._gap)
        return [dict(zip(range(start, count), places, strict=False)) for start in range(0, count, len(places))]

    def _draw_key(self, index: int, room: Rect) -> None:
        if self._rows[index].picture:
            self._draw_picture(index, room)
        else:
            self._canvas.text(self._labels[index], room.inflate(0, 4), room.height)

    def _heading_above(self, index: int, heads_a_column: bool) -> str:
        heading = self._rows[index].heading
        return heading if heads_a_column or heading != self._rows[index - 1].heading else ""

    def _heading_height(self, area: Rect) -> float:
        height = max(self.row_height / 2, LOWEST_HEADING)
        return height if area.height >= self.row_height + height else 0

    def _columns(self, area: Rect, pitch: float) -> list[dict[int, float]]:
        """Return the top of each option, column by column."""
        columns: list[dict[int, float]] = [{}]
        top, heading = 0.0, self._heading_height(area)
        for index, row in enumerate(self._rows):
            top += heading if self._heading_above(index, heads_a_column=index == 0) else 0
            if columns[-1] and top + pitch > area.height + self._gap + 1:
                columns.append({})
                top = heading if row.heading else 0
            columns[-1][index] = top
            top += pitch
        return columns

    def _list_pages(self, area: Rect) -> list[Page]:
        room = area.height + self._gap
        if any(row.heading for row in self._rows):
            pitch = min(self.row_height, room)
        else:  # the rows share the room out
            in_a_column = min(max(room // self.row_height, 1), len(self._rows))
            pitch = min(room / in_a_column, max(self._unit * TALLEST_ROW, LOWEST_ROW))
        columns = self._columns(area, pitch)
        letters = max(len(label) + len(row.value) + 3 for label, row in zip(self._labels, self._rows, strict=True))
        column_width = min(letters * LETTER_WIDTH, WIDEST_COLUMN) * self.row_height
        abreast = max(min(int(area.width / column_width), len(columns), MOST_COLUMNS), 1)
        if len(columns) == 1:
            area = at_most(area, self._unit * 1.35, max(columns[0].values()) + pitch - self._gap)
        bands = cells(area, abreast, 1, 1.5 * self._gap)
        return [
            {
                index: strip(band, "top", pitch - self._gap).move(0, round(top))
                for band, column in zip(bands, columns[start:], strict=False)
                for index, top in column.items()
            }
            for start in range(0, len(columns), abreast)
        ]

    def _draw_row(self, index: int, room: Rect) -> None:
        canvas, value, height = self._canvas, self._rows[index].value, room.height
        size = min(height * 0.74, self._unit * 0.12)
        aspects = [tokens.aspect(row.picture) for row in self._rows if row.picture]
        room = room.inflate(-round(height * 0.2), 2)
        if aspects and canvas.theme.drawings:
            picture, room = cut(room, "left", min(height * max(aspects), room.width * 0.3))
            self._draw_picture(index, picture.inflate(0, -2))
            room = trimmed(room, "left", height * 0.2)
        if value:
            place, room = cut(room, "right", min(lettering.width_of(value, size * 0.85) + 2, room.width * 0.42))
            canvas.text(value, place, size * 0.85, canvas.theme.soft_ink, "right")
            room = trimmed(room, "right", self._gap)
        has_only_labels = not any(row.picture or row.value for row in self._rows)
        canvas.text(self._labels[index], room, size, align="centre" if has_only_labels else "left")

    def _draw_picture(self, index: int, rect: Rect) -> None:
        if picture := self._rows[index].picture:
            tokens.draw_tokens(self._canvas, [picture], rect)

    def _draw_headings(self, page: Page, height: int) -> None:
        for index, rect in page.items():
            heads_a_column = index - 1 not in page or page[index - 1].left != rect.left
            above = trimmed(strip(rect, "top", height), "left", height // 2).move(0, -height)
            heading = self._heading_above(index, heads_a_column)
            self._canvas.text(heading, above, height * 0.8, self._canvas.theme.soft_ink, "left")

    def _draw_page_arrows(self, pages: list[Page], number: int, area: Rect, width: float) -> list[tuple[Rect, Pick]]:
        targets, theme = [], self._canvas.theme
        neighbours: dict[Side, int] = {"left": number - 1, "right": number + 1}
        for side, neighbour in neighbours.items():
            place, exists = strip(area, side, width), 0 <= neighbour < len(pages)
            colour = theme.accent if exists else theme.quiet
            self._canvas.badge(side, place.center, min(width, area.height) * 0.7, colour)
            if exists:
                targets.append((place, Pick(min(pages[neighbour]), only_points=True)))
        return targets

    def draw(self, area: Rect) -> list[tuple[Rect, Pick]]:
        """Return what a finger can pick."""
        if self._are_tiles(area):
            paginate, draw_one = self._tile_pages, self._draw_tile
        elif self._are_keys():
            paginate, draw_one = self._key_pages, self._draw_key
        else:
            paginate, draw_one = self._list_pages, self._draw_row
        pages, arrow_width = paginate(area), max(self._unit * 0.085, 20)
        if len(pages) > 1:
            pages = paginate(area.inflate(-2 * round(arrow_width), 0))
        number = next((number for number, page in enumerate(pages) if self._chosen in page), 0)
        for index, rect in pages[number].items():
            draw_one(index, self._canvas.tile(rect, index == self._chosen, is_quiet=self._rows[index].is_passed))
        if draw_one == self._draw_row and (height := round(self._heading_height(area))):
            self._draw_headings(pages[number], height)
        targets = [(rect.inflate(round(self._gap), round(self._gap)), Pick(i)) for i, rect in pages[number].items()]
        return targets + (self._draw_page_arrows(pages, number, area, arrow_width) if len(pages) > 1 else [])


def draw_typed(canvas: Canvas, typed: str, rect: Rect) -> None:
    """Draw the end of what has been spelt so far, with a steady caret after it."""
    canvas.panel(rect, canvas.theme.tile, rect.height * 0.25, canvas.theme.accent, max(rect.height / 24, 1))
    room = part(rect, 0.04, 0.06, 0.94, 0.94)
    size = lettering.size_up_to(room.height / lettering.leading(typed))
    while lettering.width_of(typed, size) > room.width:
        typed = lettering.ELLIPSIS + typed[2:]
    canvas.text(typed, room, size, align="left", is_name=True)
    caret = square((room.left + lettering.width_of(typed, size) + size * 0.1, room.centery), size * 0.85)
    canvas.surface.fill(canvas.theme.accent, at_most(caret, width=max(size // 14, 2)))
