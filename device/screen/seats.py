"""Draws the players with what they hold, and the pieces that pass between them."""

import math
from collections.abc import Sequence

import pygame
from pygame import Rect

from device.flows.view import Seat, Standing, Transfer
from device.screen import theme, tokens
from device.screen.canvas import Canvas, inset, part, square
from device.screen.shapes import Point
from device.screen.theme import EDGE, INK, PAINTS, SHAPES, SOFT_INK, WHITE
from device.wording import _, colour_word, symbol_of

NARROWEST, LOWEST = 84, 62
"""The least size of a player's tile, in pixels. Where all do not fit, only those involved are shown."""
LANE = 0.16  # of the area's height, for the arrows
GROUNDS = {Standing.TURN: theme.GLOW, Standing.WINNER: theme.GLOW, Standing.WAITING: WHITE}


def _places(seats: Sequence[Seat], transfers: Sequence[Transfer], area: Rect) -> tuple[dict[int, Rect], int]:
    """Return the tile of each seat that is shown, and the height at which arrows run."""
    most_columns = max(area.width // NARROWEST, 1)
    two_rows = len(seats) > min(most_columns, 4) and area.height * (1 - LANE) >= 2 * LOWEST
    involved = {end for move in transfers for end in (move.source, move.target)}
    starring = [i for i, seat in enumerate(seats) if seat.standing in (Standing.TURN, Standing.WINNER)]
    first = starring[0] if starring else 0
    by_need = sorted(
        range(len(seats)),
        key=lambda i: (
            i not in starring,
            i not in involved,
            seats[i].standing is Standing.OUT,
            (i - first) % len(seats),
        ),
    )
    shown = sorted(by_need[: most_columns * (1 + two_rows)])
    columns = math.ceil(len(shown) / (1 + two_rows))
    width, gap = min(area.width / columns, area.height * 1.25), max(area.height / 60, 2)
    rows = [(0, 0.5 - LANE / 2), (0.5 + LANE / 2, 1)] if two_rows else [(LANE, 1)]
    places = {}
    for order, seat in enumerate(shown):
        row, column = divmod(order, columns)
        band = part(area, 0, rows[row][0], 1, rows[row][1])
        left = (
            area.centerx + ((columns - 1 - column if row else column) - columns / 2) * width
        )  # clockwise, as at the table
        places[seat] = Rect(round(left + gap), band.top, round(width - 2 * gap), band.height)
    return places, area.centery if two_rows else round(area.top + area.height * LANE * 0.3)


def _cards(canvas: Canvas, cards: Sequence[tuple[str, int]], rect: Rect) -> None:
    columns = 2 if rect.height > 0.5 * rect.width else len(cards)
    rows = math.ceil(len(cards) / columns)
    for index, (colour, count) in enumerate(cards):
        row, column = divmod(index, columns)
        card = inset(
            part(rect, column / columns, row / rows, (column + 1) / columns, (row + 1) / rows), max(rect.width / 90, 1)
        )
        ink = theme.ink_on(PAINTS[colour]) if count else PAINTS[colour]
        canvas.panel(
            card, PAINTS[colour] if count else WHITE, min(card.size) * 0.18, PAINTS[colour], min(card.size) / 14
        )
        wide = card.width > 1.1 * card.height
        mark, number = (
            (part(card, 0.04, 0, 0.4, 1), part(card, 0.38, 0, 1, 1))
            if wide
            else (part(card, 0, 0.06, 1, 0.36), part(card, 0, 0.34, 1, 1))
        )
        canvas.symbol(SHAPES[colour], square(mark.center, min(mark.size) * 0.85), ink)
        canvas.text(str(count or ""), number, number.height * 0.8, ink)


def _holding(canvas: Canvas, seat: Seat, rect: Rect) -> None:
    if seat.standing in (Standing.OUT, Standing.RESTING):
        word = _("Out") if seat.standing is Standing.OUT else _("Resting: {count}", count=seat.total)
        canvas.text(word, rect, rect.height * 0.4, SOFT_INK)
    elif seat.cards:
        _cards(canvas, seat.cards, rect)
    elif seat.colour:
        label = part(rect, 0, 0.62, 1, 1)
        canvas.text(str(seat.total), part(rect, 0, 0, 1, 0.62), rect.height * 0.6)
        canvas.panel(label, PAINTS[seat.colour], label.height * 0.3, INK, 1)
        ink = theme.ink_on(PAINTS[seat.colour])
        canvas.symbol(
            SHAPES[seat.colour],
            square(part(label, 0.03, 0, 0.25, 1).center, min(label.height * 0.55, label.width * 0.18)),
            ink,
        )
        canvas.text(colour_word(seat.colour), part(label, 0.25, 0, 0.98, 1), label.height * 0.7, ink)
    else:
        tall = rect.height > 0.7 * rect.width
        number, heap = (
            (part(rect, 0, 0, 1, 0.55), part(rect, 0, 0.55, 1, 1))
            if tall
            else (part(rect, 0, 0, 0.5, 1), part(rect, 0.5, 0.1, 1, 0.9))
        )
        canvas.text(str(seat.total), number, number.height)
        if seat.stickers:
            canvas.symbol("star", square(heap.center, min(heap.size)), tokens.SYMBOL_INKS["star"])
        else:
            tokens.counters(canvas, seat.total, heap)


def _tile(canvas: Canvas, seat: Seat, rect: Rect) -> None:
    starring, unit = seat.standing in (Standing.TURN, Standing.WINNER), min(rect.size)
    canvas.panel(
        rect,
        GROUNDS.get(seat.standing, theme.MIST),
        unit * 0.12,
        INK if starring else EDGE,
        unit / (24 if starring else 80),
    )
    inner = inset(rect, unit * 0.07)
    head = Rect(inner.topleft, (inner.width, max(round(min(inner.height * 0.32, inner.width * 0.27)), 14)))
    body = Rect(inner.left, head.bottom + 1, inner.width, inner.bottom - head.bottom - 1)
    symbol = symbol_of(seat.name)
    if symbol:
        canvas.symbol(
            symbol,
            square((head.left + head.height * 0.4, head.centery), head.height * 0.8),
            tokens.SYMBOL_INKS.get(symbol, theme.NIGHT),
        )
        head = Rect(head.left + round(head.height * 0.8), head.top, head.width - round(head.height * 0.8), head.height)
    canvas.text(seat.name, head, head.height * 0.86, is_name=True)
    _holding(canvas, seat, body)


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
    pygame.draw.polygon(
        canvas.surface,
        INK,
        [(x, y + down * width), (x - 2 * width, y - down * 1.6 * width), (x + 2 * width, y - down * 1.6 * width)],
    )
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
        _tile(canvas, seats[seat], rect)

    def port(seat: int, shift: float) -> Point:
        tile = places[seat]
        return tile.centerx + shift * tile.width, tile.top if tile.top > lane else tile.bottom

    for move in transfers:
        if move.target in places and move.target is not None and (move.source is None or move.source in places):
            end = port(move.target, 0.15)
            start = (area.left, lane) if move.source is None else port(move.source, -0.15)
            _arrow(
                canvas,
                [start, (start[0], lane), (end[0], lane), end],
                max(round(area.height / 27), 2),
                move.count,
                progress,
            )
