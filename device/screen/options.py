"""Draws a view's options as a list, as tiles or as keys, a page at a time, with the choice marked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from device.flows.view import Choices
from device.screen import lettering, tokens
from device.screen.canvas import Canvas, best_columns, cells, cut, part, square
from device.screen.targets import Pick

# Heights of a row, as shares of the screen's height.
ROW = 0.115
LARGE_ROW = 0.175  # in the large theme
TALLEST_ROW = 0.2  # to which a short list's rows grow

LOWEST_ROW = 32  # pixels, so that a finger can hit it
LOWEST_HEADING = 15  # pixels
LOWEST_TILE = 64  # pixels; lower tiles have no room for a picture over a label
HEADING = 0.5  # of a row
LETTER_WIDTH = 0.25  # of a row's height: about what a letter needs to stay easy to read
MOST_TILES = 6  # options; more are a list
MOST_COLUMNS = 3
KEYS_FROM = 4  # so many short options are drawn as keys
LONGEST_KEY = 4  # letters
Page = dict[int, Rect]
"""Where each option on a page lies."""


@dataclass
class Options:
    canvas: Canvas
    choices: Choices
    labels: Sequence[str]
    unit: float
    columns: int | None = None
    """With a number of columns, the options are keys."""

    def __post_init__(self) -> None:
        self.rows, self.chosen = self.choices.rows, self.choices.chosen
        self.row_height = max(self.unit * (LARGE_ROW if self.canvas.theme.large else ROW), LOWEST_ROW)
        self.gap = max(self.unit / 70, 3)

    def are_tiles(self, area: Rect) -> bool:
        theme, count = self.canvas.theme, len(self.labels)
        if self.columns or not 1 < count <= MOST_TILES or theme.large or not theme.drawings:
            return False
        is_plain = all(row.picture and not row.heading and not row.value for row in self.rows)
        tile = self._tiles(area)[0][0]
        if not is_plain or tile.height < LOWEST_TILE or tile.width < max(1.5 * LOWEST_TILE, 0.3 * self.unit):
            return False
        room = round(tile.width * 0.8), round(tile.height * 0.3), lettering.SMALLEST
        return not any(lettering.fitted(lettering.printable(label), *room)[2] for label in self.labels)

    def _are_keys(self) -> bool:
        is_short = all(len(label) <= LONGEST_KEY for label in self.labels)
        is_bare = not any(row.picture or row.heading or row.value for row in self.rows)
        return bool(self.columns) or (is_short and is_bare and len(self.labels) >= KEYS_FROM)

    def _tiles(self, area: Rect) -> list[Page]:
        rows = math.ceil(len(self.labels) / best_columns(len(self.labels), area, 1.2))
        places = cells(area, math.ceil(len(self.labels) / rows), rows, 1.5 * self.gap)
        return [dict(enumerate(places[: len(self.labels)]))]

    def _keys(self, area: Rect) -> list[Page]:
        count = len(self.labels)
        lowest = self.row_height * (0.6 if self.columns else 1.2)
        most_columns, most_rows = max(int(area.width / (lowest * 1.3)), 1), max(int(area.height / lowest), 1)
        columns = self.columns or min(best_columns(count, area, 1.3), most_columns)
        rows = min(math.ceil(count / columns), most_rows)
        area = area.inflate(0, min(round(rows * self.unit * 0.3) - area.height, 0))
        places = cells(area, columns, rows, self.gap)
        starts = range(0, count, len(places))
        return [dict(zip(range(start, count), places, strict=False)) for start in starts]

    def _heading_above(self, index: int, is_first: bool) -> str:
        heading = self.rows[index].heading
        return heading if is_first or heading != self.rows[index - 1].heading else ""

    def _heading_height(self, area: Rect) -> float:
        height = max(self.row_height * HEADING, LOWEST_HEADING)
        return height if area.height >= self.row_height + height else 0

    def _columns(self, area: Rect, height: float) -> list[dict[int, float]]:
        """Return the top of each option, column by column."""
        columns: list[dict[int, float]] = [{}]
        top, heading = 0.0, self._heading_height(area)
        for index in range(len(self.labels)):
            top += heading * bool(self._heading_above(index, not index))
            if columns[-1] and top + height > area.height + self.gap + 1:
                columns.append({})
                top = heading * bool(self.rows[index].heading)
            columns[-1][index] = top
            top += height
        return columns

    def _list(self, area: Rect) -> list[Page]:
        room, count = area.height + self.gap, len(self.labels)
        if any(row.heading for row in self.rows):
            height = min(self.row_height, room)
        else:
            height = min(room / min(max(room // self.row_height, 1), count), max(self.unit * TALLEST_ROW, LOWEST_ROW))
        columns = self._columns(area, height)
        longest = max(len(label) + len(row.value) + 3 for label, row in zip(self.labels, self.rows, strict=True))
        needed = min(longest * LETTER_WIDTH, 6) * self.row_height
        abreast = max(min(int(area.width / needed), len(columns), MOST_COLUMNS), 1)
        if len(columns) == 1:
            filled = max(columns[0].values()) + height - self.gap
            area = area.inflate(min(round(self.unit * 1.35) - area.width, 0), min(round(filled) - area.height, 0))
        bands = cells(area, abreast, 1, 1.5 * self.gap)
        return [
            {
                index: Rect(band.left, band.top + round(top), band.width, round(height - self.gap))
                for band, column in zip(bands, columns[start:], strict=False)
                for index, top in column.items()
            }
            for start in range(0, len(columns), abreast)
        ]

    def _picture(self, index: int, rect: Rect) -> None:
        if picture := self.rows[index].picture:
            tokens.draw_tokens(self.canvas, [picture], rect)

    def _draw_tile(self, index: int, room: Rect) -> None:
        label, picture = cut(room, "bottom", room.height * 0.4)
        self._picture(index, picture.move(0, round(room.height * 0.03)))
        self.canvas.text(self.labels[index], label, min(self.unit * 0.11, room.width * 0.15))

    def _draw_key(self, index: int, room: Rect) -> None:
        if self.rows[index].picture:
            self._picture(index, room)
        else:
            self.canvas.text(self.labels[index], room.inflate(0, 4), room.height)

    def _draw_row(self, index: int, room: Rect) -> None:
        row, height = self.rows[index], room.height
        size, is_plain = min(height * 0.74, self.unit * 0.12), not any(r.picture or r.value for r in self.rows)
        room = room.inflate(-round(height * 0.2), 2)
        if self.canvas.theme.drawings and any(each.picture for each in self.rows):
            widest = max(tokens.aspect(each.picture) for each in self.rows if each.picture)
            picture, room = cut(room, "left", min(height * widest, room.width * 0.3))
            self._picture(index, picture.inflate(0, -2))
            room = cut(room, "left", height * 0.2)[1]
        if row.value:
            width = lettering.width_of(lettering.printable(row.value), lettering.size_up_to(size * 0.85))
            value, room = cut(room, "right", min(width + 2, room.width * 0.42))
            self.canvas.text(row.value, value, size * 0.85, self.canvas.theme.soft_ink, "right")
            room.width -= round(self.gap)
        self.canvas.text(self.labels[index], room, size, align="centre" if is_plain else "left")

    def _draw_headings(self, page: Page, area: Rect) -> None:
        height = round(self._heading_height(area))
        for index, rect in page.items() if height else ():
            heading = self._heading_above(index, index - 1 not in page or page[index - 1].left != rect.left)
            above = Rect(rect.left + height // 2, rect.top - height, rect.width - height // 2, height)
            self.canvas.text(heading, above, height * 0.8, self.canvas.theme.soft_ink, "left")

    def _draw_pager(self, pages: list[Page], number: int, area: Rect, side: float) -> list[tuple[Rect, Pick]]:
        targets, theme = [], self.canvas.theme
        for way, step in (("left", -1), ("right", 1)):
            strip, is_live = cut(area, way, side)[0], 0 <= number + step < len(pages)
            self.canvas.badge(way, strip.center, min(side, area.height) * 0.7, theme.accent if is_live else theme.quiet)
            targets += [(strip, Pick(min(pages[number + step]), only_points=True))] if is_live else []
        return targets

    def draw(self, area: Rect) -> list[tuple[Rect, Pick]]:
        """Return what a finger can pick."""
        arrange, draw_one = self._list, self._draw_row
        if self.are_tiles(area):
            arrange, draw_one = self._tiles, self._draw_tile
        elif self._are_keys():
            arrange, draw_one = self._keys, self._draw_key
        pages, side = arrange(area), max(self.unit * 0.085, 20)
        if len(pages) > 1:
            pages = arrange(area.inflate(-2 * round(side), 0))
        number = next((number for number, page in enumerate(pages) if self.chosen in page), 0)
        for index, rect in pages[number].items():
            ground = self.canvas.theme.quiet if self.rows[index].is_passed else None
            draw_one(index, self.canvas.tile(rect, index == self.chosen, ground))
        if draw_one == self._draw_row:
            self._draw_headings(pages[number], area)
        targets = [(rect.inflate(round(self.gap), round(self.gap)), Pick(i)) for i, rect in pages[number].items()]
        return targets + (self._draw_pager(pages, number, area, side) if len(pages) > 1 else [])


def draw_typed(canvas: Canvas, typed: str, rect: Rect) -> None:
    """Draw what has been spelt so far, with a steady caret after it."""
    canvas.panel(rect, canvas.theme.tile, rect.height * 0.25, canvas.theme.accent, max(rect.height / 24, 1))
    room, typed = part(rect, 0.04, 0.06, 0.94, 0.94), lettering.printable(typed)
    size = lettering.size_up_to(room.height / lettering.LEADING)
    while lettering.width_of(typed, size) > room.width:
        typed = lettering.ELLIPSIS + typed[2:]
    canvas.text(typed, room, size, align="left", is_name=True)
    caret = square((room.left + lettering.width_of(typed, size) + size * 0.1, room.centery), size * 0.85)
    canvas.surface.fill(canvas.theme.accent, caret.inflate(max(size // 14, 2) - caret.width, 0))
