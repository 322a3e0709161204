"""Places the players' tiles as they sit, and draws the pieces that pass between them."""

import math
from collections.abc import Sequence

import pygame
from pygame import Rect

from device.flows.view import Seat, Standing, Transfer
from device.screen import theme
from device.screen.canvas import Canvas, part, square
from device.screen.shapes import Point
from device.screen.theme import INK
from device.screen.tile import STARRING, draw_tile

NARROWEST, LOWEST = 84, 62
"""The least size of a player's tile, in pixels. Where all do not fit, only those involved are shown."""
LONGEST_ROW = 4  # unless there is no room for a second
LANE = 0.16  # of the area's height, for the arrows


def _by_need(seats: Sequence[Seat], transfers: Sequence[Transfer]) -> list[int]:
    involved = {end for move in transfers for end in (move.source, move.target)}
    starring = [index for index, seat in enumerate(seats) if seat.standing in STARRING]

    def rank(index: int) -> tuple[bool, bool, bool, int]:
        turns_to_wait = (index - min(starring, default=0)) % len(seats)
        return index not in starring, index not in involved, seats[index].standing is Standing.OUT, turns_to_wait

    return sorted(range(len(seats)), key=rank)


def _places(seats: Sequence[Seat], transfers: Sequence[Transfer], area: Rect) -> tuple[dict[int, Rect], int]:
    """Return the tile of each seat that is shown, and the height at which arrows run."""
    most_columns = max(area.width // NARROWEST, 1)
    two_rows = len(seats) > min(most_columns, LONGEST_ROW) and area.height * (1 - LANE) >= 2 * LOWEST
    shown = sorted(_by_need(seats, transfers)[: most_columns * (1 + two_rows)])
    columns = math.ceil(len(shown) / (1 + two_rows))
    width, gap = min(area.width / columns, area.height * 1.25), max(area.height / 60, 2)
    rows = [(0, 0.5 - LANE / 2), (0.5 + LANE / 2, 1)] if two_rows else [(LANE, 1)]
    places = {}
    for order, seat in enumerate(shown):
        row, column = divmod(order, columns)
        band = part(area, 0, rows[row][0], 1, rows[row][1])
        clockwise = columns - 1 - column if row else column  # as at the table
        left = area.centerx + (clockwise - columns / 2) * width
        places[seat] = Rect(round(left + gap), band.top, round(width - 2 * gap), band.height)
    return places, area.centery if two_rows else round(area.top + area.height * LANE * 0.3)


def _along(path: Sequence[Point], share: float) -> Point:
    lengths = list(map(math.dist, path, path[1:]))
    left = share * sum(lengths)
    for a, b, length in zip(path, path[1:], lengths, strict=False):
        if left <= length > 0:
            return a[0] + (b[0] - a[0]) * left / length, a[1] + (b[1] - a[1]) * left / length
        left -= length
    return path[-1]


def _arrow(canvas: Canvas, path: Sequence[Point], width: int, count: int, progress: float) -> None:
    (x, y), down = path[-1], 1 if path[-1][1] > path[-2][1] else -1
    line = [*path[:-1], (x, y - down * width)]
    pygame.draw.lines(canvas.surface, INK, False, line, width)
    for corner in line[1:-1]:
        canvas.disc(square(corner, width), INK)
    tip, barbs = y + down * width, y - down * 1.6 * width
    pygame.draw.polygon(canvas.surface, INK, [(x, tip), (x - 2 * width, barbs), (x + 2 * width, barbs)])
    # The counters set off one after another, and end up lying along the arrow.
    spacing = min(2.4 * width / max(sum(map(math.dist, path, path[1:])), 1), 0.8 / count)
    for index in range(count):
        resting = 0.5 + (index - (count - 1) / 2) * spacing
        canvas.disc(square(_along(path, resting * progress), 3.2 * width), theme.COUNTER, INK)


def draw_seats(
    canvas: Canvas, seats: Sequence[Seat], transfers: Sequence[Transfer], area: Rect, progress: float
) -> None:
    places, lane = _places(seats, transfers, area)
    for seat, rect in places.items():
        draw_tile(canvas, seats[seat], rect)

    def port(seat: int, shift: float) -> Point:
        tile = places[seat]
        return tile.centerx + shift * tile.width, tile.top if tile.top > lane else tile.bottom

    for move in transfers:
        if move.target in places and move.target is not None and (move.source is None or move.source in places):
            end = port(move.target, 0.15)
            start = (area.left, lane) if move.source is None else port(move.source, -0.15)
            path = [start, (start[0], lane), (end[0], lane), end]
            _arrow(canvas, path, max(round(area.height / 27), 2), move.count, progress)
